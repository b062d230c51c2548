#pragma once

#include "core/hardware/Gpu.h"
#include "core/hardware/Request.h"

// The rules of docs/hardware.md once more, written for obviousness alone, for aligned requests.

namespace warplens::test {

/// The depth of each phase that has an active lane.
std::vector<int> referenceDepths(const Request& request, const Gpu& gpu);

/// The size of each transaction.
std::vector<int> referenceTransactions(const Request& request, const Gpu& gpu);

} // namespace warplens::test
