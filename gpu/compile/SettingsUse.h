#pragma once

#include "core/ptx/Lowering.h"

namespace warplens::compile {

// How the settings bear on a kernel once it is compiled. Each refuses a setting that does not fit it.

/// The block must be one that the kernel's .reqntid or launch bounds allow.
void checkBlock(const ptx::Function& entry, Dim3 block, Span span);

/// Gives the buffers what their `data` settings describe.
void fillBuffers(ptx::Lowered& lowered, const Source& source, const Settings& settings);

/// Each `set` must name an argument, or be used by the code or by another setting.
void checkValueNames(const Program& program, const Settings& settings,
                     const std::function<bool(std::string_view)>& isUsedByCode);

} // namespace warplens::compile
