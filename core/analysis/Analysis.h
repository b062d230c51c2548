#pragma once

#include "core/analysis/Glimpse.h"
#include "core/hardware/Cost.h"
#include "core/hardware/Occupancy.h"
#include "core/load/Kernel.h"

#include <stop_token>

namespace warplens {

/// One request of an access: the `step`th, from 0, that this warp makes there.
struct Moment {
    Dim3 block{0, 0, 0};
    int warp = 0;
    std::int64_t step = 0;

    bool operator==(const Moment&) const = default;
};

/// Sums of `Cost` over requests; `worst` and `excess` are the greatest, and `severity` is that of the worst request.
struct Counts {
    std::int64_t requests = 0;
    std::int64_t transactions = 0;
    std::int64_t ideal = 0;
    std::int64_t conflicts = 0;
    std::int64_t cycles = 0;
    std::int64_t lines = 0;
    std::int64_t bytesUsed = 0;
    std::int64_t bytesMoved = 0;
    int worst = 0;
    int excess = 0;
    float severity = 1;

    static constexpr std::array kSums{&Counts::requests,  &Counts::transactions, &Counts::ideal,
                                      &Counts::conflicts, &Counts::cycles,       &Counts::lines,
                                      &Counts::bytesUsed, &Counts::bytesMoved};

    void add(const Cost& cost);
    void add(const Counts& other, std::int64_t times = 1);
    bool operator==(const Counts&) const = default;
};

/// Orders a `Cost` or `Counts` from best to worst.
template <typename Figures>
std::pair<int, float> rankOf(const Figures& figures)
{
    return {figures.excess, figures.severity};
}

enum class Status { Exact, Assumed, Estimated, NeverExecuted, DataDependent, NotModelled };
/// As in the JSON report: "exact", "data-dependent".
std::string_view nameOf(Status status);

/// One row of the result: what the user wrote at one place, for one buffer.
struct Access {
    std::vector<int> sites; ///< In `Program::sites`; the first gives its text and place.
    int buffer = kNone;
    Space space = Space::Shared;
    Status status = Status::Exact;
    Basis basis = Basis::Measured;
    Counts counts;                ///< Over the whole launch. Meaningless unless `hasCounts()`.
    Moment worstAt;               ///< The first of the worst requests.
    std::vector<int> assumptions; ///< In `Program::assumptions`.
    std::vector<int> unknownData; ///< If data-dependent: the buffers that a `data` setting could describe.

    bool hasCounts() const { return status != Status::DataDependent && status != Status::NotModelled; }
    const Site& site(const Program& program) const { return program.sites[sites.front()]; }
    std::string arrayName(const Program& program) const;
};

/// For each site, its places in `accesses`.
std::vector<std::vector<int>> accessesOfSites(const Program& program, std::span<const Access> accesses);

struct Finding {
    enum class Kind {
        Race,
        OutOfBounds,
        Misaligned,
        DivergentBarrier,
        UndefinedArithmetic,
        UnsupportedOnGpu,
        UninitializedRead
    };

    Kind kind = Kind::Race;
    bool isError = true; ///< Otherwise a warning: an unwritten read, or anything that rests on an assumption.
    std::string message;
    Span span;
    Span otherSpan;     ///< The other side of a race.
    int access = kNone; ///< In `Analysis::accesses`.
    int otherAccess = kNone;
    Moment at;                ///< Where it first happens; the step is that of `access`.
    std::vector<int> threads; ///< Flat indices in that block.
};
/// As in the JSON report: "race", "out-of-bounds".
std::string_view nameOf(Finding::Kind kind);

/// How often a condition split a warp.
struct Divergence {
    int condition = kNone; ///< In `Program::conditions`.
    std::int64_t evaluations = 0;
    std::int64_t splits = 0;
    bool isDataDependent = false;
};

/// The bytes of a buffer that the launch reaches, counted from the buffer's start. Empty if `end <= begin`.
struct Extent {
    std::int64_t begin = 0;
    std::int64_t end = 0;
};

struct Analysis {
    std::vector<Access> accesses; ///< By line; within a line, in the order that they run.
    std::vector<Finding> findings;
    std::vector<Divergence> divergence;
    std::vector<Extent> extents;        ///< For each of `Program::buffers`.
    std::vector<std::string> unchecked; ///< What no finding covers, as sentences.
    std::int64_t totalBlocks = 0;
    std::int64_t coveredBlocks = 0; ///< If fewer than all, the counts are scaled up and marked as estimates.
    std::int64_t sharedBytes = 0; ///< Where the last shared array ends; unsized dynamic memory counts as what it needs.
    std::optional<std::int64_t> dynamicBytesNeeded; ///< If there is dynamic shared memory of no stated size.
    std::optional<Occupancy> occupancy;
    std::optional<Glimpse> cutBy; ///< If present, the counts leave out much of a block.

    bool isCutShort() const { return cutBy.has_value(); }
    bool isExcerpt() const { return cutBy && cutBy->partialPlan; }
    bool isComplete() const { return coveredBlocks == totalBlocks && !isCutShort(); }
    /// Whether every access on a line has counts.
    bool countsAllOn(const Program& program, int line) const;
    /// The sum over the accesses to one space that have counts.
    Counts total(Space space) const;
};

struct AnalysisOptions {
    std::optional<Dim3> onlyBlock;      ///< Run this block alone: the quickest first answer.
    std::optional<std::int64_t> sample; ///< Run about this many blocks at most, spread over the grid.
    bool checksMemory = true;           ///< Look for races and unwritten reads.
    bool provesEquivalence = true;      ///< Run blocks that provably cost the same only once.
    std::optional<Glimpse> glimpse;
    std::stop_token stop;
    /// Called now and then, from any thread but one at a time, with the blocks covered so far.
    std::function<void(std::int64_t covered, std::int64_t total)> progress;
};

/// Runs the launch on all cores. It fails if a block passes the instruction limit, or if it is cancelled.
Expected<Analysis> analyze(const Kernel& kernel, const AnalysisOptions& options = {});

} // namespace warplens
