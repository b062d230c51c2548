#include "core/execution/Equivalence.h"

#include "core/base/Vectorised.h"
#include "core/execution/DriftRules.h"
#include "core/hardware/Cost.h"
#include "core/program/Arithmetic.h"
#include "core/program/Rules.h"

namespace warplens {
namespace {

Drift stillUnless(const std::optional<Split>& cure)
{
    return cure ? Drift::unproved(*cure) : Drift{};
}

std::optional<Split> firstOf(const std::optional<Split>& one, const std::optional<Split>& other)
{
    return one ? one : other;
}

} // namespace

Equivalence::Equivalence(const Program& program, const Plan& plan, const Launch& launch, const BlockRange& range)
    : m_program(program),
      m_plan(plan),
      m_launch(launch),
      m_range(range),
      m_drifts(launch.warps() * plan.slots.size()),
      m_contentsCure(program.buffers.size())
{
}

bool Equivalence::require(std::optional<Split> cure)
{
    m_failure = firstOf(m_failure, cure);
    return !m_failure;
}

std::optional<Split> Equivalence::toBeStill(const Warp& warp, std::span<const Slot> slots, LaneMask lanes)
{
    for (const Slot slot : slots)
        if (const std::optional<Split> cure = driftOver(warp, slot, lanes).toBeStill(m_range))
            return cure;
    return std::nullopt;
}

WARPLENS_APART bool Equivalence::follow(const Step& step, const Warp& warp, LaneMask lanes)
{
    if (step.op == Op::Access)
        return true;
    if (!step.followsBlock) {
        // A scratch slot may have held something else.
        if (step.result != kNone)
            forget(warp, step.result, lanes);
    } else if (step.op > Op::Access) {
        require(toBeStill(warp, step.in, lanes));
    } else if (step.op == Op::Select) {
        followSelection(step, warp, lanes);
    } else if (isArithmetic(step.op)) {
        followArithmetic(step, warp, lanes);
    } else {
        Drift result = stillUnless(toBeStill(warp, step.in, lanes));
        if (step.op == Op::BlockIndex && m_range.shape[step.target] > 1) {
            Slope slope;
            slope.along[step.target] = m_range.stride[step.target];
            result = Drift::along(slope);
        } else if (step.op == Op::Shuffle && !toBeStill(warp, std::span(step.in).subspan(1), lanes)) {
            result = driftOver(warp, step.in[0], lanes);
        }
        driftIn(warp, step.result).assign(lanes, result, m_range);
    }
    return !m_failure;
}

void Equivalence::followArithmetic(const Step& step, const Warp& warp, LaneMask lanes)
{
    const Instruction& instruction = m_program.code[step.instruction];
    // A lane with an input that is unknown in every block has such a result too, unless a 0 can decide it.
    LaneMask unknown = 0;
    for (const Slot slot : step.in)
        unknown |= warp.registers->unknown(slot) & ~driftIn(warp, slot).opaque & lanes;
    const LaneMask known = lanes & ~unknown;
    const Drift ofUnknown =
        step.op == Op::And && unknown != 0 ? stillUnless(toBeStill(warp, step.in, unknown)) : Drift{};

    const std::array inputs{driftOver(warp, step.in[0], known), driftOver(warp, step.in[1], known),
                            driftOver(warp, step.in[2], known)};
    const Drift result = driftOf(step, instruction, *warp.registers, known, inputs, m_range);
    // Another block might meet undefined arithmetic here, even if the result is never used for an address.
    const bool isSafeShift = isShift(step.op) && !inputs[1].toBeStill(m_range) && inputs[0].opaque == 0;
    if (instruction.isChecked && result.opaque != 0 && !isFloat(instruction.type) && !isSafeShift &&
        (isSigned(instruction.type) || isDivision(step.op) || isShift(step.op)))
        require(result.cure);
    Drift& drift = driftIn(warp, step.result);
    drift.assign(unknown, ofUnknown, m_range);
    drift.assign(known, result, m_range);
}

void Equivalence::followSelection(const Step& step, const Warp& warp, LaneMask lanes)
{
    Drift result = stillUnless(toBeStill(warp, std::span(step.in).first(1), lanes));
    if (result.opaque == 0) {
        const LaneMask decided = lanes & ~warp.registers->unknown(step.in[0]);
        const LaneMask holds = warp.registers->nonZero(step.in[0]);
        result.assign(decided & holds, driftIn(warp, step.in[1]), m_range);
        result.assign(decided & ~holds, driftIn(warp, step.in[2]), m_range);
    }
    driftIn(warp, step.result).assign(lanes, result, m_range);
}

WARPLENS_APART bool Equivalence::follow(const Step& step, const Warp& warp, LaneMask lanes, const Addresses& addresses,
                                        std::span<const Storage> storage)
{
    const Transfer& transfer = m_program.transfers[step.target];
    const PlannedTransfer& planned = m_plan.transfers[step.target];
    const bool isOpaque = (driftIn(warp, step.in[0]).opaque & lanes) != 0;
    const Drift address = driftOver(warp, step.in[0], isOpaque ? lanes : lanes & ~warp.registers->unknown(step.in[0]));
    if (address.opaque != 0)
        return require(address.cure);
    m_addressReach = address.slope.reach(m_range);
    if (address.moving != 0)
        followAddresses(transfer, address.slope, warp.registers->isWide(step.in[0]), addresses);

    std::optional<Split> valuesCure = toBeStill(warp, std::span(step.in).subspan(1), lanes);
    bool writesKnown = isAtomic(transfer.operation);
    for (const PlannedPart& part :
         isStore(transfer.operation) ? std::span(planned.parts) : std::span<const PlannedPart>()) {
        valuesCure = firstOf(valuesCure, toBeStill(warp, {&part.slot, 1}, lanes));
        writesKnown |= (lanes & ~warp.registers->unknown(part.slot)) != 0;
    }

    std::optional<Split> loadedCure;
    for (const Reach& reach : addresses.reaches) {
        const int owner = m_plan.targets.storageOf(reach.buffer);
        std::optional<Split>& contentsCure = m_contentsCure[owner];
        // Where nothing is known, it does not matter which bytes an access meets.
        const std::optional<Split> placeCure =
            storage[owner].isBlank() && !writesKnown ? std::nullopt : address.toBeStill(m_range);
        if (planned.writesMemory)
            contentsCure = firstOf(contentsCure, firstOf(valuesCure, placeCure));
        if (m_program.buffers[reach.buffer].space == Space::Shared)
            m_sharedValuesCure = firstOf(m_sharedValuesCure, valuesCure);
        loadedCure = firstOf(loadedCure, firstOf(contentsCure, placeCure));
    }
    if (!isStore(transfer.operation))
        for (const PlannedPart& part : planned.parts)
            driftIn(warp, part.slot)
                .assign(isMatrix(transfer.operation) ? ~LaneMask{0} : lanes, stillUnless(loadedCure), m_range);
    return !m_failure;
}

void Equivalence::followAddresses(const Transfer& transfer, const Slope& slope, bool isWide, const Addresses& addresses)
{
    if (addresses.reaches.size() != 1 || !isWide) {
        require(slope.toBeZero(m_range));
        return;
    }
    const Reach& reach = addresses.reaches.front();
    const Buffer& buffer = m_program.buffers[reach.buffer];
    // Races and the interleaving of local memory depend on more than an address's low bits.
    if (buffer.space == Space::Shared || buffer.space == Space::Local)
        require(slope.toBeZero(m_range));

    // An overrun in the first block is reported there. The others must only keep naming this buffer.
    const bool isReported = addresses.outOfBounds != 0;
    constexpr std::int64_t kNamed = std::int64_t{1} << (kBufferShift - 2);
    const Bounds bounds = isReported ? Bounds{-kNamed, kNamed} : boundsOf(buffer, transfer);
    Leeway leeway;
    forEachLane(reach.lanes, [&](int lane) {
        leeway.limit(addresses.offsets[lane] - bounds.first, bounds.last - addresses.offsets[lane]);
    });
    require(slope.toStayWithin(leeway, m_range));
    require(slope.toBeMultipleOf(std::max(costPeriod(*m_launch.gpu, buffer.space), transfer.width)));
}

} // namespace warplens
