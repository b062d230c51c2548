#pragma once

#include "core/base/Diagnostic.h"

#include <filesystem>
#include <string>
#include <vector>

namespace warplens {

/// A text to compile, and how.
struct NvrtcJob {
    struct Header {
        std::string name;
        std::string text;

        bool operator==(const Header&) const = default;
    };

    std::string text;
    std::string fileName = "kernel.cu"; ///< What messages and line tables call the text.
    int capability = 90;                ///< Ten times the compute capability; one that `Nvrtc::nearestTarget` gives.
    bool wantsMachineCode = false;      ///< Also run ptxas, which takes as long again.
    std::vector<std::string> options;   ///< As on NVRTC's command line, such as "-DN=4".
    std::vector<Header> headers;        ///< They win over files of the same name.
    std::string kernel;                 ///< An expression such as "transpose<float, 32>" to instantiate, if any.
    std::string variant;                ///< Follows the capability: "a" for sm_90a.

    bool operator==(const NvrtcJob&) const = default;
};

struct NvrtcOutput {
    bool succeeded = false;
    std::string log;
    std::string ptx;
    std::string cubin; ///< Only if machine code was wanted.
    std::string entry; ///< The mangled name of `NvrtcJob::kernel`.
};

/// NVIDIA's run-time compiler. It needs no GPU, and any thread may use it.
class Nvrtc {
public:
    /// Loads the library on first use: the file that WARPLENS_NVRTC names, or else the toolkit's. The error is a
    /// `MissingTool` that says what to install.
    static Expected<const Nvrtc*> find();

    /// C++17, with the toolkit's include folders. It cannot be cancelled.
    NvrtcOutput compile(const NvrtcJob& job) const;

    /// The newest supported capability that is not newer than this one, or else the oldest.
    int nearestTarget(int capability) const;
    /// "13.0"
    std::string version() const;
    /// Where cuda_fp16.h, CUB and their like are; empty if only the library is installed.
    const std::vector<std::filesystem::path>& includeFolders() const { return m_includeFolders; }

private:
    struct Functions;

    static Expected<Nvrtc> load();
    std::vector<std::string> optionsFor(const NvrtcJob& job) const;

    std::shared_ptr<const Functions> m_functions;
    std::pair<int, int> m_version;
    std::vector<int> m_targets;
    std::vector<std::filesystem::path> m_includeFolders;
};

} // namespace warplens
