#include "tests/fuzz/Targets.h"

#include "core/lessons/Check.h"
#include "core/lessons/Reader.h"
#include "core/report/Reports.h"
#include "core/sketch/Pasting.h"
#include "core/sketch/StatedLaunch.h"
#include "core/source/AccessText.h"
#include "core/source/DeviceCode.h"
#include "gpu/compile/FrontEnd.h"
#include "gpu/measurement/Recording.h"

#include <mutex>
#include <thread>

namespace warplens::test {
namespace {

/// Stops the work on one input after a moment. Endless loops are tested elsewhere, and would use up a fuzzer's time.
/// One thread serves all inputs, since starting a thread takes longer than reading most of them.
class Watchdog {
public:
    std::stop_token start()
    {
        const std::scoped_lock lock(m_mutex);
        m_ticksLeft = kTicks;
        m_source = {};
        return m_source.get_token();
    }

private:
    static constexpr int kTicks = 4;
    static constexpr std::chrono::milliseconds kTick{10};

    void watch(const std::stop_token& done)
    {
        while (!done.stop_requested()) {
            std::this_thread::sleep_for(kTick);
            const std::scoped_lock lock(m_mutex);
            if (--m_ticksLeft == 0)
                m_source.request_stop();
        }
    }

    std::mutex m_mutex;
    std::int64_t m_ticksLeft = 0;
    std::stop_source m_source;
    std::jthread m_thread{[this](const std::stop_token& done) { watch(done); }};
};

std::stop_token deadline()
{
    static Watchdog watchdog;
    return watchdog.start();
}

Expected<void> analyzeAndReport(const Kernel& kernel)
{
    const std::stop_token stop = deadline();
    const Expected<Analysis> analysis = analyze(kernel, {.sample = 3, .stop = stop});
    if (!analysis)
        return std::unexpected(analysis.error());
    analysisJson(kernel, *analysis);
    for (const Access& access : analysis->accesses) {
        const Expected<Inspection> inspection = inspect(kernel, access, access.worstAt, stop);
        if (!inspection)
            return std::unexpected(inspection.error());
        explain(kernel, access, *inspection);
        traceThread(kernel, access, *inspection, 0);
    }
    return {};
}

/// All that is read from a CUDA file before NVRTC sees it.
bool readOutline(const std::string& text)
{
    const Outline outline(text);
    const std::vector<WrittenKernel> kernels = findKernels(outline, spellingsOf({&outline}, {"__global__"}));
    if (kernels.empty())
        refuse({}, "there is no kernel");
    const WrittenKernel& kernel = kernels.front();
    findInstances(outline, kernel);
    for (const WrittenVariable& argument : kernel.arguments)
        findMemberNames(outline, argument.typeName);
    std::ranges::for_each(outline.items(), findDeviceVariables);
    const AccessFinder finder(outline, {});
    for (const Token& token : kernel.item->body)
        if (token.is("["))
            finder.find(token.span, (&token - 1)->text, Operation::Load);
    return DeviceCode({&outline}, &kernel, kernel.name).blanked(outline).size() == text.size();
}

Expected<void> readAndUse(std::string_view reader, const std::string& text)
{
    if (reader == "outline")
        return catchRefusal([&] { return readOutline(text); }).transform([](bool keepsOffsets) {
            if (!keepsOffsets)
                throw std::logic_error("blanking changed the length of the text");
        });
    if (reader == "lesson")
        return lessons::readLesson(text)
            .and_then([](const lessons::Lesson& lesson) { return lessons::checkLesson(lesson, {}, deadline()); })
            .transform([](const std::vector<Diagnostic>&) {});
    if (reader == "measurement")
        return measuring::readRecordings(text).transform([](const measuring::Recordings& recordings) {
            if (!measuring::readRecordings(measuring::writeRecordings(recordings)))
                throw std::logic_error("a recording that was written cannot be read");
        });
    // NVRTC is not ours to fuzz, so everything that is not PTX is read as written.
    const bool isPtxText = reader == "ptx";
    const Source source{
        text, isPtxText ? "input.ptx" : "input.warp", {.mode = isPtxText ? Mode::Compiled : Mode::Written}};
    const Expected<Kernel> kernel = loadKernel(source, compileKernel);
    const int line = 1 + static_cast<int>(text.size() % 8);
    if (const auto excerpt = kernel ? loadVariant(*kernel, source, LineRange{line, line + 1}) : nullptr)
        if (const Expected<void> outcome = analyzeAndReport(*excerpt); !outcome)
            return outcome;
    return kernel.and_then(analyzeAndReport);
}

} // namespace

std::string feed(std::string_view reader, std::string input)
{
    // Data files would make the result depend on the disk.
    if (input.contains("file("))
        return "data files are left out";
    if (reader == "settings")
        input += "\n__shared__ float s[32 * 32 + PAD]; int* bins; s[bins[tx] + n * bx];";
    if (reader == "macros")
        input += "\n__shared__ float s[N]; s[AT(tx, ty)];";
    if (reader == "post") {
        input = postAsSketch(input);
        launchStatedIn(input);
    }

    const Expected<void> outcome = readAndUse(reader, input);
    if (outcome)
        return {};
    const Diagnostic& refusal = outcome.error();
    if (refusal.message.empty() || refusal.span.begin > input.size() || refusal.message.starts_with("internal error"))
        throw std::logic_error("a faulty refusal: " + refusal.message);
    return refusal.message;
}

} // namespace warplens::test
