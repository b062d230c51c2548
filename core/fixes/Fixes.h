#pragma once

#include "core/fixes/LayoutText.h"
#include "core/fixes/Revision.h"
#include "core/fixes/Trace.h"

namespace warplens::fixes {

/// A new layout for one or more shared arrays, proved by running the rewritten text.
struct Fix {
    std::vector<Change> changes;
    std::string array; ///< "tile", "a and b"
    LayoutText text;
    Revision revision;
    Counts after; ///< The launch's shared-memory totals.
    std::int64_t extraBytes = 0;
};

/// A layout that the search expects to help, but that could not be written into the text. It has no figures.
struct Suggestion {
    std::string array;
    LayoutText text;
    bool expectsNoConflicts = false;

    /// What it should give, and why it is not applied.
    std::string remark() const;
};

/// Why an array keeps some or all of its conflicts.
struct Obstacle {
    std::string array;
    std::string reason;
};

struct FixReport {
    Counts before;
    std::vector<Fix> fixes; ///< Fewest conflicts first, then least memory, then the simplest.
    std::vector<Suggestion> suggestions;
    std::vector<Obstacle> obstacles;
};

/// Searches layouts for each shared array that has conflicts. It fails only if it is cancelled.
Expected<FixReport> findFixes(const Original& original);

/// Writes a layout of the user's choice, whether or not it helps. A failure says what is wrong with the layout.
Expected<Fix> fixWithLayout(const Original& original, int array, const Layout& layout);

} // namespace warplens::fixes
