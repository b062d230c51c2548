#pragma once

#include "core/hardware/Request.h"

#include <optional>
#include <string>
#include <vector>

namespace warplens::test {

/// A row of tests/data/h200_requests.tsv. Figures that were not measured are absent.
struct MeasuredRequest {
    std::string row;
    std::string kind; ///< "shared_load", "ldmatrix_trans"
    int width = 0;    ///< For matrices, their number.
    LaneMask mask = 0;
    Request request;
    std::optional<int> transactions;
    std::optional<int> ideal;
    std::optional<int> conflicts;
    std::optional<int> lines;
    std::optional<double> cycles;
};

std::vector<MeasuredRequest> measuredRequests();

} // namespace warplens::test
