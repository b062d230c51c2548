#pragma once

#include "core/fixes/Advice.h"
#include "core/fixes/Fixes.h"
#include "core/fixes/LostWrites.h"

namespace warplens::fixes {

/// All that can be said about improving one text.
struct Review {
    FixReport shared;
    std::vector<Advice> advice;
    std::vector<LostWrite> lostWrites;

    /// The fixes, and then the advice that can be applied. Users know them by their place here, from 1.
    std::vector<const Revision*> revisions() const;
};

/// It fails only if it is cancelled.
Expected<Review> review(const Original& original);

/// "no extra memory", "+128 B, occupancy 100% → 75%"
std::string priceText(const Analysis& before, const Analysis& after);

/// Why the figures are not exact, as a sentence; empty if they are.
std::string caveatOf(const Analysis& analysis);

} // namespace warplens::fixes
