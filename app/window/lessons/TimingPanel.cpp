#include "app/window/lessons/TimingPanel.h"

#include "app/window/measure/CostChart.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "gpu/measurement/Captions.h"

namespace warplens::ui {
namespace {

/// Elsewhere the chart would give answers away.
bool wantsChart(const LessonRun& run)
{
    const auto isRecorded = [](const lessons::Claim& claim) { return claim.figure.name.starts_with("recorded "); };
    return !run.file().timings.empty() && std::ranges::any_of(run.step().claims, isRecorded) &&
           (run.work().isDone || !run.step().goal);
}

} // namespace

struct TimingPanel::Point {
    float severity = 1;
    std::optional<measuring::Reading> reading;
};

TimingPanel::TimingPanel(LessonRun& run) : Section("Recorded times"), m_run(run), m_caption(mutedLabel())
{
    m_caption->setObjectName("Recording");
    m_caption->setFont(textFont(kSmallPixels));
    m_caption->setWordWrap(true);
    body().addWidget(m_caption);
    hide();
    connect(&run.session(), &Session::resultChanged, this, &TimingPanel::follow);
    connect(&run, &LessonRun::changed, this, &TimingPanel::follow);
}

void TimingPanel::follow()
{
    const Session& session = m_run.session();
    if (!session.isCurrent())
        return;
    const Scene& scene = session.result()->scene;
    const std::vector<Parameter>& sliders = session.settings().parameters;
    const bool isCharted = wantsChart(m_run) && scene.hasAccess() && !sliders.empty() && sliders.front().range;
    const Expected<SweepAxis> axis =
        isCharted ? parameterAxis(sliders.front().name, *sliders.front().range) : cancelled();
    if (!axis) {
        m_job.cancel();
        m_subject = {};
        return hide();
    }
    const Source& source = scene.kernel->source;
    const std::pair subject(applyEdits(source.text, axis->editsFor(source.text, 0)), scene.accessIndex);
    if (std::exchange(m_subject, subject) == subject)
        return markCurrent();

    m_job.run(
        [source, axis = *axis, access = scene.accessIndex, load = session.loader(),
         recording = m_run.file().timings.front()](const std::stop_token& stop) {
            std::vector<Point> points(axis.values.size());
            const auto visit = [&](std::size_t point, const Kernel& kernel, const Analysis& analysis) {
                const auto samples = measuring::sampleAccesses(kernel, analysis.accesses, stop);
                if (samples && access < std::ssize(*samples))
                    points[point] = {analysis.accesses[access].counts.severity,
                                     readingOf(recording, (*samples)[access], measuring::footprintOf(analysis))};
            };
            return sweep(source, axis, load, {.checksMemory = false, .stop = stop}, visit) ? points
                                                                                           : std::vector<Point>();
        },
        [this, axis = *axis, space = scene.access().space](const std::vector<Point>& points) {
            m_axis = axis;
            showPoints(points, space);
        });
}

void TimingPanel::showPoints(const std::vector<Point>& points, Space space)
{
    const bool isCovered =
        !points.empty() && std::ranges::all_of(points, [](const Point& point) { return point.reading.has_value(); });
    setVisible(isCovered);
    if (!isCovered)
        return;
    if (m_chart == nullptr) {
        body().insertWidget(0, m_chart = new CostChart);
        connect(m_chart, &CostChart::chosen, this, [this](int point) {
            Document& document = m_run.session().document();
            document.replaceText(applyEdits(document.text(), m_axis.editsFor(document.text(), point)));
        });
    }
    const bool isGlobal = space == Space::Global;
    std::vector<CostChart::Column> columns;
    for (const auto& [severity, reading] : points) {
        const std::string label = m_axis.values[columns.size()].label();
        CostChart::Column& column = columns.emplace_back(CostChart::Column::of(*reading, severity));
        column.label = qt(label);
        column.toolTip = qt(m_axis.name + " = " + label + ", recorded: " + describe(*reading));
    }
    m_chart->setColumns(std::move(columns));
    const measuring::Recording& recording = m_run.file().timings.front();
    setHint("for each " + qt(m_axis.name));
    m_caption->setText(
        QString(isGlobal ? "As multiples of a coalesced access. Bars: predicted sectors. Dots: time recorded on %1, %2."
                         : "Cycles for a request. Bars: predicted. Dots: recorded on %1, %2.")
            .arg(qt(recording.device.name), qt(recording.date)));
    markCurrent();
}

void TimingPanel::markCurrent()
{
    const Parameter* slider = lessons::findSlider(m_run.session().settings(), m_axis.name);
    if (m_chart != nullptr && slider != nullptr)
        m_chart->setCurrent(static_cast<int>(*slider->integer - m_axis.values.front().number));
}

} // namespace warplens::ui
