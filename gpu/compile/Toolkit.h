#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warplens {

/// The names and paths under which NVRTC may be found, the most deliberate choice first.
std::vector<std::string> nvrtcCandidates();

/// The include folders of the toolkit whose loaded library holds `function`.
std::vector<std::filesystem::path> toolkitIncludeFolders(const void* function);

} // namespace warplens
