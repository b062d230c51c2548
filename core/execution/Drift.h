#pragma once

#include "core/base/Lanes.h"
#include "core/execution/BlockRange.h"

#include <array>
#include <optional>

namespace warplens {

/// Values and slopes beyond this are not followed, so that sums of a few cannot overflow.
constexpr std::int64_t kFar = std::int64_t{1} << 60;

/// How far a value may move down and up before something about it changes.
struct Leeway {
    std::int64_t down = kFar;
    std::int64_t up = kFar;

    void limit(std::int64_t furthestDown, std::int64_t furthestUp);
};

/// How much a value grows from one block of a range to the next, along each axis.
struct Slope {
    std::array<std::int64_t, 3> along{};

    bool isZero() const { return along == std::array<std::int64_t, 3>{}; }
    /// `this + other * factor`; absent if that is too steep to follow across the range.
    std::optional<Slope> plus(const Slope& other, std::int64_t factor, const BlockRange& range) const;
    /// How far the value moves within the range.
    Leeway reach(const BlockRange& range) const;

    // Each of these gives a split that brings the range closer to the property, or nothing if it has it.

    std::optional<Split> toStayWithin(Leeway leeway, const BlockRange& range) const;
    std::optional<Split> toBeMultipleOf(std::int64_t divisor) const;
    std::optional<Split> toBeZero(const BlockRange& range) const;

    bool operator==(const Slope&) const = default;
};

/// How a register's lanes differ between the first block of a range and the others.
struct Drift {
    Slope slope;
    LaneMask moving = 0; ///< These lanes follow the slope, modulo the register's size.
    LaneMask opaque = 0; ///< Nothing is proved about these. All other lanes are the same in every block.
    Split cure;          ///< What may help the opaque lanes.

    static Drift along(const Slope& slope) { return {slope, slope.isZero() ? 0 : ~LaneMask{0}}; }
    static Drift unproved(const Split& cure) { return {.opaque = ~LaneMask{0}, .cure = cure}; }

    /// The same for some lanes alone, made uniform: either all follow the slope (which may be zero), or all are opaque.
    Drift over(LaneMask lanes, const BlockRange& range) const;
    void assign(LaneMask lanes, const Drift& other, const BlockRange& range);
    /// What a value that must be the same in every block needs, if anything.
    std::optional<Split> toBeStill(const BlockRange& range) const;
};

} // namespace warplens
