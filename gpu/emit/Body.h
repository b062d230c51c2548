#pragma once

#include "core/analysis/Analysis.h"
#include "gpu/emit/Address.h"
#include "gpu/emit/Helpers.h"
#include "gpu/emit/Names.h"

namespace warplens::matching {

/// The statements of the matching kernel, under comments that quote the user's lines. `arrays` has one entry for each
/// of the program's buffers.
std::string writeBody(const Kernel& kernel, const Analysis& analysis, const std::vector<Array>& arrays, Names& names,
                      Accessors& accessors);

} // namespace warplens::matching
