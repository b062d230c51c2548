#pragma once

#include "core/fixes/Review.h"
#include "core/report/Terminal.h"

namespace warplens {

void printReview(Terminal& terminal, const Kernel& kernel, const Analysis& analysis, const fixes::Review& review);

std::string reviewJson(const Kernel& kernel, const Analysis& analysis, const fixes::Review& review);

} // namespace warplens
