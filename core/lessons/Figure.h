#pragma once

#include "core/analysis/Inspection.h"
#include "core/lessons/Phrase.h"

#include <map>

namespace warplens::lessons {

/// "load tile", or "tile": the first such access in the code. With no array, the first access of all.
struct AccessName {
    std::string operation;
    std::string array;
};

AccessName readAccessName(const Phrase& phrase);
/// The place in `analysis.accesses`, or kNone.
int findAccess(const Program& program, const Analysis& analysis, const AccessName& name);

/// Something that the analysis can tell, such as "wavefronts of load tile", or the value of a slider.
struct Figure {
    std::string name;                 ///< One of `figureNames`, or a slider's.
    int lane = 0;                     ///< For "bank of lane N".
    std::optional<AccessName> access; ///< If absent, the one that the step shows.
    Span span;
};

Figure readFigure(const Phrase& phrase);
std::vector<std::string> figureNames();

/// What a real GPU took for an access: cycles for each request, or the time over that of a coalesced access.
struct RecordedTime {
    double cycles = 0;
    double slowdown = 0;
};
/// Absent if the access was not timed. `gpu` provides it, since `core` knows nothing of measurements.
using RecordedTimes = std::function<std::optional<RecordedTime>(const Kernel&, const Analysis&, int access)>;

/// The worst requests that have been looked up in one analysis, by access. Each costs a run of its block.
using WorstRequests = std::map<int, WarpStep>;

/// An analysed text, with the access that its step shows.
struct Subject {
    const Kernel& kernel;
    const Analysis& analysis;
    const AccessName& shown;
    WorstRequests& worstRequests;
    const RecordedTimes& recorded;
    std::stop_token stop;
};

/// A figure of one request is that of the access's worst, which is the one that the window opens on.
Expected<double> valueOf(const Figure& figure, const Subject& subject);

} // namespace warplens::lessons
