#include "gpu/measurement/RecordedTimes.h"

namespace warplens::measuring {

lessons::RecordedTimes recordedTimesIn(Recordings recordings)
{
    return [recordings = std::move(recordings)](const Kernel& kernel, const Analysis& analysis,
                                                int access) -> std::optional<lessons::RecordedTime> {
        const Expected<std::vector<Sample>> samples = sampleAccesses(kernel, analysis.accesses);
        for (const Recording& recording : recordings) {
            const auto reading =
                samples ? readingOf(recording, (*samples)[access], footprintOf(analysis)) : std::nullopt;
            if (reading)
                return {{reading->cycles, reading->space == Space::Global ? reading->throughput().slowdown() : 0}};
        }
        return std::nullopt;
    };
}

} // namespace warplens::measuring
