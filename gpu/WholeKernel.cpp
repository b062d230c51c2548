#include "gpu/WholeKernel.h"

#include "core/execution/Data.h"
#include "gpu/compile/Nvrtc.h"
#include "gpu/emit/KernelCode.h"
#include "gpu/measurement/Safety.h"

#include <algorithm>
#include <cstring>

namespace warplens::measuring {
namespace {

using matching::LaunchPlan;

constexpr int kMostRuns = 21;
constexpr int kFewestRuns = 5;
constexpr double kBudgetMicroseconds = 100'000;
/// A short kernel is launched several times in one run, since a single launch would time mostly the host.
constexpr double kRunMicroseconds = 200;
constexpr int kMostLaunchesPerRun = 20;

void uploadContents(Context& context, const Context::Memory& memory, const LaunchPlan::Allocation& allocation)
{
    constexpr std::int64_t kChunkBytes = 4 << 20;
    const std::int64_t bytes = std::min(memory.bytes, allocation.bytes);
    std::vector<std::uint8_t> chunk;
    for (std::int64_t at = 0; at < bytes; at += kChunkBytes) {
        chunk.resize(std::min(kChunkBytes, bytes - at));
        readContents(*allocation.contents, at / sizeOf(allocation.contents->type), chunk);
        context.upload(memory.address + at, std::as_bytes(std::span(chunk)));
    }
}

/// The buffers of one launch on the GPU.
class Buffers {
public:
    Buffers(Context& context, const Context::Function& function, const LaunchPlan& plan) : m_context(context)
    {
        for (const LaunchPlan::Allocation& allocation : plan.allocations)
            m_memory.push_back(provide(function, allocation));
    }

    DeviceAddress address(int allocation) const { return m_memory[allocation].address; }
    bool needRestoring() const { return !m_originals.empty(); }

    void restore()
    {
        for (const auto& [address, original] : m_originals)
            m_context.copy(address, original);
    }

private:
    Context::Memory provide(const Context::Function& function, const LaunchPlan::Allocation& allocation)
    {
        const std::string purpose = "the buffer " + allocation.name;
        Context::Memory memory;
        if (allocation.symbol.empty()) {
            memory = m_context.allocate(allocation.bytes, purpose);
            if (allocation.contents == nullptr)
                m_context.fill(memory, 0);
        } else if (const auto variable = m_context.variable(function, allocation.symbol)) {
            memory = *variable;
        } else {
            refuse({}, "the compiled kernel has no variable " + allocation.name);
        }
        if (allocation.contents != nullptr)
            uploadContents(m_context, memory, allocation);
        if (allocation.isRestored) {
            const Context::Memory original = m_context.allocate(memory.bytes, "a copy of " + purpose);
            m_context.copy(original.address, memory);
            m_originals.emplace_back(memory.address, original);
        }
        return memory;
    }

    Context& m_context;
    std::vector<Context::Memory> m_memory;
    std::vector<std::pair<DeviceAddress, Context::Memory>> m_originals;
};

KernelTiming summarised(std::vector<double> microseconds)
{
    std::ranges::sort(microseconds);
    const std::size_t last = microseconds.size() - 1;
    return {microseconds[last / 2], microseconds[last / 4], microseconds[last - last / 4],
            static_cast<int>(microseconds.size())};
}

} // namespace

Expected<WholeKernel> WholeKernel::prepare(const Kernel& kernel, const Analysis& analysis, int capability)
{
    return catchRefusal([&] {
        orRefuse(checkWholeKernel(kernel, analysis));
        WholeKernel whole;
        whole.m_launch = kernel.launch;
        if (kernel.mode == Mode::Compiled) {
            whole.m_image = kernel.ptx;
            whole.m_entry = kernel.program.entry;
            whole.m_plan = matching::planCompiledLaunch(kernel, analysis);
            return whole;
        }
        const Nvrtc& nvrtc = *orRefuse(Nvrtc::find());
        matching::KernelCode code = orRefuse(matching::writeKernel(kernel, analysis));
        // Machine code where possible, as a driver cannot read the PTX of a toolkit that is newer than itself.
        const int target = nvrtc.nearestTarget(capability);
        if (target > capability)
            refuse({}, "NVRTC " + nvrtc.version() + " cannot compile for a GPU this old",
                   Diagnostic::Kind::MissingTool);
        const bool isExact = target / 10 == capability / 10;
        NvrtcOutput output =
            nvrtc.compile({.text = code.text, .capability = target, .wantsMachineCode = isExact, .kernel = code.name});
        if (!output.succeeded)
            refuse({}, "the matching kernel does not compile: " + output.log);
        whole.m_image = std::move(isExact ? output.cubin : output.ptx);
        whole.m_entry = std::move(output.entry);
        whole.m_plan = std::move(code.plan);
        return whole;
    });
}

Expected<KernelTiming> WholeKernel::time(Context& context) const
{
    return catchRefusal([&] { return timeOrRefuse(context); });
}

KernelTiming WholeKernel::timeOrRefuse(Context& context) const
{
    const Context::Function function = context.load(m_image, m_entry, m_plan.dynamicSharedBytes);
    Buffers buffers(context, function, m_plan);

    std::vector<std::vector<std::byte>> values;
    std::vector<void*> arguments;
    for (const LaunchPlan::Argument& argument : m_plan.arguments) {
        auto& value = values.emplace_back(argument.bytes + sizeof(std::uint64_t));
        for (const LaunchPlan::Field& field : argument.fields) {
            const std::uint64_t bits = field.allocation != kNone ? buffers.address(field.allocation) : field.bits;
            std::memcpy(&value[field.offset], &bits, field.bytes);
        }
        arguments.push_back(value.data());
    }
    const auto run = [&](int launches) {
        buffers.restore();
        const double microseconds = context.time([&] {
            for (int i = 0; i < launches; ++i)
                context.launch(function, m_launch.grid, m_launch.block, arguments);
        });
        return microseconds / launches;
    };

    run(1);
    const double once = std::max(run(1), 1.0);
    const int launches =
        buffers.needRestoring() ? 1 : std::clamp(static_cast<int>(kRunMicroseconds / once), 1, kMostLaunchesPerRun);
    std::vector<double> times(std::clamp(static_cast<int>(kBudgetMicroseconds / once) | 1, kFewestRuns, kMostRuns));
    std::ranges::generate(times, [&] { return run(launches); });
    return summarised(std::move(times));
}

} // namespace warplens::measuring
