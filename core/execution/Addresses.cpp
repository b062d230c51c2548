#include "core/execution/Addresses.h"

#include "core/base/Vectorised.h"
#include "core/execution/Observer.h"

#include <algorithm>
#include <utility>

namespace warplens {

Bounds boundsOf(const Buffer& buffer, const Transfer& transfer)
{
    constexpr std::int64_t kUnbounded = std::int64_t{1} << (kBufferShift - 1);
    const auto needed = static_cast<int>(std::bit_width(firstLanes(transfer.width) & ~LaneMask{transfer.spareBytes}));
    return {-std::countr_one(transfer.spareBytes), buffer.bytes.value_or(kUnbounded) - needed};
}

Addresses::Addresses(const Program& program, const Plan& plan, const Gpu& gpu)
    : m_program(program), m_plan(plan), m_gpu(gpu), m_routes(plan.routeCount)
{
}

void Addresses::resolve(const Step& access, Registers& registers, LaneMask lanes)
{
    const Slot address = access.in[0];
    reaches.clear();
    unknown = lanes & registers.unknown(address);
    outOfBounds = misaligned = 0;
    offsetBits = 0;
    whole = nullptr;
    lanes &= ~unknown;
    if (lanes != 0 && !resolveTogether(access, registers, lanes)) [[unlikely]]
        forEachLane(lanes, [&](int lane) {
            resolveLane(m_program.transfers[access.target], registers.read(address, lane), registers.isWide(address),
                        lane);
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

/// Points a route at the buffer of one address. It fails if no access can lie aligned within that.
WARPLENS_APART bool Addresses::aim(Route& route, const Transfer& transfer, std::uint64_t address, bool isWide) const
{
    const int number = bufferFor(transfer, address, isWide);
    if (number == kNone)
        return false;
    const Buffer& buffer = m_program.buffers[number];
    const std::int64_t last = boundsOf(buffer, transfer).last;
    if (last < 0 || (buffer.offset & (transfer.width - 1)) != 0)
        return false;
    const int named = isWide ? bufferAt(address + transfer.offset) : kNone;
    const bool isFoundByPlace = named != number && m_program.sites[transfer.site].buffer == kNone;
    route.named = isFoundByPlace ? std::nullopt : std::optional(named);
    route.base = baseOf(number, address + transfer.offset, isWide) - transfer.offset;
    if (std::exchange(route.buffer, number) == number)
        return true;
    route.costPeriod = costPeriod(m_gpu, buffer.space);
    route.start = startOf(m_program, number);
    route.last = last;
    Request& request = route.latest.request;
    request.space = buffer.space;
    request.operation = transfer.operation;
    request.width = transfer.width;
    request.active = 0;
    return true;
}

/// The usual case: every lane is aligned and within the buffer of the first. Lanes that have all moved equally far
/// since the latest request need no checks of their own.
bool Addresses::resolveTogether(const Step& access, Registers& registers, LaneMask lanes)
{
    const Transfer& transfer = m_program.transfers[access.target];
    Route& route = m_routes[m_plan.transfers[access.target].route];
    const Slot address = access.in[0];
    const std::uint64_t sample = registers.read(address, lowestLane(lanes));
    const bool isWide = registers.isWide(address);
    if (route.named != (isWide ? bufferAt(sample + transfer.offset) : kNone) && !aim(route, transfer, sample, isWide))
        return false;

    const bool fits = registers.withLanes(address, [this, &route, lanes, sample](const auto* raw) {
        const int count = m_gpu.lanes;
        if (lanes == firstLanes(count))
            return advance(route, raw, count, lanes, offsets.data());
        LaneValues filled;
        forAllLanes(count, [&](int lane) { filled[lane] = sample; });
        assignLanes(filled.data(), count, lanes, [&](int lane) { return std::uint64_t{raw[lane]}; });
        return advance(route, filled.data(), count, lanes, offsets.data());
    });
    route.latest.request.active = fits ? lanes : 0;
    if (!fits)
        return false;
    Reach& reach = reaches.emplace_back();
    reach.buffer = route.buffer;
    reach.lanes = lanes;
    whole = route.latest.request.space == Space::Local ? nullptr : &route.latest;
    return true;
}

/// Moves the route's request to these addresses, and says whether they are aligned and within bounds.
template <typename T>
bool Addresses::advance(Route& route, const T* raw, int count, LaneMask lanes, std::int64_t* to)
{
    LatestRequest& latest = route.latest;
    std::int64_t* addresses = latest.request.address.data();
    const std::uint64_t base = route.base;
    const std::uint64_t start = route.start;
    const std::uint64_t shift = raw[0] - base + start - addresses[0];
    std::uint64_t differences = lanes ^ latest.request.active;
    forAllLanes(count, [&](int lane) {
        const std::uint64_t offset = raw[lane] - base;
        differences |= (offset + start - addresses[lane]) ^ shift;
        addresses[lane] = static_cast<std::int64_t>(offset + start);
        to[lane] = static_cast<std::int64_t>(offset);
    });

    std::uint64_t allBits = shift;
    auto lowest = static_cast<std::int64_t>(latest.lowest + shift);
    auto highest = static_cast<std::int64_t>(latest.highest + shift);
    if (differences != 0) {
        allBits = 0;
        lowest = INT64_MAX;
        highest = INT64_MIN;
        forAllLanes(count, [&](int lane) {
            allBits |= to[lane];
            lowest = std::min(lowest, to[lane]);
            highest = std::max(highest, to[lane]);
        });
    }
    latest.lowest = lowest;
    latest.highest = highest;
    latest.hasCost &= (differences | (shift & (route.costPeriod - 1))) == 0;
    return std::max<std::uint64_t>(lowest, highest) <= route.last && (allBits & (latest.request.width - 1)) == 0;
}

WARPLENS_APART void Addresses::resolveLane(const Transfer& transfer, std::uint64_t raw, bool isWide, int lane)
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
