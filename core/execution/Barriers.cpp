#include "core/execution/Barriers.h"

#include <algorithm>

namespace warplens {
namespace {

template <typename Test>
void releaseWhere(std::span<Warp> warps, Test isReleased)
{
    for (Warp& warp : warps) {
        for (const WaitingPath& path : warp.waiting)
            if (isReleased(path))
                warp.schedule(path.next);
        std::erase_if(warp.waiting, isReleased);
    }
}

} // namespace

void Barriers::reset()
{
    m_arrived.clear();
    m_isUncertain = false;
}

bool Barriers::release(std::span<Warp> warps, Observer& observer)
{
    std::optional<WaitingPath> earliest;
    bool isAnyCounted = false;
    for (const Warp& warp : warps) {
        for (const WaitingPath& path : warp.waiting) {
            if (!earliest || path.next.step < earliest->next.step)
                earliest = path;
            isAnyCounted |= path.threads != 0;
            m_isUncertain |= path.barrier == kNone;
        }
    }
    if (!earliest)
        return false;
    if (!isAnyCounted || !releaseCounted(warps))
        releaseEarliest(warps, *earliest, observer);
    observer.onBarrier();
    return true;
}

void Barriers::describe(BlockState& state) const
{
    state.push_back(m_arrived.size());
    for (const auto& [number, threads] : m_arrived)
        state.insert(state.end(), {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(threads)});
}

bool Barriers::releaseCounted(std::span<Warp> warps)
{
    std::map<int, int> present = m_arrived;
    for (const Warp& warp : warps) {
        if (warp.waiting.empty() || warp.waiting.front().threads == 0)
            continue;
        const WaitingPath path = warp.waiting.front();
        present[path.number] += m_lanes;
        if (present[path.number] < path.threads)
            continue;
        m_arrived.erase(path.number);
        releaseWhere(warps.first(warp.index + 1),
                     [&](const WaitingPath& other) { return other.number == path.number; });
        return true;
    }
    return false;
}

void Barriers::releaseEarliest(std::span<Warp> warps, const WaitingPath& earliest, Observer& observer)
{
    const auto meets = [&](const WaitingPath& path) {
        return m_program.barriersMeetByNumber ? path.number == earliest.number : path.barrier == earliest.barrier;
    };
    int waiting = kNone;
    int absent = kNone;
    const auto noteFirst = [this](int& thread, const Warp& warp, LaneMask lanes) {
        if (lanes &= ~warp.uncertain; thread == kNone && lanes != 0)
            thread = warp.threadOf(lowestLane(lanes), m_lanes);
    };
    for (const Warp& warp : warps) {
        noteFirst(absent, warp, warp.ended);
        for (const WaitingPath& path : warp.waiting)
            noteFirst(meets(path) ? waiting : absent, warp, path.next.lanes);
    }
    if (!m_isUncertain && earliest.threads == 0 && waiting != kNone && absent != kNone)
        observer.onMissedBarrier(m_program.code[earliest.barrier], waiting, absent);
    releaseWhere(warps, meets);
}

} // namespace warplens
