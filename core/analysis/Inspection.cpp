#include "core/analysis/Inspection.h"

#include "core/execution/Executor.h"
#include "core/program/Conversion.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

constexpr std::int64_t kTrackedSharedBytes = std::int64_t{1} << 20;

/// Keeps one step of one access for each warp.
class StepCatcher : public Observer {
public:
    StepCatcher(const Kernel& kernel, const Access& access, Moment at)
        : m_kernel(kernel),
          m_access(access),
          m_isWatched(kernel.program.sites.size()),
          m_inspection{.at = at, .warps = std::vector<WarpStep>(kernel.launch.warps()), .worstAt = {at.block}}
    {
        for (const int site : access.sites)
            m_isWatched[site] = true;
        for (WarpStep& warp : m_inspection.warps) {
            const Site& site = access.site(kernel.program);
            warp.request = {.space = access.space, .operation = site.operation, .width = site.width};
            warp.schedule.layout = bankLayoutOf(*kernel.launch.gpu, site.operation);
            warp.buffers.fill(access.buffer);
            warp.writers.fill(kNone);
        }
    }

    Inspection& inspection() { return m_inspection; }

    void onRequest(const RequestEvent& event) override
    {
        if (m_isWatched[event.transfer.site] && event.buffer == m_access.buffer)
            watch(event);
        if (m_inspection.knowsWriters && m_access.space == Space::Shared && event.request.space == Space::Shared &&
            !isLoad(event.request.operation))
            noteWriters(event);
    }

private:
    void watch(const RequestEvent& event)
    {
        WarpStep& warp = m_inspection.warps[event.warp];
        const std::int64_t step = warp.steps++;
        const Cost& cost = event.latest.costOn(*m_kernel.launch.gpu);
        if (rankOf(cost) > m_worstRank) {
            m_worstRank = rankOf(cost);
            m_inspection.worstAt = {m_inspection.at.block, event.warp, step};
        }
        if (step != m_inspection.at.step)
            return;
        warp.request = event.request;
        warp.cost = cost;
        warp.schedule = scheduleOf(event.request, *m_kernel.launch.gpu);
        warp.outOfBounds = event.outOfBounds;
        warp.misaligned = event.misaligned;
        forEachLane(event.request.active, [&](int lane) {
            warp.buffers[lane] = event.bufferOf(lane);
            warp.offsets[lane] = event.offsets[lane];
            if (const std::int64_t address = event.request.address[lane];
                !hasLane(event.outOfBounds, lane) && address < std::ssize(m_writers))
                warp.writers[lane] = m_writers[address];
        });
        for (const LoopVariable& variable : m_kernel.program.sites[event.transfer.site].loopVariables) {
            const auto bits = event.registers.variable(variable.value, lowestLane(event.request.active));
            warp.loopValues.emplace_back(variable.name, bits ? valueText(*bits, variable.type) : "?");
        }
    }

    void noteWriters(const RequestEvent& event)
    {
        forEachLane(event.request.active & ~event.outOfBounds, [&](int lane) {
            const std::int64_t end = event.request.address[lane] + event.request.width;
            if (end > kTrackedSharedBytes)
                return;
            if (end > std::ssize(m_writers))
                m_writers.resize(2 * end, kNone);
            std::fill_n(m_writers.begin() + event.request.address[lane], event.request.width,
                        static_cast<std::int16_t>(event.warp * m_kernel.launch.gpu->lanes + lane));
        });
    }

    const Kernel& m_kernel;
    const Access& m_access;
    std::vector<bool> m_isWatched;
    Inspection m_inspection;
    std::pair<int, float> m_worstRank;
    std::vector<std::int16_t> m_writers; ///< For each byte of shared memory.
};

Executor executorFor(const Kernel& kernel, const std::stop_token& stop, const std::optional<Glimpse>& glimpse)
{
    return {kernel.program, planFor(kernel, glimpse), kernel.launch, stop, lengthOf(glimpse)};
}

class RequestForwarder : public Observer {
public:
    using Visit = std::function<void(int access, int warp, const Request&)>;

    RequestForwarder(const Program& program, std::span<const Access> accesses, const Visit& visit)
        : m_accesses(accesses), m_visit(visit), m_accessesOfSite(accessesOfSites(program, accesses))
    {
    }

    void onRequest(const RequestEvent& event) override
    {
        for (const int access : m_accessesOfSite[event.transfer.site])
            if (m_accesses[access].buffer == event.buffer)
                m_visit(access, event.warp, event.request);
    }

private:
    std::span<const Access> m_accesses;
    const Visit& m_visit;
    std::vector<std::vector<int>> m_accessesOfSite;
};

} // namespace

Expected<Inspection> inspect(const Kernel& kernel, const Access& access, Moment at, const std::stop_token& stop,
                             const std::optional<Glimpse>& glimpse)
{
    at = {kernel.launch.nearestBlock(at.block), std::clamp(at.warp, 0, kernel.launch.warps() - 1),
          std::max<std::int64_t>(at.step, 0)};
    StepCatcher catcher(kernel, access, at);
    catcher.inspection().knowsWriters = !glimpse || !glimpse->partialPlan;
    Executor executor = executorFor(kernel, stop, glimpse);
    if (const Expected<void> ran = executor.run(at.block, catcher); !ran)
        return std::unexpected(ran.error());
    Inspection& inspection = catcher.inspection();
    inspection.isCutShort = executor.isCutShort();
    std::int64_t last = 0;
    for (const WarpStep& warp : inspection.warps)
        last = std::max(last, warp.steps - 1);
    if (at.step > last)
        return inspect(kernel, access, {at.block, at.warp, last}, stop, glimpse);
    return std::move(inspection);
}

Expected<void> forEachRequest(const Kernel& kernel, std::span<const Access> accesses, Dim3 block,
                              const std::function<void(int access, int warp, const Request&)>& visit,
                              const std::stop_token& stop, const std::optional<Glimpse>& glimpse)
{
    RequestForwarder forwarder(kernel.program, accesses, visit);
    return executorFor(kernel, stop, glimpse).run(block, forwarder);
}

std::string elementText(const Buffer& buffer, std::int64_t offset)
{
    const std::int64_t size = std::max(buffer.elementBytes, 1);
    std::int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
    if (buffer.shape.empty() && buffer.bytes == size && index == 0)
        return buffer.name;
    std::string inner;
    for (auto axis = std::ssize(buffer.shape) - 1; axis > 0; --axis) {
        const std::int64_t length = std::max<std::int64_t>(buffer.shape[axis], 1);
        inner.insert(0, fmt::format("[{}]", index % length));
        index /= length;
    }
    return fmt::format("{}[{}]{}", buffer.name, index, inner);
}

std::string valueText(std::uint64_t bits, Type type)
{
    return visitType(type, [bits]<typename T>(T) {
        const T value = fromBits<T>(static_cast<Bits<T>>(bits));
        if constexpr (std::is_class_v<T>)
            return fmt::format("{:g}", value.value());
        else
            return fmt::format("{}", +value);
    });
}

} // namespace warplens
