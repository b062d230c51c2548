#pragma once

#include "core/analysis/Comparison.h"
#include "core/report/Terminal.h"

namespace warplens {

/// "sm_90 (Hopper · H100, H200) · block 32 × 8 · grid 4 × 4 · as written"
std::string launchText(const Kernel& kernel);

/// How a GPU's rules are known: "measured", "documented, partly assumed".
std::string basisText(const Gpu& gpu);

Page::Cell badgeCell(const Badge& badge);

void printFinding(Page& page, const Finding& finding);
void printAnalysis(Page& page, const Kernel& kernel, const Analysis& analysis);
void printAssumptions(Page& page, const Kernel& kernel);
void printComparison(Page& page, const Comparison& comparison);
void printGpus(Page& page);

std::string analysisJson(const Kernel& kernel, const Analysis& analysis);
std::string comparisonJson(const Comparison& comparison);
std::string gpusJson();

} // namespace warplens
