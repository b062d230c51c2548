#include "core/execution/Drift.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace warplens {

void Leeway::limit(std::int64_t furthestDown, std::int64_t furthestUp)
{
    down = std::min(down, furthestDown);
    up = std::min(up, furthestUp);
}

std::optional<Slope> Slope::plus(const Slope& other, std::int64_t factor, const BlockRange& range) const
{
    Slope sum;
    for (int axis = 0; axis < 3; ++axis) {
        const double steepest = std::abs(static_cast<double>(along[axis])) +
                                std::abs(static_cast<double>(other.along[axis]) * static_cast<double>(factor));
        if (steepest * static_cast<double>(range.shape[axis]) > static_cast<double>(kFar) / 4)
            return std::nullopt;
        sum.along[axis] = along[axis] + other.along[axis] * factor;
    }
    return sum;
}

Leeway Slope::reach(const BlockRange& range) const
{
    Leeway reach{0, 0};
    for (int axis = 0; axis < 3; ++axis)
        (along[axis] < 0 ? reach.down : reach.up) += std::abs(along[axis]) * (range.shape[axis] - 1);
    return reach;
}

std::optional<Split> Slope::toStayWithin(Leeway leeway, const BlockRange& range) const
{
    const Leeway moves = reach(range);
    if (isZero() || (moves.down <= leeway.down && moves.up <= leeway.up))
        return std::nullopt;

    // Cut the axis that moves the value most in the offending direction, as late as the other axes allow.
    const bool goesUp = moves.up > 0 && (moves.up > leeway.up || moves.down == 0);
    const auto share = [&](int axis) { return (goesUp ? along[axis] : -along[axis]) * (range.shape[axis] - 1); };
    const int axis = std::max({0, 1, 2}, [&](int a, int b) { return share(a) < share(b); });
    const std::int64_t room = (goesUp ? leeway.up - moves.up : leeway.down - moves.down) + share(axis);
    const std::int64_t length = range.shape[axis];
    const std::int64_t at = room < 0 ? length : room / std::abs(along[axis]) + 1;
    return Split{Split::Kind::Cut, axis, at < length ? at : length / 2};
}

std::optional<Split> Slope::toBeMultipleOf(std::int64_t divisor) const
{
    for (int axis = 0; axis < 3; ++axis)
        if (along[axis] % divisor != 0)
            return Split{Split::Kind::Interleave, axis, divisor / std::gcd(along[axis], divisor)};
    return std::nullopt;
}

std::optional<Split> Slope::toBeZero(const BlockRange& range) const
{
    std::optional<Split> fewest;
    for (int axis = 0; axis < 3; ++axis)
        if (along[axis] != 0 && (!fewest || range.shape[axis] < fewest->at))
            fewest = range.slices(axis);
    return fewest;
}

Drift Drift::over(LaneMask lanes, const BlockRange& range) const
{
    if ((opaque & lanes) != 0)
        return unproved(cure);
    if ((moving & lanes) == 0)
        return {};
    return (lanes & ~moving) == 0 ? along(slope) : unproved(*slope.toBeZero(range));
}

void Drift::assign(LaneMask lanes, const Drift& other, const BlockRange& range)
{
    moving &= ~lanes;
    opaque &= ~lanes;
    if ((other.moving & lanes) != 0) {
        // A register has room for one slope.
        if (moving != 0 && slope != other.slope) {
            cure = *slope.toBeZero(range);
            opaque |= std::exchange(moving, 0);
        }
        slope = other.slope;
        moving |= other.moving & lanes;
    }
    if ((other.opaque & lanes) != 0) {
        cure = other.cure;
        opaque |= other.opaque & lanes;
    }
}

std::optional<Split> Drift::toBeStill(const BlockRange& range) const
{
    return opaque != 0 ? cure : moving != 0 ? slope.toBeZero(range) : std::nullopt;
}

} // namespace warplens
