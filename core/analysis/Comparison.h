#pragma once

#include "core/analysis/Explanation.h"

namespace warplens {

/// One text on several GPUs, side by side.
struct Comparison {
    struct Cell {
        Badge badge;
        Status status = Status::Exact;
        Basis basis = Basis::Measured;
        Counts counts;
    };

    struct Row {
        Span span;
        Space space = Space::Shared;
        std::string label;                      ///< "load tile[tx][ty]"
        std::vector<std::optional<Cell>> cells; ///< For each column; absent where the access does not exist.
    };

    struct Column {
        const Gpu* gpu = nullptr;
        std::string refusal; ///< Why this GPU cannot run the text; otherwise empty.
        std::vector<Finding> errors;
        bool isEstimate = false; ///< From some of the blocks.
    };

    std::vector<Column> columns;
    std::vector<Row> rows;
};

/// One GPU for each distinct set of rules, oldest first. `chosen` stands in for the one whose rules it shares.
std::vector<const Gpu*> generations(const Gpu& chosen);

/// It fails only if it is cancelled.
Expected<Comparison> compare(const Source& source, std::span<const Gpu* const> gpus, const Loader& load,
                             const AnalysisOptions& options = {});

} // namespace warplens
