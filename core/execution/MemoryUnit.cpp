#include "core/execution/MemoryUnit.h"

#include "core/base/Vectorised.h"
#include "core/execution/Atomic.h"
#include "core/execution/Equivalence.h"

#include <cstring>
#include <utility>

namespace warplens {
namespace {

/// A register's bits for a value of `type` that lies in the low bytes of `bits`.
std::uint64_t extended(std::uint64_t bits, Type type)
{
    if (type == Type::S8 || type == Type::S16)
        return static_cast<std::uint32_t>(type == Type::S8 ? static_cast<std::int8_t>(bits)
                                                           : static_cast<std::int16_t>(bits));
    return bits & firstLanes(8 * sizeOf(type));
}

} // namespace

MemoryUnit::MemoryUnit(const Program& program, const Plan& plan, const Gpu& gpu)
    : m_program(program), m_plan(plan), m_lanes(gpu.lanes), m_addresses(program, plan, gpu)
{
    m_storage.reserve(program.buffers.size());
    for (const Buffer& buffer : program.buffers)
        m_storage.emplace_back(buffer, m_lanes);
}

void MemoryUnit::reset(Observer& observer, Equivalence* proof)
{
    m_observer = &observer;
    m_proof = proof;
    for (Storage& storage : m_storage)
        storage.reset();
}

void MemoryUnit::run(const Step& step, const Warp& warp, LaneMask lanes)
{
    const Transfer& transfer = m_program.transfers[step.target];
    const PlannedTransfer& planned = m_plan.transfers[step.target];
    const LaneMask naming = isMatrix(transfer.operation) ? lanes & firstLanes(8 * transfer.matrices) : lanes;
    m_addresses.resolve(step, *warp.registers, naming);
    if (m_proof != nullptr && !m_proof->follow(step, warp, naming, m_addresses, m_storage))
        return;

    if (planned.isReported) {
        m_stored.anyKnown = 0;
        if (isStore(transfer.operation) && !planned.parts.empty())
            gatherStored(planned, warp, naming);
        if (m_addresses.whole != nullptr && (m_addresses.unknown | (naming & warp.uncertain)) == 0) [[likely]]
            report(*m_addresses.whole, transfer, warp, m_addresses.reaches[0].buffer, nullptr);
        else
            reportRequests(transfer, warp);
    }

    if (isLoad(transfer.operation)) {
        for (const PlannedPart& part : planned.parts)
            load(part, warp, lanes);
        return;
    }
    if (planned.writesMemory && isAtomic(transfer.operation))
        update(step, warp, lanes);
    else if (planned.writesMemory)
        store(step, warp);
    if (m_addresses.unknown != 0)
        forgetTargets(step.target);
}

void MemoryUnit::skip(const Step& step)
{
    if (const int site = m_program.transfers[step.target].site; m_plan.transfers[step.target].isReported)
        m_observer->onUnknownAccess(site, m_program.sites[site].buffer);
    forgetTargets(step.target);
}

void MemoryUnit::describe(BlockState& state)
{
    for (Storage& storage : m_storage)
        state.push_back(storage.version());
}

WARPLENS_APART void MemoryUnit::forgetTargets(int transfer)
{
    if (!m_plan.transfers[transfer].writesMemory)
        return;
    for (int buffer = 0; buffer < std::ssize(m_storage); ++buffer)
        if ((m_plan.targets.setOf(buffer) & m_plan.targets.ofTransfer(transfer)) != 0)
            m_storage[buffer].forget();
}

/// A generic access is one request for each space that its lanes reach.
WARPLENS_APART void MemoryUnit::reportRequests(const Transfer& transfer, const Warp& warp)
{
    const std::span<const Reach> reaches = m_addresses.reaches;
    std::array<LaneMask, 4> inSpace{};
    LaneMask unknown = m_addresses.unknown;
    for (const Reach& reach : reaches) {
        inSpace[static_cast<std::size_t>(m_program.buffers[reach.buffer].space)] |= reach.lanes;
        unknown |= reach.lanes & warp.uncertain;
    }
    if (unknown != 0)
        return m_observer->onUnknownAccess(transfer.site,
                                           reaches.empty() ? m_program.sites[transfer.site].buffer : reaches[0].buffer);
    for (const Reach& reach : reaches)
        if (const LaneMask lanes =
                std::exchange(inSpace[static_cast<std::size_t>(m_program.buffers[reach.buffer].space)], 0))
            reportIrregular(transfer, warp, reach, lanes);
}

/// The request of the lanes that reach the space of `first`, whatever their buffers and bounds.
void MemoryUnit::reportIrregular(const Transfer& transfer, const Warp& warp, const Reach& first, LaneMask lanes)
{
    const Space space = m_program.buffers[first.buffer].space;
    Request& request = m_irregular.request;
    request.space = space;
    request.operation = transfer.operation;
    request.width = transfer.width;
    request.active = lanes;
    const std::int64_t unit = std::max(transfer.width, 4);
    std::array<int, kMaxLanes> buffers;
    m_irregular.lowest = INT64_MAX;
    m_irregular.highest = INT64_MIN;
    for (const Reach& reach : m_addresses.reaches) {
        const std::int64_t start = startOf(m_program, reach.buffer);
        forEachLane(reach.lanes & lanes, [&](int lane) {
            const std::int64_t offset = m_addresses.offsets[lane];
            buffers[lane] = reach.buffer;
            request.address[lane] = start + offset;
            // The lanes' copies of local memory are interleaved, so that equal offsets coalesce.
            if (space == Space::Local && !hasLane(m_addresses.outOfBounds, lane))
                request.address[lane] += (offset & -unit) * (m_lanes - 1) + lane * unit;
            m_irregular.lowest = std::min(m_irregular.lowest, offset);
            m_irregular.highest = std::max(m_irregular.highest, offset);
        });
    }
    forEachLane(firstLanes(m_lanes) & ~lanes,
                [&](int lane) { request.address[lane] = request.address[lowestLane(lanes)]; });
    m_irregular.hasCost = false;
    report(m_irregular, transfer, warp, first.buffer, lanes != first.lanes ? &buffers : nullptr);
}

void MemoryUnit::report(LatestRequest& latest, const Transfer& transfer, const Warp& warp, int buffer,
                        const std::array<int, kMaxLanes>* buffers)
{
    RequestEvent event{.request = latest.request,
                       .latest = latest,
                       .transfer = transfer,
                       .registers = *warp.registers,
                       .offsets = m_addresses.offsets,
                       .warp = warp.index,
                       .buffer = buffer,
                       .outOfBounds = m_addresses.outOfBounds & latest.request.active,
                       .misaligned = m_addresses.misaligned & latest.request.active,
                       .buffers = buffers,
                       .stored = isStore(transfer.operation) ? &m_stored : nullptr};
    if (m_proof != nullptr)
        std::tie(event.driftDown, event.driftUp) = m_proof->addressDrift();
    m_observer->onRequest(event);
}

WARPLENS_APART void MemoryUnit::gatherStored(const PlannedTransfer& planned, const Warp& warp, LaneMask lanes)
{
    const Registers& registers = *warp.registers;
    for (const PlannedPart& part : planned.parts) {
        const LaneMask known = lanes & ~registers.unknown(part.slot) & ~warp.uncertain;
        withSize(sizeOf(part.type), [&, before = m_stored.anyKnown]<typename T>(T) {
            const auto mask = static_cast<std::uint16_t>(firstLanes(sizeof(T)) << part.offset);
            forEachLane(known, [&](int lane) {
                const auto bits = static_cast<T>(registers.read(part.slot, lane));
                std::memcpy(&m_stored.bytes[lane][part.offset], &bits, sizeof bits);
                m_stored.known[lane] = mask | (hasLane(before, lane) ? m_stored.known[lane] : 0);
            });
        });
        m_stored.anyKnown |= known;
    }
}

Scalars MemoryUnit::scalarsAt(int offset, int size, const Warp& warp, LaneMask lanes)
{
    if (offset != 0)
        forEachLane(lanes, [&](int lane) { m_shifted[lane] = m_addresses.offsets[lane] + offset; });
    return {offset == 0 ? m_addresses.offsets : m_shifted,
            lanes,
            warp.threadOf(0, m_lanes),
            size,
            ((m_addresses.offsetBits | offset) & (size - 1)) == 0,
            m_addresses.whole != nullptr && m_addresses.whole->lowest == m_addresses.whole->highest};
}

void MemoryUnit::load(const PlannedPart& part, const Warp& warp, LaneMask lanes)
{
    Registers& registers = *warp.registers;
    // The result may be the register that held the address, but the addresses are resolved by now.
    registers.forget(part.slot, lanes);
    LaneMask loaded = 0;
    for (const Reach& reach : m_addresses.reaches) {
        Storage& storage = storageOf(reach.buffer);
        const LaneMask inside = reach.lanes & ~m_addresses.outOfBounds;
        if (storage.isBlank() || inside == 0)
            continue;
        LaneValues values;
        LaneValues& into = loaded == 0 ? m_values : values;
        const LaneMask known = inside & ~storage.read(scalarsAt(part.offset, sizeOf(part.type), warp, inside), into);
        if (loaded != 0 || sizeOf(part.type) < 4)
            forEachLane(known, [&](int lane) { m_values[lane] = extended(into[lane], part.type); });
        loaded |= known;
    }
    if (loaded != 0)
        registers.write(part.slot, lanes, m_values, ~loaded);
}

void MemoryUnit::store(const Step& step, const Warp& warp)
{
    const int width = m_program.transfers[step.target].width;
    const std::vector<PlannedPart>& parts = m_plan.transfers[step.target].parts;
    const auto write = [&](Storage& storage, LaneMask lanes) {
        if (parts.size() != 1 || sizeOf(parts[0].type) != width)
            for (int offset = 0, size = std::min(width, 8); offset < width; offset += size)
                storage.write(scalarsAt(offset, size, warp, lanes), m_values, 0);
        for (const PlannedPart& part : parts) {
            const LaneMask known = lanes & ~warp.registers->unknown(part.slot) & ~warp.uncertain;
            if (known != 0)
                warp.registers->readAll(part.slot, m_values);
            storage.write(scalarsAt(part.offset, sizeOf(part.type), warp, lanes), m_values, known);
        }
    };
    for (const Reach& reach : m_addresses.reaches)
        write(storageOf(reach.buffer), reach.lanes & ~m_addresses.outOfBounds);
}

WARPLENS_APART void MemoryUnit::updateLane(Atomic& atomic, Storage& storage, int width, const Warp& warp, int lane)
{
    const int size = sizeOf(atomic.type());
    const Scalars scalar = scalarsAt(0, size, warp, laneBit(lane));
    const bool wasKnown = storage.read(scalar, m_values) == 0;
    const std::optional<std::uint64_t> value =
        atomic.after(wasKnown ? std::optional(extended(m_values[lane], atomic.type())) : std::nullopt, lane);
    m_values[lane] = value.value_or(0);
    storage.write(scalar, m_values, value ? laneBit(lane) : 0);
    for (int offset = size; offset < width; offset += size)
        storage.write(scalarsAt(offset, size, warp, laneBit(lane)), m_values, 0);
}

void MemoryUnit::update(const Step& step, const Warp& warp, LaneMask lanes)
{
    const Transfer& transfer = m_program.transfers[step.target];
    const PlannedTransfer& planned = m_plan.transfers[step.target];
    Registers& registers = *warp.registers;
    Atomic atomic(step, transfer, registers, warp.uncertain);
    const int size = sizeOf(atomic.type());
    for (const Reach& reach : m_addresses.reaches) {
        Storage& storage = storageOf(reach.buffer);
        const LaneMask inside = reach.lanes & ~m_addresses.outOfBounds;
        if (storage.isBlank() && transfer.atomic != AtomicOp::Exchange)
            continue;
        if (LaneCells cells; size >= 4 && size == transfer.width && atomic.canUpdate(inside) &&
                             storage.locate(scalarsAt(0, size, warp, inside), cells))
            storage.noteChange(atomic.update(cells, inside));
        else
            forEachLane(inside, [&](int lane) { updateLane(atomic, storage, transfer.width, warp, lane); });
    }
    for (const PlannedPart& part : planned.parts)
        registers.write(part.slot, lanes, atomic.found(), m_addresses.unknown != 0 ? lanes : ~atomic.known());
}

} // namespace warplens
