#include "core/analysis/Explanation.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens {
namespace {

std::string bankArithmetic(const WarpStep& step, int lane)
{
    const BankLayout& layout = step.schedule.layout;
    const std::int64_t address = step.request.address[lane];
    const std::int64_t word = address >> layout.bankShift;
    std::string text =
        fmt::format("byte {} → {} {} → bank {} % {} = {}", address, layout.bankShift == 2 ? "word" : "8-byte word",
                    word, word, layout.banks, layout.bankOf(address));
    if (const int last = layout.bankOf(address + step.request.width - 1); last != layout.bankOf(address))
        text += fmt::format(", through {}", last);
    return text;
}

std::string segmentArithmetic(const Gpu& gpu, const WarpStep& step, int lane)
{
    const std::int64_t offset = step.offsets[lane];
    const std::vector<Transaction>& all = step.schedule.transactions;
    const auto serving = std::ranges::find_if(all, [lane](const Transaction& one) { return hasLane(one.lanes, lane); });
    const std::string_view unit = transactionName(gpu, step.request.space);
    if (step.request.space == Space::Global && gpu.globalRule == GlobalRule::Sectors && offset >= 0)
        return fmt::format("byte {} → sector {} / 32 = {}, in line {}", offset, offset, offset / 32,
                           offset / gpu.lineBytes);
    return fmt::format("byte {} → {} {} of {}, which moves {} bytes", offset, unit, serving - all.begin() + 1,
                       all.size(), serving->bytes);
}

} // namespace

std::vector<std::string> traceThread(const Kernel& kernel, const Access& access, const Inspection& inspection,
                                     int thread)
{
    const Launch& launch = kernel.launch;
    const int lane = thread % launch.gpu->lanes;
    const int warp = thread / launch.gpu->lanes;
    const auto threadText = [&](int number) { return indexText(launch.block.indexAt(number), launch.block); };
    std::vector<std::string> lines{fmt::format("lane {} of warp {} · thread {}", lane, warp, threadText(thread))};
    const WarpStep& step = inspection.warps[warp];
    if (!hasLane(step.request.active, lane)) {
        lines.emplace_back(access.hasCounts() ? "idle at this step" : "its address is unknown");
        return lines;
    }

    lines.push_back(fmt::format("{} → {}", access.site(kernel.program).text,
                                elementText(kernel.program.buffers[step.buffers[lane]], step.offsets[lane])));
    lines.push_back(access.space == Space::Shared     ? bankArithmetic(step, lane)
                    : access.space == Space::Constant ? fmt::format("byte {}", step.request.address[lane])
                                                      : segmentArithmetic(*launch.gpu, step, lane));
    if (hasLane(step.outOfBounds, lane))
        lines.emplace_back("out of bounds");
    if (hasLane(step.misaligned, lane))
        lines.push_back(fmt::format("not aligned to {} bytes", step.request.width));
    if (step.writers[lane] != kNone && isLoad(step.request.operation))
        lines.push_back("written by thread " + threadText(step.writers[lane]));
    return lines;
}

} // namespace warplens
