#pragma once

#include "core/report/Json.h"
#include "core/report/Terminal.h"
#include "gpu/Measurer.h"

namespace warplens::measuring {

/// `chosen` is the model that the user asked for.
void printMeasurement(Terminal& terminal, const Measurement& measurement, const Gpu& chosen);
Json measurementJson(const Measurement& measurement, const Gpu& chosen);

void printDevices(Terminal& terminal, const std::vector<Device>& devices);

} // namespace warplens::measuring
