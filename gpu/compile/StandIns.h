#pragma once

#include "core/source/DeviceCode.h"
#include "gpu/compile/Nvrtc.h"

namespace warplens::compile {

/// What nvcc makes known to device code without any #include, and NVRTC does not.
std::string prelude(const DeviceCode& code);

/// Headers that NVRTC lacks or rejects, each with just what `code` needs of it. `missing` are added to them, as
/// are those of `included` that only the host can use.
std::vector<NvrtcJob::Header> standInHeaders(const DeviceCode& code, const std::vector<std::string>& missing,
                                             const std::set<std::string>& included);

/// Whether a header is the standard library's or the system's, so that no include folder would help.
bool isHostHeader(const std::string& name);

} // namespace warplens::compile
