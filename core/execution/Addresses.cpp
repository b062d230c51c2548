#include "core/execution/Addresses.h"

#include "core/base/Vectorised.h"

#include <algorithm>

namespace warplens {

Bounds boundsOf(const Buffer& buffer, const Transfer& transfer)
{
    constexpr std::int64_t kUnbounded = std::int64_t{1} << (kBufferShift - 1);
    const std::int64_t bytes = buffer.bytes.value_or(kUnbounded);
    if (transfer.spareBytes == 0)
        return {0, bytes - transfer.width};
    const auto needed = static_cast<int>(std::bit_width(firstLanes(transfer.width) & ~LaneMask{transfer.spareBytes}));
    return {-std::countr_one(transfer.spareBytes), bytes - needed};
}

void Addresses::resolve(const Transfer& transfer, Registers& registers, Slot address, LaneMask lanes)
{
    reaches.clear();
    unknown = lanes & registers.unknown(address);
    outOfBounds = misaligned = 0;
    offsetBits = 0;
    lanes &= ~unknown;
    if (lanes != 0 && !resolveTogether(transfer, registers, address, lanes))
        forEachLane(lanes, [&](int lane) {
            resolveLane(transfer, registers.read(address, lane), registers.isWide(address), lane);
        });
}

int Addresses::bufferFor(const Transfer& transfer, std::uint64_t address, bool isWide) const
{
    const int named = isWide ? bufferAt(address + transfer.offset) : kNone;
    if (named >= 0 && named < std::ssize(m_program.buffers))
        return named;
    if (transfer.site == kNone)
        return kNone;
    const Site& site = m_program.sites[transfer.site];
    if (site.buffer != kNone || site.space == Space::Global)
        return site.buffer;
    return bufferHolding(site.space, static_cast<std::int32_t>(address + transfer.offset));
}

/// The last array that starts at or before the offset, or else the first.
int Addresses::bufferHolding(Space space, std::int64_t offset) const
{
    int found = kNone;
    for (int number = 0; number < std::ssize(m_program.buffers); ++number) {
        const Buffer& buffer = m_program.buffers[number];
        if (buffer.space == space &&
            (found == kNone || (buffer.offset <= offset && buffer.offset > m_program.buffers[found].offset)))
            found = number;
    }
    return found;
}

/// The address of a buffer's first byte, in the same form as `address`.
std::uint64_t Addresses::baseOf(int buffer, std::uint64_t address, bool isWide) const
{
    const Buffer& described = m_program.buffers[buffer];
    const bool isTagged = isWide && (described.space == Space::Global || bufferAt(address) != kNone);
    return isTagged ? addressOf(buffer, described.offset) : described.offset;
}

/// The usual case: every lane is aligned and within the buffer of the first.
bool Addresses::resolveTogether(const Transfer& transfer, Registers& registers, Slot address, LaneMask lanes)
{
    const std::uint64_t sample = registers.read(address, lowestLane(lanes));
    const int buffer = bufferFor(transfer, sample, registers.isWide(address));
    if (buffer == kNone || (m_program.buffers[buffer].offset & (transfer.width - 1)) != 0)
        return false;
    const std::uint64_t base = baseOf(buffer, sample + transfer.offset, registers.isWide(address)) - transfer.offset;
    const std::uint64_t last = boundsOf(m_program.buffers[buffer], transfer).last;
    const bool fits = registers.withLanes(address, [to = offsets.data(), lanes, count = registers.lanes(), sample, base,
                                                    last, lowBits = transfer.width - 1U](const auto* raw) {
        std::uint64_t below = 0;
        std::uint64_t beyond = 0;
        const auto place = [&](int lane, std::uint64_t offset) {
            to[lane] = static_cast<std::int64_t>(offset);
            below |= offset;
            beyond |= last - offset;
        };
        if (lanes == firstLanes(count)) {
            forAllLanes(count, [&](int lane) { place(lane, raw[lane] - base); });
        } else {
            forAllLanes(count, [&](int lane) { to[lane] = static_cast<std::int64_t>(sample); });
            assignLanes(to, count, lanes, [&](int lane) { return static_cast<std::int64_t>(raw[lane]); });
            forAllLanes(count, [&](int lane) { place(lane, to[lane] - base); });
        }
        return static_cast<std::int64_t>(below | beyond) >= 0 && (below & lowBits) == 0;
    });
    if (fits)
        reaches.push_back({buffer, lanes});
    return fits;
}

void Addresses::resolveLane(const Transfer& transfer, std::uint64_t raw, bool isWide, int lane)
{
    const int buffer = bufferFor(transfer, raw, isWide);
    if (buffer == kNone) {
        unknown |= laneBit(lane);
        return;
    }
    const std::uint64_t address = raw + transfer.offset;
    const std::uint64_t distance = address - baseOf(buffer, address, isWide);
    // A wild address keeps its low bits, which decide its cost, and stays far from overflowing later sums.
    constexpr std::int64_t kWild = std::int64_t{1} << 60;
    const auto exact = isWide ? static_cast<std::int64_t>(distance) : static_cast<std::int32_t>(distance);
    const std::int64_t offset = offsets[lane] =
        exact > kWild || exact < -kWild ? exact % kWild + (exact < 0 ? -kWild : kWild) : exact;
    offsetBits |= offset;
    if (const Bounds bounds = boundsOf(m_program.buffers[buffer], transfer);
        offset < bounds.first || offset > bounds.last)
        outOfBounds |= laneBit(lane);
    if ((m_program.buffers[buffer].offset + offset) % transfer.width != 0)
        misaligned |= laneBit(lane);

    const auto same = std::ranges::find(reaches, buffer, &Reach::buffer);
    (same == reaches.end() ? reaches.emplace_back(Reach{buffer}) : *same).lanes |= laneBit(lane);
}

} // namespace warplens
