#pragma once

#include "core/ptx/Lowering.h"

namespace warplens::compile {

// How the settings bear on a kernel once it is compiled. Each refuses a setting that does not fit it.

using IsInCode = std::function<bool(std::string_view name)>;

/// The block must be one that the kernel's .reqntid or launch bounds allow.
void checkBlock(const ptx::Function& entry, Dim3 block, Span span);

/// Gives the buffers what their `data` settings describe.
void fillBuffers(ptx::Lowered& lowered, const Source& source, const Settings& settings, const IsInCode& isInCode);

/// Each `set` must name an argument, something else in the code, or be used by another setting.
void checkValueNames(const Program& program, const Settings& settings, const IsInCode& isInCode);

} // namespace warplens::compile
