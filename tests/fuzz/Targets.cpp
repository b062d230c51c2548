#include "tests/fuzz/Targets.h"

#include "core/lessons/Check.h"
#include "core/lessons/Reader.h"
#include "core/report/Reports.h"
#include "gpu/compile/FrontEnd.h"
#include "gpu/measurement/Recording.h"

#include <condition_variable>
#include <thread>

namespace warplens::test {
namespace {

/// Stops an analysis after a moment. Endless loops are tested elsewhere, and would use up a fuzzer's time.
class Deadline {
public:
    std::stop_token token() const { return m_expired.get_token(); }

private:
    std::stop_source m_expired;
    std::jthread m_timer{[this](const std::stop_token& done) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, done, std::chrono::milliseconds(100), [] { return false; });
        m_expired.request_stop();
    }};
};

Expected<void> analyzeAndReport(const Kernel& kernel)
{
    const Deadline deadline;
    const Expected<Analysis> analysis = analyze(kernel, {.sample = 6, .stop = deadline.token()});
    if (!analysis)
        return tl::unexpected(analysis.error());
    analysisJson(kernel, *analysis);
    for (const Access& access : analysis->accesses) {
        const Expected<Inspection> inspection = inspect(kernel, access, access.worstAt, deadline.token());
        if (!inspection)
            return tl::unexpected(inspection.error());
        explain(kernel, access, *inspection);
        traceThread(kernel, access, *inspection, 0);
    }
    return {};
}

Expected<void> readAndUse(std::string_view reader, const std::string& text)
{
    if (reader == "lesson")
        return lessons::readLesson(text)
            .and_then(
                [](const lessons::Lesson& lesson) { return lessons::checkLesson(lesson, {}, Deadline().token()); })
            .map([](const std::vector<Diagnostic>&) {});
    if (reader == "measurement")
        return measuring::readRecordings(text).map([](const measuring::Recordings& recordings) {
            if (!measuring::readRecordings(measuring::writeRecordings(recordings)))
                throw std::logic_error("a recording that was written cannot be read");
        });
    // NVRTC is not ours to fuzz, so everything that is not PTX is read as written.
    const bool isPtxText = reader == "ptx";
    const Source source{
        text, isPtxText ? "input.ptx" : "input.warp", {.mode = isPtxText ? Mode::Compiled : Mode::Written}};
    return loadKernel(source, compileKernel).and_then(analyzeAndReport);
}

} // namespace

std::string feed(std::string_view reader, std::string input)
{
    // Data files would make the result depend on the disk.
    if (input.find("file(") != std::string::npos)
        return "data files are left out";
    if (reader == "settings")
        input += "\n__shared__ float s[32 * 32 + PAD]; int* bins; s[bins[tx] + n * bx];";
    if (reader == "macros")
        input += "\n__shared__ float s[N]; s[AT(tx, ty)];";

    const Expected<void> outcome = readAndUse(reader, input);
    if (outcome)
        return {};
    const Diagnostic& refusal = outcome.error();
    if (refusal.message.empty() || refusal.span.begin > input.size() || refusal.message.starts_with("internal error"))
        throw std::logic_error("a faulty refusal: " + refusal.message);
    return refusal.message;
}

} // namespace warplens::test
