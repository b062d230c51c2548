#include "core/load/LaunchLimits.h"

#include "core/base/Wording.h"

#include <fmt/format.h>

namespace warplens {
namespace {

const Gpu& gpuNamed(const Given<std::string>& name)
{
    if (const Gpu* gpu = findGpu(name.value))
        return *gpu;
    std::vector<std::string> names;
    for (const Gpu& gpu : allGpus()) {
        names.emplace_back(gpu.id);
        names.insert(names.end(), gpu.products.begin(), gpu.products.end());
    }
    const std::string closest = closestWord(name.value, names);
    refuse(name.span, fmt::format("there is no GPU called '{}'; {}`warplens-cli gpus` lists them all", name.value,
                                  closest.empty() ? "" : "did you mean " + closest + "? "));
}

Dim3 checkedShape(const Given<Dim3>& shape, Dim3 most, std::string_view what, const Gpu& gpu)
{
    for (int axis = 0; axis < 3; ++axis)
        if (shape.value[axis] < 1 || shape.value[axis] > most[axis])
            refuse(shape.span, fmt::format("on {}, a {}'s {} size must be from 1 to {}, not {}", gpu.id, what,
                                           "xyz"[axis], grouped(most[axis]), grouped(shape.value[axis])));
    return shape.value;
}

} // namespace

Launch launchOf(const Settings& settings)
{
    Launch launch;
    if (settings.gpu)
        launch.gpu = &gpuNamed(*settings.gpu);
    const Gpu& gpu = *launch.gpu;
    if (settings.block) {
        launch.block = checkedShape(*settings.block, gpu.maxBlock(), "block", gpu);
        if (launch.block.count() > gpu.maxThreads())
            refuse(settings.block->span,
                   fmt::format("a block of {} has {} threads, past the limit of {} on {}; make it smaller",
                               shapeText(launch.block), grouped(launch.block.count()), grouped(gpu.maxThreads()),
                               gpu.id));
    }
    if (settings.grid)
        launch.grid = checkedShape(*settings.grid, gpu.maxGrid(), "grid", gpu);
    return launch;
}

void checkSharedMemory(const Program& program, const Settings& settings, const Gpu& gpu)
{
    std::int64_t dynamicStart = program.staticSharedBytes();
    for (const Buffer& buffer : program.buffers) {
        if (buffer.isDynamic)
            dynamicStart = buffer.offset;
        if (buffer.space != Space::Shared || buffer.isDynamic || !buffer.assumptions.empty())
            continue;
        const std::int64_t end = buffer.offset + buffer.bytes.value_or(0);
        if (end > gpu.maxSharedBytes)
            refuse(buffer.span,
                   fmt::format("with {}, shared memory takes {} bytes, past the limit of {} for a block on {}",
                               buffer.name, grouped(end), byteSize(gpu.maxSharedBytes), gpu.id));
        if (end > kMaxStaticSharedBytes && !gpu.isAmd())
            refuse(buffer.span,
                   fmt::format("with {}, static shared memory takes {} bytes, past the limit of {}; declare it "
                               "extern and give its size with //@ shared",
                               buffer.name, grouped(end), byteSize(kMaxStaticSharedBytes)));
    }
    if (settings.sharedBytes &&
        settings.sharedBytes->value > std::max<std::int64_t>(gpu.maxSharedBytes - dynamicStart, 0))
        refuse(settings.sharedBytes->span,
               fmt::format("{} bytes of dynamic shared memory, after {} static, pass the limit of {} for a block on {}",
                           grouped(settings.sharedBytes->value), grouped(dynamicStart), byteSize(gpu.maxSharedBytes),
                           gpu.id));
}

} // namespace warplens
