#pragma once

#include "core/analysis/Analysis.h"
#include "core/base/TextEdit.h"

namespace warplens::fixes {

/// A kernel and its analysis, and how to get the same for a changed text. It owns none of them.
struct Original {
    const Kernel& kernel;
    const Analysis& analysis;
    const Loader& load;
    AnalysisOptions options; ///< Those that gave `analysis`.
};

/// A changed text, loaded and analysed.
struct Revision {
    std::vector<TextEdit> edits; ///< Of the original text.
    std::shared_ptr<const Kernel> kernel;
    std::shared_ptr<const Analysis> analysis;
};

Source editedSource(const Source& source, const std::vector<TextEdit>& edits);

/// Analyses the kernel that the edits gave. Absent if that fails, or shows more findings or more unknown accesses.
std::optional<Revision> analyzeRevision(const Original& original, std::vector<TextEdit> edits, Kernel kernel);

} // namespace warplens::fixes
