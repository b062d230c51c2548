#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::test {

struct Analysed {
    Kernel kernel;
    Analysis analysis;

    /// The sum over the accesses on a line, of one kind ("load", "store" or "atomic"; empty for all).
    Counts countsOn(int line, std::string_view operation = {}) const;
};

/// Loads and analyses a sketch. A refusal throws, which fails the test with its message.
Analysed analysed(std::string text, const Overrides& overrides = {}, const AnalysisOptions& options = {});

/// A file in tests/data.
std::string dataFile(const std::string& name);

} // namespace warplens::test
