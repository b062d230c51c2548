#pragma once

#include "core/analysis/Comparison.h"
#include "core/report/Terminal.h"

namespace warplens {

/// "sm_90 (Hopper · H100, H200) · block 32 × 8 · grid 4 × 4 · as written"
std::string launchText(const Kernel& kernel);

/// "block 32 × 8 · grid 4 × 4 · as written"
std::string shapeAndModeText(const Kernel& kernel);

/// How a GPU's rules are known: "measured", "documented, partly assumed".
std::string basisText(const Gpu& gpu);

/// What goes before a figure: "≈" or nothing.
std::string estimateMark(bool isEstimate);

Page::Cell badgeCell(const Badge& badge);

/// Says what `estimateMark` means.
void printEstimateNote(Page& page);
void printFinding(Page& page, const Finding& finding);
void printAnalysis(Page& page, const Kernel& kernel, const Analysis& analysis);
/// `given` names a value that the report supplies, so that it is not assumed after all.
void printAssumptions(Page& page, const Kernel& kernel, std::string_view given = {});
void printComparison(Page& page, const Kernel& kernel, const Comparison& comparison);
void printGpus(Page& page);

std::string analysisJson(const Kernel& kernel, const Analysis& analysis);
std::string comparisonJson(const Kernel& kernel, const Comparison& comparison);
std::string gpusJson();

} // namespace warplens
