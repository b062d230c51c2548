#include "gpu/compile/Toolkit.h"

#include <array>
#include <cstdlib>

#ifndef _WIN32
#include <dlfcn.h>
#endif

namespace warplens {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr std::array kLibraryNames{"nvrtc64_130_0.dll", "nvrtc64_120_0.dll"};
constexpr std::array kLibraryFolders{"bin/x64", "bin"};
#else
constexpr std::array kLibraryNames{"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"};
constexpr std::array kLibraryFolders{"lib64", "lib"};
#endif

std::vector<fs::path> toolkitRoots()
{
    std::vector<fs::path> roots;
    for (const char* variable : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"}) {
        if (const char* value = std::getenv(variable); value != nullptr && *value != '\0')
            roots.emplace_back(value);
    }
    roots.insert(roots.end(), {"/usr/local/cuda", "/opt/cuda"});
    return roots;
}

/// Headers that came with the library suit it best, so the folders above it come before any other toolkit.
std::vector<fs::path> rootsAbove([[maybe_unused]] const void* function)
{
#ifndef _WIN32
    if (Dl_info library; dladdr(function, &library) != 0) {
        std::error_code error;
        const fs::path parent = fs::canonical(library.dli_fname, error).parent_path().parent_path();
        return {parent, parent.parent_path()};
    }
#endif
    return {};
}

bool isPresent(const fs::path& path)
{
    std::error_code error;
    return fs::exists(path, error);
}

} // namespace

std::vector<std::string> nvrtcCandidates()
{
    if (const char* chosen = std::getenv("WARPLENS_NVRTC"); chosen != nullptr && *chosen != '\0')
        return {chosen};
    std::vector<std::string> candidates(kLibraryNames.begin(), kLibraryNames.end());
    for (const fs::path& root : toolkitRoots()) {
        for (const char* folder : kLibraryFolders) {
            for (const char* name : kLibraryNames)
                candidates.push_back((root / folder / name).string());
        }
    }
    return candidates;
}

std::vector<fs::path> toolkitIncludeFolders(const void* function)
{
    std::vector<fs::path> roots = rootsAbove(function);
    std::ranges::copy(toolkitRoots(), std::back_inserter(roots));
    for (const fs::path& root : roots) {
        const fs::path include = root / "include";
        if (!isPresent(include / "cuda_fp16.h"))
            continue;
        // CUDA 13 moved CUB and libcu++ into a folder of their own.
        if (isPresent(include / "cccl"))
            return {include, include / "cccl"};
        return {include};
    }
    return {};
}

} // namespace warplens
