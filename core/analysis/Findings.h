#pragma once

#include "core/analysis/Totals.h"

namespace warplens {

/// Puts the incidents into words, adds what the GPU lacks, and sorts them: errors first, then by line.
std::vector<Finding> describeFindings(const Kernel& kernel, const Totals& totals, const Analysis& analysis);

/// What no finding covers, as sentences.
std::vector<std::string> describeUnchecked(const Kernel& kernel, const Analysis& analysis, bool checksMemory);

} // namespace warplens
