#pragma once

#include "core/ptx/Lowering.h"
#include "core/source/DeviceCode.h"
#include "gpu/compile/KernelChoice.h"
#include "gpu/compile/Nvrtc.h"
#include "gpu/compile/PackedText.h"
#include "gpu/compile/SourceFiles.h"

namespace warplens::compile {

/// One kernel of a CUDA text, made ready for NVRTC, and the way back from what NVRTC says to the user's text.
class Unit {
public:
    enum class Probing { On, Off };

    Unit(const Source& source, const Settings& settings, const Nvrtc& nvrtc, Probing probing);

    NvrtcJob job(int capability) const;
    const KernelChoice& choice() const { return m_choice; }
    const Outline& outline() const { return m_files.main(); }
    /// Whether a name stands anywhere in the code, that of other kernels included.
    bool hasName(std::string_view name) const;
    /// Where the kernel's name is, or the #include that brings it in.
    Span kernelSpan() const;

    bool mayBeProbesFault(std::string_view log) const;
    /// The first error of a failed compilation.
    Diagnostic errorIn(std::string_view log) const;
    /// Fills in what the text and the probes say, and how to find the user's lines. `module` must outlive the options.
    void describe(const ptx::Module& module, std::string_view log, ptx::Options& options) const;

private:
    /// A variable, or one member of an argument, that a probe asks about.
    struct Asked {
        WrittenVariable variable;
        std::string member;
        int argument = kNone;
    };

    std::string prepare(const Outline& file, std::multimap<std::size_t, std::string>& insertions);
    void overrideConstants(const Outline& file, std::string& blanked,
                           std::multimap<std::size_t, std::string>& insertions);
    void ask(Asked asked, const Outline& file, std::multimap<std::size_t, std::string>& insertions);
    Span placeOf(std::string_view file, int line, int column) const;

    const Settings& m_settings;
    Probing m_probing;
    SourceFiles m_files;
    KernelChoice m_choice;
    DeviceCode m_code;
    std::map<std::string, std::string, std::less<>> m_constants; ///< The `set` values that are no arguments.
    std::set<std::string, std::less<>> m_replacedInPlace;
    std::vector<Asked> m_asked;
    std::vector<PackedText> m_packed; ///< The user's text, and then each header.
};

} // namespace warplens::compile
