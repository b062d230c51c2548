#pragma once

#include "core/ptx/DataFlow.h"

namespace warplens::ptx {

/// What ptxas can tell about an access: its address is some base plus a constant.
struct AccessForm {
    int base = 0;                         ///< Accesses with the same number have the same base.
    std::int64_t offset = 0;              ///< From the base.
    int alignment = 1;                    ///< The base is a multiple of this, up to 16.
    std::optional<std::uint64_t> operand; ///< An atomic's, if it is a constant.
};

/// Where ptxas puts each shared variable, by its declaration.
using SharedOffsets = std::map<int, std::int64_t>;

/// One form for each of `Graph::accesses`. The blocks must be in order.
std::vector<AccessForm> findForms(const Graph& graph, const Structure& structure, const DataFlow& flow,
                                  const SharedOffsets& shared);

} // namespace warplens::ptx
