#pragma once

#include "core/analysis/Analysis.h"

namespace warplens {

constexpr std::int64_t kMaxSweepPoints = 1025;

/// For each request; 0 if there is none.
double meanTransactions(const Counts& counts);

/// One value of what is swept: a parameter's, or else a block shape with the grid that goes with it.
struct SweepValue {
    std::int64_t number = 0;
    std::optional<Dim3> block;
    std::optional<Dim3> grid;

    /// "4", "16 × 16"
    std::string label() const;
    bool operator==(const SweepValue&) const = default;
};

struct SweepAxis {
    std::string name; ///< A parameter, or "block".
    std::vector<SweepValue> values;

    Source sourceAt(Source source, std::size_t point) const;
    /// Writes a point's value into a text.
    std::vector<TextEdit> editsFor(std::string_view text, std::size_t point) const;
    bool operator==(const SweepAxis&) const = default;
};

/// Both ends are included.
Expected<SweepAxis> parameterAxis(const std::string& name, Parameter::Range range, std::int64_t step = 1);

/// Other shapes with as many threads, or other sizes if the block is one row. A grid of several blocks is scaled to
/// cover the same threads.
SweepAxis blockAxis(const Launch& launch);

/// NAME=FROM..TO, NAME=FROM..TO:STEP, NAME=A,B,C, block, or block=32x8,16x16.
Expected<SweepAxis> parseSweepAxis(std::string_view text, const Launch& launch);

struct SweepPoint {
    std::optional<Diagnostic> refusal; ///< Why this value has no figures.
    std::array<Counts, 4> totals;      ///< By space.
    /// `DataDependent` if the totals leave some access out; otherwise `Assumed`, `Estimated` or `Exact`.
    Status status = Status::Exact;
    std::vector<Finding> errors;
    std::int64_t sharedBytes = 0;
    std::optional<Occupancy> occupancy;
    bool isEstimate = false; ///< From some of the blocks, whatever else `status` says.

    const Counts& total(Space space) const { return totals[static_cast<std::size_t>(space)]; }
    double perRequest(Space space) const { return meanTransactions(total(space)); }
};

struct Sweep {
    SweepAxis axis;
    std::vector<SweepPoint> points;

    /// The first of the cheapest points that have requests and no errors.
    std::optional<std::size_t> best(Space space) const;
};

/// Sees each point that could be analysed. It may be called from several threads at once.
using SweepVisitor = std::function<void(std::size_t point, const Kernel&, const Analysis&)>;

/// Analyses the text for each value, on all cores. It fails if every value is refused, or if it is cancelled.
Expected<Sweep> sweep(const Source& source, SweepAxis axis, const Loader& load, const AnalysisOptions& options = {},
                      const SweepVisitor& visit = {});

} // namespace warplens
