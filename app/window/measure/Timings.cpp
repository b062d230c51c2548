#include "app/window/measure/Timings.h"

#include "app/window/model/Text.h"
#include "gpu/measurement/Captions.h"
#include "gpu/measurement/Fingerprint.h"

#include <future>

namespace warplens::ui {
namespace {

/// Most lookups end within this, so the figures come in the same frame as the picture and do not blink under a slider.
constexpr std::chrono::milliseconds kPatience{1};

QString toolTipOf(const Timings::Reading& reading, const QString& what, const Gpu& chosen)
{
    const QString otherModel = qt(measuring::describeOtherModel(reading.device, chosen));
    return QString("%1, for %2.\n%3\n%4")
        .arg(reading.source(), what, qt(describe(reading.figure)), otherModel)
        .trimmed();
}

} // namespace

struct Timings::Requests {
    std::shared_ptr<const Analysis> analysis;
    std::vector<measuring::Sample> samples;
    std::string fingerprint;
};

Timings::Timings(Session& session, QObject* parent) : QObject(parent), m_session(session)
{
    connect(&session, &Session::resultChanged, this, &Timings::followResult);
}

void Timings::add(measuring::Recording recording, Origin origin)
{
    merge(origin == Origin::Measured ? m_measured : m_recorded, std::move(recording));
    lookUp();
}

void Timings::clear()
{
    m_measured.clear();
    m_recorded.clear();
    m_job.cancel();
    m_wanted = nullptr;
    show({});
}

measuring::Recordings Timings::all() const
{
    measuring::Recordings recordings = m_recorded;
    for (auto newer = m_measured.rbegin(); newer != m_measured.rend(); ++newer)
        merge(recordings, *newer);
    return recordings;
}

template <typename Figure, typename Find>
std::optional<Timings::Sourced<Figure>> Timings::findNewest(Find find) const
{
    for (const Origin origin : {Origin::Measured, Origin::Recorded}) {
        for (const measuring::Recording& recording : from(origin)) {
            if (const std::optional<Figure> figure = find(recording))
                return Sourced<Figure>{*figure, recording.device, qt(recording.date), origin};
        }
    }
    return std::nullopt;
}

std::optional<Timings::Reading> Timings::of(const measuring::Sample& sample, const Analysis& analysis) const
{
    const std::int64_t footprint = measuring::footprintOf(analysis);
    return findNewest<measuring::Reading>(
        [&](const auto& recording) { return readingOf(recording, sample, footprint); });
}

std::optional<Timings::Reading> Timings::ofRequest(const Scene& scene) const
{
    if (isEmpty() || !scene.hasAccess() || scene.step().misaligned != 0)
        return std::nullopt;
    return of(measuring::sampleOf(scene.program(), scene.access(), scene.step().request), *scene.analysis);
}

std::optional<Timings::KernelTime> Timings::ofFingerprint(const std::string& fingerprint) const
{
    return findNewest<measuring::KernelTiming>([&](const measuring::Recording& recording) {
        const auto found = recording.kernels.find(fingerprint);
        return found == recording.kernels.end() ? std::nullopt : std::optional(found->second);
    });
}

std::optional<Timings::Reading> Timings::ofAccess(int access) const
{
    return access >= 0 && access < std::ssize(m_readings) ? m_readings[access] : std::nullopt;
}

Note Timings::noteOnAccess(const Result& result, int access) const
{
    const std::optional<Reading> reading = result.scene.analysis == m_analysis ? ofAccess(access) : std::nullopt;
    if (!reading)
        return {};
    const QString coverage = qt(describeCoverage(reading->figure, result.analysis().accesses[access]));
    const QString mark = reading->origin == Origin::Recorded ? " rec." : "";
    return {qt(measuredFigure(reading->figure)) + mark, toolTipOf(*reading, coverage, *result.kernel().launch.gpu),
            reading->figure.disagrees};
}

Note Timings::noteOnRequest(const Scene& scene) const
{
    const std::optional<Reading> reading = ofRequest(scene);
    if (!reading)
        return {};
    const measuring::Reading& figure = reading->figure;
    QString text = qt(measuredFigure(figure)) + (reading->origin == Origin::Measured ? " measured" : " recorded");
    if (figure.disagrees)
        text += QString(", not %1").arg(qt(predictedFigure(figure)));
    return {text, toolTipOf(*reading, "this request", *scene.kernel->launch.gpu), figure.disagrees};
}

void Timings::followResult()
{
    if (!isEmpty() && m_session.result() != nullptr && m_session.result()->scene.analysis != m_wanted)
        lookUp();
}

void Timings::lookUp()
{
    if (m_session.result() == nullptr) {
        show({});
        return;
    }
    const Scene& scene = m_session.result()->scene;
    m_wanted = scene.analysis;
    const auto promise = std::make_shared<std::promise<Requests>>();
    const std::shared_future<Requests> found = promise->get_future();
    m_job.start([this, promise, found, kernel = scene.kernel, analysis = scene.analysis](const Job::Context& context) {
        auto samples = measuring::sampleAccesses(*kernel, analysis->accesses, context.stop);
        promise->set_value({analysis, std::move(samples).value_or(std::vector<measuring::Sample>()),
                            measuring::fingerprintOf(*kernel)});
        context.post([this, found] {
            if (m_analysis != found.get().analysis)
                show(found.get());
        });
    });
    show(found.wait_for(kPatience) == std::future_status::ready ? found.get() : Requests());
}

void Timings::show(const Requests& requests)
{
    m_analysis = requests.analysis;
    m_readings.clear();
    for (const measuring::Sample& sample : requests.samples)
        m_readings.push_back(of(sample, *m_analysis));
    m_kernelTime = ofFingerprint(requests.fingerprint);
    m_session.setOverlay(this);
    emit changed();
}

} // namespace warplens::ui
