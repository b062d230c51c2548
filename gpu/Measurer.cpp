#include "gpu/Measurer.h"

#include "core/analysis/Inspection.h"
#include "gpu/WholeKernel.h"
#include "gpu/measurement/Fingerprint.h"
#include "gpu/measurement/Safety.h"
#include "gpu/replay/Replayer.h"

#include <fmt/chrono.h>

#include <future>
#include <set>

namespace warplens::measuring {
namespace {

// Where each stage starts on the progress bar.
constexpr double kOpening = 0.2;
constexpr double kReplaying = 0.4;
constexpr double kRunning = 0.85;

Analysis safeAnalysis(const Kernel& kernel, const Measurer::Progress& progress)
{
    const auto report = [&](std::int64_t covered, std::int64_t total) {
        progress({kOpening * static_cast<double>(covered) / static_cast<double>(total), "Checking every block"});
    };
    report(0, 1);
    Analysis analysis = orRefuse(analyze(kernel, {.checksMemory = false, .progress = report}));
    orRefuse(checkSafeToRun(kernel, analysis));
    return analysis;
}

Sample sampleAt(const Kernel& kernel, const Access& access, Moment moment)
{
    const Inspection inspection = orRefuse(inspect(kernel, access, moment));
    return inspection.at == moment ? sampleOf(kernel.program, access, inspection.selected().request) : Sample();
}

std::vector<Sample> chosenSamples(const Kernel& kernel, const Analysis& analysis, const RequestChoice& choice)
{
    std::vector<Sample> samples;
    for (const Access& access : analysis.accesses) {
        const Span span = access.site(kernel.program).span;
        const bool isChosen = span.line == choice.line && (choice.column == 0 || span.column == choice.column);
        samples.push_back(isChosen && access.hasCounts()
                              ? sampleAt(kernel, access, choice.moment.value_or(access.worstAt))
                              : Sample{});
    }
    if (std::ranges::all_of(samples, [](const Sample& sample) { return sample.entries.empty(); }))
        refuse({}, fmt::format("line {} makes no such request that can be replayed", choice.line));
    return samples;
}

/// The window opens an access on its worst request, so that one is timed even where the sample lacks it.
std::vector<Sample> worstRequests(const Kernel& kernel, const Analysis& analysis, std::span<const Sample> samples)
{
    std::vector<Sample> worst;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Access& access = analysis.accesses[i];
        const auto isAsBad = [&](const Sample::Entry& entry) {
            return costOf(entry.pattern.request(), *kernel.launch.gpu).severity >= access.counts.severity;
        };
        const auto& entries = samples[i].entries;
        if (!entries.empty() && std::ranges::none_of(entries, isAsBad))
            worst.push_back(sampleAt(kernel, access, access.worstAt));
    }
    return worst;
}

} // namespace

struct Measurer::Session {
    Session(int device, double timeLimitSeconds)
        : context(device, std::chrono::duration<double>(timeLimitSeconds)),
          replayer(context),
          recording{context.device(), fmt::format("{:%F}", fmt::localtime(std::time(nullptr)))}
    {
    }

    Context context;
    Replayer replayer;
    Recording recording;
};

Measurer::Measurer(Loader loader, int device, double timeLimitSeconds)
    : m_loader(std::move(loader)), m_device(device), m_timeLimitSeconds(timeLimitSeconds)
{
}

Measurer::~Measurer() = default;

Measurer::Session& Measurer::session()
{
    if (!m_session)
        m_session = std::make_unique<Session>(m_device, m_timeLimitSeconds);
    return *m_session;
}

std::optional<Recording> Measurer::recording() const
{
    return m_session ? std::optional(m_session->recording) : std::nullopt;
}

Expected<Measurement> Measurer::measure(const Kernel& kernel, const MeasureOptions& options, const Progress& progress)
{
    const Progress ignore = [](const BatchProgress&) {};
    return catchRefusal([&] { return measureOrRefuse(kernel, options, progress ? progress : ignore); });
}

Measurement Measurer::measureOrRefuse(const Kernel& chosen, const MeasureOptions& options, const Progress& progress)
{
    Measurement result{chosen, safeAnalysis(chosen, progress)};
    progress({kOpening, "Opening the GPU"});
    Recording& recording = session().recording;
    if (const Gpu& present = recording.device.model(); &present != chosen.launch.gpu) {
        Source source = chosen.source;
        source.overrides.gpu = present.id;
        result.kernel = orRefuse(m_loader(source));
        result.analysis = safeAnalysis(result.kernel, [](const BatchProgress&) {});
    }
    result.device = recording.device;
    result.isSingleRequest = options.onlyRequest.has_value();
    const Kernel& kernel = result.kernel;
    const Analysis& analysis = result.analysis;
    orRefuse(checkSupported(kernel, analysis));

    const bool wantsKernel = options.runsKernel && !options.onlyRequest;
    const std::string fingerprint = fingerprintOf(kernel);
    std::future<Expected<WholeKernel>> compiling;
    if (wantsKernel && !recording.kernels.contains(fingerprint)) {
        compiling = std::async(std::launch::async, [&, capability = recording.device.capability] {
            return WholeKernel::prepare(kernel, analysis, capability);
        });
    }

    const std::vector<Sample> samples = options.onlyRequest ? chosenSamples(kernel, analysis, *options.onlyRequest)
                                                            : orRefuse(sampleAccesses(kernel, analysis.accesses));
    std::vector<Sample> toReplay =
        options.onlyRequest ? std::vector<Sample>() : worstRequests(kernel, analysis, samples);
    toReplay.append_range(samples);
    replay(toReplay, progress);
    const std::int64_t footprint = footprintOf(analysis);
    for (const Sample& sample : samples)
        result.accesses.push_back(readingOf(recording, sample, footprint));

    if (compiling.valid()) {
        progress({kRunning, "Timing the whole kernel"});
        m_session->replayer.releaseMemory();
        const auto timing =
            compiling.get().and_then([&](const WholeKernel& whole) { return whole.time(m_session->context); });
        if (timing)
            recording.kernels[fingerprint] = *timing;
        else if (m_session->context.hasFailed())
            orRefuse(timing);
        else
            result.kernelNote = timing.error().message;
    }
    if (wantsKernel && recording.kernels.contains(fingerprint))
        result.wholeKernel = recording.kernels[fingerprint];
    return result;
}

void Measurer::replay(std::span<const Sample> samples, const Progress& progress)
{
    auto& timed = m_session->recording.requests;
    std::map<MemoryInstruction, std::set<Pattern>> wanted;
    for (const Sample& sample : samples) {
        for (const Pattern& pattern : patternsToTime(sample)) {
            if (!timed.contains(pattern.key()))
                wanted[pattern.instruction].insert(pattern);
        }
    }
    double done = 0;
    for (const auto& [instruction, distinct] : wanted) {
        progress({kReplaying + (kRunning - kReplaying) * done++ / static_cast<double>(wanted.size()),
                  fmt::format("Replaying {} {}s", nameOf(instruction.space), nameOf(instruction.operation))});
        const std::vector patterns(distinct.begin(), distinct.end());
        const std::vector<Timing> timings = m_session->replayer.time(patterns);
        for (std::size_t i = 0; i < patterns.size(); ++i)
            timed[patterns[i].key()] = timings[i];
    }
}

BatchResult Measurer::measureAll(std::span<const Source> sources, const MeasureOptions& options,
                                 const Progress& progress)
{
    BatchResult result;
    for (const Source& source : sources) {
        const auto report = [&](const BatchProgress& step) {
            const std::size_t done = result.outcomes.size();
            if (progress)
                progress(
                    {(static_cast<double>(done) + step.fraction) / static_cast<double>(sources.size()),
                     sources.size() > 1 ? fmt::format("Measuring {} of {}", done + 1, sources.size()) : step.stage});
        };
        const auto measured =
            m_loader(source).and_then([&](const Kernel& kernel) { return measure(kernel, options, report); });
        if (measured) {
            result.outcomes.push_back({.kernelNote = measured->kernelNote});
            continue;
        }
        result.outcomes.push_back({.error = measured.error()});
        result.wasCutShort =
            measured.error().kind == Diagnostic::Kind::MissingTool || (m_session && m_session->context.hasFailed());
        if (result.wasCutShort)
            break;
    }
    result.recording = recording();
    return result;
}

} // namespace warplens::measuring
