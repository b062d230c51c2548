#include "core/program/Program.h"

#include "core/base/Division.h"

#include <algorithm>

namespace warplens {
namespace {

constexpr int kLeastAlignment = 16;

std::int64_t staticEnd(const std::vector<Buffer>& buffers, Space space)
{
    std::int64_t end = 0;
    for (const Buffer& buffer : buffers)
        if (buffer.space == space && !buffer.isDynamic)
            end = std::max(end, buffer.offset + buffer.bytes.value_or(0));
    return end;
}

std::int64_t aligned(std::int64_t offset, int alignment)
{
    return roundedUp(offset, std::max(alignment, kLeastAlignment));
}

} // namespace

int Program::addBuffer(Buffer buffer)
{
    if (buffer.space == Space::Shared || buffer.space == Space::Constant)
        buffer.offset = aligned(staticEnd(buffers, buffer.space), buffer.alignment);
    buffers.push_back(std::move(buffer));
    if (buffers.back().isDynamic)
        placeDynamicBuffers();
    return static_cast<int>(buffers.size()) - 1;
}

void Program::placeDynamicBuffers()
{
    int alignment = 0;
    for (const Buffer& buffer : buffers)
        if (buffer.isDynamic)
            alignment = std::max(alignment, buffer.alignment);
    const std::int64_t start = aligned(staticSharedBytes(), alignment);
    for (Buffer& buffer : buffers)
        if (buffer.isDynamic)
            buffer.offset = start;
}

std::int64_t Program::staticSharedBytes() const
{
    return staticEnd(buffers, Space::Shared);
}

void Program::moveSpans(std::uint32_t offset, int growth)
{
    const auto move = [=](Span& span) {
        for (std::uint32_t* end : {&span.begin, &span.end})
            *end += *end >= offset ? growth : 0;
    };
    const auto moveEach = [&](auto& owners) {
        for (auto& owner : owners)
            move(owner.span);
    };
    moveEach(code);
    moveEach(sites);
    moveEach(buffers);
    moveEach(conditions);
    moveEach(assumptions);
    moveEach(requirements);
    for (Site& site : sites)
        move(site.formula);
    for (Buffer& buffer : buffers) {
        std::ranges::for_each(buffer.shapeSpans, move);
        if (auto* formula = buffer.contents ? std::get_if<FormulaData>(&buffer.contents->source) : nullptr)
            moveEach(formula->code);
    }
}

} // namespace warplens
