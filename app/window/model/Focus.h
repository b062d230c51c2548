#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::ui {

/// Enough of an access to find it again after an edit.
struct AccessKey {
    std::string array;
    Operation operation = Operation::Load;
    std::string text;
    int line = 0;
    int column = 0;

    bool operator==(const AccessKey&) const = default;
};

AccessKey keyOf(const Program& program, const Access& access);

/// Which request the user wants to see, in terms that outlive an edit.
struct Focus {
    std::optional<AccessKey> access; ///< If absent or gone, the one that most needs attention.
    int line = 0;                    ///< An access on this line wins over `access`.
    std::optional<Moment> moment;    ///< If absent, the worst.

    bool operator==(const Focus&) const = default;
};

/// The index in `analysis.accesses`, or kNone if there are none.
int findAccess(const Program& program, const Analysis& analysis, const Focus& focus);

/// Orders accesses by cost. One whose cost is unknown comes just above the clean ones.
double costRank(const Access& access);

} // namespace warplens::ui
