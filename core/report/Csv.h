#pragma once

#include "core/analysis/Comparison.h"
#include "core/report/SweepReport.h"

namespace warplens {

// RFC 4180 tables in UTF-8. Their columns are named and filled as in the JSON reports; a null is an empty field.

std::string accessesCsv(const Kernel& kernel, const Analysis& analysis);
std::string findingsCsv(const Kernel& kernel, const Analysis& analysis);
std::string comparisonCsv(const Comparison& comparison);
std::string sweepCsv(const Kernel& kernel, const Sweep& sweep, const std::optional<MeasuredSweep>& measured);
/// A row for each active thread of the block at the inspected step.
std::string threadsCsv(const Kernel& kernel, const Access& access, const Inspection& inspection);

/// Quoted where it must be. Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csvField(std::string_view text);

} // namespace warplens
