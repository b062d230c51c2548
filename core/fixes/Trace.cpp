#include "core/fixes/Trace.h"

#include "core/execution/Executor.h"
#include "core/hardware/Banks.h"

#include <numeric>
#include <set>

namespace warplens::fixes {
namespace {

constexpr std::int64_t kMaxArrayBytes = std::int64_t{1} << 20;

/// For each buffer of a program, its number in another.
std::vector<int> matchBuffers(const Program& program, const Program& reference)
{
    std::vector<int> numbers;
    std::set<int> taken;
    for (const Buffer& buffer : program.buffers) {
        int number = 0;
        while (number < std::ssize(reference.buffers) &&
               (reference.buffers[number].name != buffer.name || !taken.insert(number).second))
            ++number;
        numbers.push_back(number < std::ssize(reference.buffers) ? memoryOf(reference, number) : kNone);
    }
    return numbers;
}

LaneMask lanesInBuffer(const RequestEvent& event, int buffer)
{
    if (event.buffers == nullptr)
        return event.request.active;
    LaneMask lanes = 0;
    forEachLane(event.request.active, [&](int lane) { lanes |= event.bufferOf(lane) == buffer ? laneBit(lane) : 0; });
    return lanes;
}

class Tracer : public Observer {
public:
    Tracer(const Kernel& kernel, const Program& reference, Workloads workloads)
        : m_kernel(kernel),
          m_reference(reference),
          m_numbers(matchBuffers(kernel.program, reference)),
          m_collectsWorkloads(workloads == Workloads::Collect),
          m_requestCounts(kernel.launch.warps())
    {
    }

    Trace& trace() { return m_trace; }

    void onRequest(const RequestEvent& event) override
    {
        const Request& request = event.request;
        const std::uint64_t when = mixed((++m_requestCounts[event.warp] * kMaxLanes + event.warp) << 16 |
                                         static_cast<unsigned>(request.operation) << 8 | request.width);
        for (LaneMask waiting = request.active; waiting != 0;) {
            const int buffer = event.bufferOf(lowestLane(waiting));
            const LaneMask lanes = waiting & lanesInBuffer(event, buffer);
            waiting &= ~lanes;
            const bool isArray = request.space == Space::Shared && buffer != kNone && m_numbers[buffer] != kNone;
            const LaneMask inside = isArray ? recordInside(event, buffer, lanes & ~event.outOfBounds, when) : 0;
            if (m_kernel.mode == Mode::Written && inside != lanes)
                m_trace.elsewhere += mixed(when + checksumOf(lanes & ~inside, event.offsets));
        }
    }

    void onUnknownAccess(int /*site*/, int /*buffer*/) override { m_trace.elsewhere += m_kernel.mode == Mode::Written; }

    void onBarrier() override
    {
        ++m_barriers;
        m_seen.clear();
    }

private:
    /// Returns the lanes that it took: those within the largest array that a GPU can have.
    LaneMask recordInside(const RequestEvent& event, int buffer, LaneMask lanes, std::uint64_t when)
    {
        std::uint64_t offsetBits = 0;
        forEachLane(lanes, [&](int lane) { offsetBits |= event.offsets[lane]; });
        if (offsetBits >= kMaxArrayBytes) {
            forEachLane(lanes, [&](int lane) {
                if (event.offsets[lane] < 0 || event.offsets[lane] >= kMaxArrayBytes)
                    lanes &= ~laneBit(lane);
            });
        }
        if (lanes == 0)
            return 0;
        const int array = m_numbers[buffer];
        if (m_collectsWorkloads)
            m_trace.workloads[array].add(event.request, lanes, m_kernel.program.buffers[buffer].offset);
        std::vector<std::uint64_t>& checksums = m_trace.checksums[array];
        // No offset is greater than the bits of them all.
        const std::size_t end = std::min<std::uint64_t>(offsetBits, kMaxArrayBytes) + event.request.width;
        checksums.resize(std::max(checksums.size(), end));
        if (m_kernel.mode == Mode::Written)
            forEachLane(
                lanes, [&, sums = checksums.data()](int lane) { sums[event.offsets[lane]] += when * kLaneKeys[lane]; });
        else
            forEachLane(lanes, [&](int lane) { recordCompiled(event, array, lane, checksums); });
        return lanes;
    }

    void recordCompiled(const RequestEvent& event, int array, int lane, std::vector<std::uint64_t>& checksums)
    {
        const int piece = std::gcd(m_reference.buffers[array].elementBytes, kWordBytes);
        const std::uint64_t who = event.warp * 2 + (isLoad(event.request.operation) ? 1 : 0);
        for (int byte = 0; byte < event.request.width; byte += piece) {
            const std::int64_t offset = (event.offsets[lane] + byte) / piece * piece;
            LaneMask& seen = m_seen[(array * kMaxArrayBytes * 2 + offset) << 8 | who];
            if (hasLane(seen, lane) || hasLane(event.transfer.spareBytes, byte))
                continue;
            seen |= laneBit(lane);
            checksums[offset] += mixed((m_barriers << 8 | who) * kMaxLanes + lane + 1);
        }
    }

    const Kernel& m_kernel;
    const Program& m_reference;
    std::vector<int> m_numbers;
    bool m_collectsWorkloads;
    std::vector<std::uint64_t> m_requestCounts; ///< For each warp.
    std::uint64_t m_barriers = 0;
    std::unordered_map<std::uint64_t, LaneMask> m_seen; ///< Since the last barrier, by place, warp and direction.
    Trace m_trace;
};

bool isMoved(const std::vector<std::uint64_t>& before, const std::vector<std::uint64_t>& after, const Layout& layout)
{
    std::vector<std::uint64_t> unclaimed = after;
    for (std::int64_t offset = 0; offset < std::ssize(before); ++offset) {
        if (before[offset] == 0)
            continue;
        const std::int64_t place = layout.place(offset);
        if (place >= std::ssize(unclaimed) || std::exchange(unclaimed[place], 0) != before[offset])
            return false;
    }
    return std::ranges::count(unclaimed, 0) == std::ssize(unclaimed);
}

} // namespace

Expected<Trace> traceBlocks(const Kernel& kernel, const Program& reference, std::span<const Dim3> blocks,
                            Workloads workloads, const std::stop_token& stop)
{
    Tracer tracer(kernel, reference, workloads);
    Executor executor(kernel.program, kernel.plan(), kernel.launch, stop);
    for (const Dim3 block : blocks) {
        if (const Expected<void> ran = executor.run(block, tracer); !ran)
            return std::unexpected(ran.error());
        tracer.onBarrier();
    }
    return std::move(tracer.trace());
}

bool isSameButFor(const Trace& before, const Trace& after, std::span<const Change> changes)
{
    if (before.elsewhere != after.elsewhere || before.checksums.size() != after.checksums.size())
        return false;
    return std::ranges::all_of(before.checksums, [&](const auto& entry) {
        const auto change = std::ranges::find_if(
            changes, [&](const Change& each) { return std::ranges::contains(each.arrays, entry.first); });
        const auto moved = after.checksums.find(entry.first);
        return moved != after.checksums.end() &&
               isMoved(entry.second, moved->second, change != changes.end() ? change->layout : Layout{XorMap{}});
    });
}

int memoryOf(const Program& program, int array)
{
    if (!program.buffers[array].isDynamic)
        return array;
    return static_cast<int>(std::ranges::find(program.buffers, true, &Buffer::isDynamic) - program.buffers.begin());
}

} // namespace warplens::fixes
