#include "core/sketch/lowering/Buffers.h"

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace warplens::sketch {
namespace {

constexpr int kMaxBuffers = 100'000;
constexpr int kMaxLaidOutBuffers = 4096;
constexpr std::int64_t kMaxLocalBytes = 512 << 10;

bool isLaidOut(const Buffer& buffer)
{
    return buffer.space == Space::Shared || buffer.space == Space::Constant;
}

void describe(Buffer& buffer, const CType* type)
{
    const CType* element = innermost(type);
    if (buffer.elementName.empty())
        buffer.elementName = nameOf(element);
    buffer.elementBytes = static_cast<int>(std::min<std::int64_t>(element->size, INT32_MAX));
    buffer.alignment = std::max(buffer.alignment, type->alignment);
    buffer.assumptions.append_range(type->assumptions);
    const bool isOpenEnded = type->isArray() && !type->length;
    if (!isOpenEnded)
        buffer.bytes = type->size;
    if (isOpenEnded && !type->element->isArray())
        return;
    for (const CType* level = type; level->isArray(); level = level->element)
        buffer.shape.push_back(
            level->length.value_or(buffer.bytes.value_or(0) / std::max<std::int64_t>(level->element->size, 1)));
}

} // namespace

Place Buffers::add(Buffer buffer, const CType* type)
{
    m_laidOut += isLaidOut(buffer) ? 1 : 0;
    if (std::ssize(m_types) == kMaxBuffers || m_laidOut > kMaxLaidOutBuffers)
        refuse(buffer.span,
               fmt::format("there are more than {} arrays, which is the limit", grouped(std::ssize(m_types))));
    if (buffer.space == Space::Local && type->size > kMaxLocalBytes)
        refuse(buffer.span,
               fmt::format("a thread's own array can hold at most {}; for global memory, declare a pointer: {}* {};",
                           byteSize(kMaxLocalBytes), nameOf(innermost(type)), buffer.name));
    describe(buffer, type);
    buffer.shapeSpans.resize(buffer.shape.size());
    const int number = m_program.addBuffer(std::move(buffer));
    m_types.push_back(type);
    m_usedOffsets.push_back(number < std::ssize(m_plannedOffsets) ? m_plannedOffsets[number]
                                                                  : m_program.buffers[number].offset);
    m_program.buffers[number].offset = m_usedOffsets[number];
    return {.type = type, .address = {Operand::constant(addressOf(number, m_usedOffsets[number])), number}};
}

std::vector<std::int64_t> Buffers::properOffsets() const
{
    const std::vector<Buffer>& buffers = m_program.buffers;
    std::vector<int> order(buffers.size());
    std::ranges::iota(order, 0);
    std::erase_if(order, [&](int number) { return !isLaidOut(buffers[number]); });
    std::ranges::sort(order, {}, [&](int number) { return std::pair(buffers[number].span.begin, number); });

    Program ordered;
    for (const int number : order)
        ordered.addBuffer(buffers[number]);
    ordered.placeDynamicBuffers();
    std::vector<std::int64_t> offsets(buffers.size());
    for (std::size_t at = 0; at < order.size(); ++at)
        offsets[order[at]] = ordered.buffers[at].offset;
    return offsets == m_usedOffsets ? std::vector<std::int64_t>() : offsets;
}

std::optional<Contents> constantContents(const CType* type, std::span<const InitialPart> parts)
{
    const auto isZero = [](const InitialPart& part) { return part.value.operand == Operand::constant(0); };
    const auto isPlain = [](const InitialPart& part) {
        return part.value.operand.isConstant() && part.value.buffer == kNone;
    };
    const Type scalar = type->size % sizeOf(firstScalarOf(type)) == 0 ? firstScalarOf(type) : Type::U8;
    if (std::ranges::all_of(parts, isZero))
        return Contents{scalar, FormulaData{.result = Operand::constant(0)}};
    if (!std::ranges::all_of(parts, isPlain) || type->size > kMaxFileBytes)
        return {};
    auto bytes = std::make_shared<std::vector<std::uint8_t>>(type->size);
    for (const InitialPart& part : parts)
        std::memcpy(bytes->data() + part.offset, &part.value.operand.bits, part.type->size);
    return Contents{scalar, std::move(bytes)};
}

Type firstScalarOf(const CType* type)
{
    for (type = innermost(type); !type->fields.empty();)
        type = innermost(type->fields[0].type);
    return type->isNumber() || type->isPointer() ? type->scalar : Type::U8;
}

} // namespace warplens::sketch
