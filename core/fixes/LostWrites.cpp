#include "core/fixes/LostWrites.h"

#include "core/analysis/Inspection.h"
#include "core/base/Wording.h"
#include "core/execution/Executor.h"

#include <fmt/format.h>

#include <set>
#include <unordered_map>

namespace warplens::fixes {
namespace {

/// The shared stores whose address is computed with an XOR.
std::set<int> swizzledStores(const Program& program)
{
    std::vector<bool> isSwizzled(program.registerCount);
    const auto carries = [&](Operand operand) { return operand.isRegister() && isSwizzled[operand.asRegister()]; };
    std::set<int> sites;
    for (const Instruction& each : program.code) {
        if (each.op == Op::Access) {
            const Transfer& transfer = program.transfers[each.target];
            if (transfer.site != kNone && isStore(transfer.operation) && carries(each.in[0]) &&
                program.sites[transfer.site].space == Space::Shared)
                sites.insert(transfer.site);
        } else if (each.result != kNone && (each.op == Op::Xor || std::ranges::any_of(each.in, carries))) {
            isSwizzled[each.result] = true;
        }
    }
    return sites;
}

class WriteObserver : public Observer {
public:
    WriteObserver(const Kernel& kernel, std::set<int> sites) : m_kernel(kernel), m_sites(std::move(sites)) {}

    std::vector<LostWrite> found;

    void onRequest(const RequestEvent& event) override
    {
        const Request& request = event.request;
        if (request.space != Space::Shared)
            return;
        forEachLane(request.active & ~event.outOfBounds, [&](int lane) {
            if (m_sites.contains(event.transfer.site))
                write(event, lane);
            for (int byte = 0; byte < request.width && !isStore(request.operation) && !m_unread.empty(); ++byte)
                m_unread.erase(request.address[lane] + byte);
        });
    }

    void onBarrier() override { m_unread.clear(); }
    void onUnknownAccess(int /*site*/, int /*buffer*/) override { m_unread.clear(); }

private:
    struct Write {
        int site = kNone;
        int thread = 0;
    };

    void write(const RequestEvent& event, int lane)
    {
        const Write now{event.transfer.site, event.warp * m_kernel.launch.gpu->lanes + lane};
        const Write earlier = std::exchange(m_unread[event.request.address[lane]], now);
        const int array = event.bufferOf(lane);
        if (earlier.site != now.site || array == kNone)
            return;
        m_sites.erase(now.site);
        const Site& site = m_kernel.program.sites[now.site];
        const Dim3 block = m_kernel.launch.block;
        const auto name = [&](int thread) { return indexText(block.indexAt(thread), block); };
        const std::string element = elementText(m_kernel.program.buffers[array], event.offsets[lane]);
        const std::string clash =
            earlier.thread == now.thread
                ? fmt::format("thread {} writes {} twice", name(now.thread), element)
                : fmt::format("threads {} and {} both write {}", name(earlier.thread), name(now.thread), element);
        found.push_back(
            {array, site.span, fmt::format("{} is not one-to-one: {} before anything reads it.", site.text, clash)});
    }

    const Kernel& m_kernel;
    std::set<int> m_sites;
    std::unordered_map<std::int64_t, Write> m_unread; ///< By address, since the last barrier.
};

} // namespace

Expected<std::vector<LostWrite>> findLostWrites(const Kernel& kernel, const std::stop_token& stop)
{
    std::set<int> sites = swizzledStores(kernel.program);
    if (sites.empty())
        return {};
    WriteObserver observer(kernel, std::move(sites));
    return Executor(kernel.program, kernel.plan(), kernel.launch, stop).run({0, 0, 0}, observer).transform([&] {
        return observer.found;
    });
}

} // namespace warplens::fixes
