#include "core/analysis/Pattern.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace warplens {
namespace {

/// The bank that makes the deepest phase so deep.
struct Clash {
    LaneMask phase = 0; ///< The active lanes of that phase.
    int bank = 0;
    LaneMask lanes = 0; ///< One for each wavefront.
    std::size_t words = 0;
};

Clash worstClash(const Pattern& pattern)
{
    const Phase& phase = *std::ranges::max_element(pattern.step.schedule.phases, {},
                                                   [](const Phase& one) { return one.wavefronts.size(); });
    Clash clash{.phase = phase.lanes & pattern.request.active, .bank = phase.wavefronts.back().cells.front().bank};
    std::set<std::int64_t> words;
    for (const Wavefront& wavefront : phase.wavefronts) {
        for (const BankCell& cell : wavefront.cells) {
            if (cell.bank == clash.bank) {
                clash.lanes |= laneBit(lowestLane(cell.lanes));
                words.insert(cell.address);
            }
        }
    }
    clash.words = words.size();
    return clash;
}

/// "every lane", "every second lane", "every 8th lane"
std::string every(std::int64_t period, std::string_view noun)
{
    const std::string ordinal = period == 1   ? ""
                                : period == 2 ? "second "
                                              : fmt::format("{}{} ", period, period == 32 ? "nd" : "th");
    return fmt::format("every {}{}", ordinal, noun);
}

/// Why lanes that want one word are not served together.
Reason sameWordReason(const Pattern& pattern, const Clash& clash)
{
    const std::string lanes = laneList(clash.lanes);
    const std::string_view words = clash.words == 1 ? "the same word" : "words";
    if (isAtomic(pattern.request.operation))
        return {Cause::SameWordAtomics,
                fmt::format("Atomics on one word are not merged: {} update {} in bank {}, one after another.", lanes,
                            words, clash.bank)};
    if (!isLoad(pattern.request.operation))
        return {Cause::OneBroadcastAStep,
                fmt::format("On this GPU a bank takes one address a step, even within a word: {} write to bank {}.",
                            lanes, clash.bank)};
    return {Cause::OneBroadcastAStep,
            fmt::format("This GPU broadcasts only one word a step, so {} wait in turn for {} in bank {}. From compute "
                        "capability 2.0 on, lanes share any word for free.",
                        lanes, words, clash.bank)};
}

/// The first half of the sentence about a conflict between different words.
Reason layoutReason(const Pattern& pattern, const Clash& clash)
{
    const BankLayout& layout = pattern.step.schedule.layout;
    const std::int64_t cycle = std::int64_t{layout.banks} << layout.bankShift;
    const std::int64_t pitch = pattern.arrayPitch();
    const std::optional<std::int64_t> stride = pattern.strideOf(clash.phase);
    const std::optional<std::int64_t> rowDistance = pattern.rowDistanceOf(clash.phase);
    if (stride && rowDistance && pattern.launch.block.x > 1 && pattern.rowsOf(clash.lanes) == laneCount(clash.lanes))
        return {Cause::WarpSpansRows,
                fmt::format("The block is {} threads wide, so this warp spans {} of its rows, which start {} apart",
                            pattern.launch.block.x, pattern.rowsOf(pattern.request.active),
                            pattern.distanceText(*rowDistance))};

    const std::int64_t period = stride ? cycle / std::gcd(*stride, cycle) : cycle;
    if (period < laneCount(clash.phase)) {
        const std::string repeats = every(period, "lane") + " lands in the same bank";
        if (std::abs(*stride) == pitch)
            return {Cause::RowPitch, fmt::format("The lanes go down a column and a row is {}, so {}",
                                                 pattern.distanceText(pitch), repeats)};
        if (pattern.isStructStride(*stride))
            return {Cause::StructFields, fmt::format("Each {} is {} bytes and a lane takes {} of them at a time, so {}",
                                                     pattern.buffer.elementName, pattern.buffer.elementBytes,
                                                     pattern.request.width, repeats)};
        if (std::abs(*stride) == pattern.request.width && pattern.request.width > kWordBytes)
            return {Cause::WidePhases,
                    fmt::format("This GPU moves {} bytes as separate words, so {}", pattern.request.width, repeats)};
        if (const std::int64_t banksApart = std::abs(*stride) >> layout.bankShift;
            banksApart << layout.bankShift == std::abs(*stride))
            return {Cause::Stride,
                    fmt::format("A stride of {} shares the factor {} with the {} banks, so {}",
                                counted(banksApart, layout.bankShift == 2 ? "word" : "8-byte word"),
                                std::gcd<std::int64_t>(banksApart, layout.banks), layout.banks, repeats)};
    }
    const std::int64_t gap = pattern.request.address.at(lowestLane(clash.lanes & (clash.lanes - 1))) -
                             pattern.request.address.at(lowestLane(clash.lanes));
    if (pitch != 0 && gap % pitch == 0)
        return {Cause::RowPitch, fmt::format("A row is {}, so {} starts in the same bank", pattern.distanceText(pitch),
                                             every(cycle / std::gcd(pitch, cycle), "row"))};
    if (stride)
        return {Cause::Stride, fmt::format("Lanes are {} apart, and the banks repeat every {} bytes",
                                           pattern.distanceText(*stride), cycle)};
    return {Cause::Scattered, fmt::format("Addresses that are a multiple of {} bytes apart share a bank", cycle)};
}

Reason cleanReason(const Pattern& pattern)
{
    const Request& request = pattern.request;
    const Phases phases = phasesOf(request, pattern.gpu);
    const int lanesEach = laneCount(phases.lanes[0]);
    if (phases.arePaired)
        return {Cause::Pairing,
                fmt::format("Neighbouring lanes share addresses, so {} lanes fit in a phase instead of {}, and "
                            "no two of them need different words from one bank.",
                            lanesEach, lanesEach / 2)};
    if (isMatrix(request.operation))
        return {Cause::WidePhases,
                "Each matrix is a phase of 8 rows, and within each one the rows lie in different banks."};
    if (request.width > kWordBytes && phases.count > 1)
        return {Cause::WidePhases,
                fmt::format("At {} bytes a lane, the warp is served {} lanes at a time. Only lanes of one phase "
                            "can conflict, and none do.",
                            request.width, lanesEach)};
    const BankCell* widest = nullptr;
    for (const Phase& phase : pattern.step.schedule.phases)
        for (const Wavefront& wavefront : phase.wavefronts)
            for (const BankCell& cell : wavefront.cells)
                if (widest == nullptr || laneCount(cell.lanes) > laneCount(widest->lanes))
                    widest = &cell;
    if (laneCount(widest->lanes) > 1)
        return {Cause::Broadcast,
                fmt::format("Bank {} serves {} at once, since they share its {}; that is no conflict.", widest->bank,
                            laneList(widest->lanes),
                            pattern.step.schedule.layout.rowShift == 8 && !pattern.gpu.isAmd() ? "row" : "word")};
    if (phases.count > 1)
        return {
            Cause::None,
            fmt::format("The warp is served {} lanes at a time, and within each phase every lane has a bank to itself.",
                        lanesEach)};
    return {Cause::None,
            laneCount(request.active) == 1 ? "Only one lane is active." : "Every lane has a bank to itself."};
}

} // namespace

Reason sharedReason(const Pattern& pattern)
{
    if (pattern.step.cost.conflicts == 0)
        return cleanReason(pattern);
    const Clash clash = worstClash(pattern);
    if (std::cmp_less(clash.words, laneCount(clash.lanes)) || laneCount(clash.lanes) < 2)
        return sameWordReason(pattern, clash);
    Reason reason = layoutReason(pattern, clash);
    reason.text += fmt::format(": {} each need a different word {} bank {}.", laneList(clash.lanes),
                               isLoad(pattern.request.operation) ? "from" : "in", clash.bank);
    return reason;
}

Reason constantReason(const Pattern& pattern)
{
    if (pattern.step.cost.conflicts == 0)
        return {Cause::Broadcast, "Constant memory serves one address a pass, and the lanes all want the same one."};
    return {Cause::Scattered,
            fmt::format("Constant memory serves one address a pass, and {} want {} different ones. A table that "
                        "lanes index differently belongs in shared memory.",
                        laneList(worstClash(pattern).phase), pattern.step.cost.worst)};
}

} // namespace warplens
