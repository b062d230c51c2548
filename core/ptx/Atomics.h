#pragma once

#include "core/ptx/Builder.h"
#include "core/ptx/Forms.h"

namespace warplens::ptx {

/// Decides what kind of instruction each shared atomic becomes. Where all lanes provably name one word, ptxas has them
/// combine their operands and lets one lane make the access. That adds blocks, which are out of order.
void chooseAtomics(Builder& builder, const std::vector<AccessForm>& forms, const std::vector<bool>& isUsed,
                   const std::vector<char>& varies, int capability);

} // namespace warplens::ptx
