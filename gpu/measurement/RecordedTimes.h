#pragma once

#include "core/lessons/Figure.h"
#include "gpu/measurement/Reading.h"

namespace warplens::measuring {

/// Lets a lesson's figures be checked against the timings that it carries.
lessons::RecordedTimes recordedTimesIn(Recordings recordings);

} // namespace warplens::measuring
