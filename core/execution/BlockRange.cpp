#include "core/execution/BlockRange.h"

#include "core/base/Division.h"

#include <algorithm>

namespace warplens {

Dim3 BlockRange::blockAt(std::int64_t flat) const
{
    const Dim3 index = shape.indexAt(flat);
    return {first.x + stride.x * index.x, first.y + stride.y * index.y, first.z + stride.z * index.z};
}

std::int64_t BlockRange::partCount(const Split& split) const
{
    return split.kind == Split::Kind::Cut ? 2 : std::min(split.at, shape[split.axis]);
}

BlockRange BlockRange::part(const Split& split, std::int64_t number) const
{
    const int axis = split.axis;
    BlockRange result = *this;
    if (split.kind == Split::Kind::Cut) {
        result.first[axis] += number * split.at * stride[axis];
        result.shape[axis] = number == 0 ? split.at : shape[axis] - split.at;
    } else {
        const std::int64_t parts = partCount(split);
        result.first[axis] += number * stride[axis];
        result.shape[axis] = dividedUp(shape[axis] - number, parts);
        result.stride[axis] *= parts;
    }
    return result;
}

} // namespace warplens
