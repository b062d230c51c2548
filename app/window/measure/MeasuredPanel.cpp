#include "app/window/measure/MeasuredPanel.h"

#include "app/window/measure/ReadingChart.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "gpu/measurement/Captions.h"

namespace warplens::ui {
namespace {

/// Qt Charts takes milliseconds to redraw, which must not come between a slider and the grids.
constexpr int kDelayMilliseconds = 40;
constexpr std::size_t kMostColumns = 6;

QLabel* paragraph(const QString& name, QLabel* label)
{
    setName(label, name);
    label->setWordWrap(true);
    label->setFont(textFont(kSmallPixels));
    return label;
}

void showText(QLabel* label, const QString& text)
{
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

ReadingChart::Column columnOf(const Result& result, int access, const measuring::Reading& reading)
{
    const Access& row = result.analysis().accesses[access];
    const Site& site = row.site(result.kernel().program);
    const char* verb = isLoad(site.operation) ? "ld" : isAtomic(site.operation) ? "at" : "st";
    ReadingChart::Column column{CostChart::Column::of(reading, row.counts.severity), access};
    column.label = QString("%1 %2").arg(verb).arg(site.span.line);
    column.toolTip =
        QString("Line %1: %2 %3\n%4")
            .arg(QString::number(site.span.line), qt(nameOf(site.operation)), qt(site.text), qt(describe(reading)));
    return column;
}

/// Those that disagree and the costliest, in the order of the text.
std::vector<ReadingChart::Column> mostTelling(std::vector<ReadingChart::Column> columns)
{
    using Column = ReadingChart::Column;
    std::ranges::stable_sort(columns, std::greater(),
                             [](const Column& column) { return std::pair(column.disagrees, column.predicted); });
    columns.resize(std::min(columns.size(), kMostColumns));
    std::ranges::sort(columns, {}, &Column::access);
    return columns;
}

} // namespace

MeasuredPanel::MeasuredPanel(Session& session, Measuring& measuring, QWidget* parent)
    : Section("Timings", parent),
      m_session(session),
      m_measuring(measuring),
      m_source(paragraph("Timed on", mutedLabel())),
      m_otherModel(paragraph("Other GPU", plainLabel())),
      m_kernel(paragraph("Whole kernel", plainLabel())),
      m_selection(paragraph("Selected timing", plainLabel())),
      m_chooseModel(linkButton("Choose the GPU that was timed",
                               [this] { m_session.document().setSetting("gpu", m_timedModel->id); })),
      m_measureRequest(
          linkButton("Measure the selected request", [&measuring] { measuring.measureSelectedRequest(); })),
      m_cycles(new ReadingChart("On chip: cycles a request")),
      m_slowdowns(new ReadingChart("Global: sectors and time, × coalesced"))
{
    for (QWidget* part : std::initializer_list<QWidget*>{m_source, m_otherModel, m_chooseModel, m_selection,
                                                         m_measureRequest, m_cycles, m_slowdowns, m_kernel})
        body().addWidget(part);
    body().setSpacing(7);
    setHint("▮ predicted  ● measured");
    hide();

    m_delay.setSingleShot(true);
    m_delay.setInterval(kDelayMilliseconds);
    const auto refreshSoon = [this] {
        if (!m_delay.isActive() && !(isHidden() && m_measuring.timings().isEmpty()))
            m_delay.start();
    };
    connect(&m_delay, &QTimer::timeout, this, &MeasuredPanel::refresh);
    connect(&measuring.timings(), &Timings::changed, this, refreshSoon);
    connect(&measuring, &Measuring::changed, this, refreshSoon);
    connect(&session, &Session::resultChanged, this, refreshSoon);
    for (const ReadingChart* chart : {m_cycles, m_slowdowns})
        connect(chart, &ReadingChart::accessChosen, this, &MeasuredPanel::select);
}

bool MeasuredPanel::isCurrent() const
{
    return !m_delay.isActive() && !m_measuring.timings().isLookingUp();
}

/// For a moment after an edit, the charts still number the accesses of the text before.
void MeasuredPanel::select(int access)
{
    if (m_session.result() != nullptr && m_session.result()->scene.kernel == m_charted)
        m_session.selectAccess(access);
}

void MeasuredPanel::refresh()
{
    const Result* result = m_session.result().get();
    setVisible(result != nullptr && !m_measuring.timings().isEmpty());
    if (isHidden())
        return;
    setEnabled(!m_session.error());
    showCharts(*result);
    showSelection(*result);
    showSource(*result);
}

void MeasuredPanel::showCharts(const Result& result)
{
    std::vector<ReadingChart::Column> onChip;
    std::vector<ReadingChart::Column> global;
    for (int access = 0; access < std::ssize(result.analysis().accesses); ++access) {
        if (const auto reading = m_measuring.timings().ofAccess(access))
            (reading->figure.space == Space::Global ? global : onChip)
                .push_back(columnOf(result, access, reading->figure));
    }
    m_cycles->setColumns(mostTelling(std::move(onChip)), result.scene.accessIndex);
    m_slowdowns->setColumns(mostTelling(std::move(global)), result.scene.accessIndex);
    m_charted = result.scene.kernel;
}

void MeasuredPanel::showSelection(const Result& result)
{
    const Scene& scene = result.scene;
    const auto ofAccess = m_measuring.timings().ofAccess(scene.accessIndex);
    const auto ofRequest = m_measuring.timings().ofRequest(scene);
    QString text;
    if (ofAccess) {
        text = QString("%1: %2 From %3.")
                   .arg(qt(scene.site().text), qt(describe(ofAccess->figure)),
                        qt(describeCoverage(ofAccess->figure, scene.access())));
    } else if (ofRequest) {
        text = "This request: " + qt(describe(ofRequest->figure));
    }
    showText(m_selection, text);
    m_measureRequest->setVisible(!ofRequest && scene.hasAccess() && scene.step().request.active != 0);
}

void MeasuredPanel::showSource(const Result& result)
{
    const Timings& timings = m_measuring.timings();
    QStringList sources;
    measuring::Device device = timings.newestDevice();
    const auto note = [&](const auto& timing) {
        if (!timing)
            return;
        sources << timing->source();
        device = timing->device;
    };
    for (int access = 0; access < std::ssize(result.analysis().accesses); ++access)
        note(timings.ofAccess(access));
    note(timings.ofRequest(result.scene));
    note(timings.ofKernel());
    sources.removeDuplicates();
    showText(m_source, !sources.isEmpty()      ? sources.join('\n')
                       : timings.isLookingUp() ? "…"
                                               : "These requests have not been timed.");
    showOtherModel(device, *result.kernel().launch.gpu);

    const QString& whyNot = m_measuring.kernelNote();
    showText(m_kernel, timings.ofKernel()  ? QString("Whole kernel: %1.").arg(qt(describe(timings.ofKernel()->figure)))
                       : !whyNot.isEmpty() ? "The whole kernel was not timed: " + whyNot
                                           : QString());
}

/// Also where no figure shows, as when the chosen GPU's waves of 64 lanes are other requests than those timed.
void MeasuredPanel::showOtherModel(const measuring::Device& device, const Gpu& chosen)
{
    m_timedModel = &device.model();
    showText(m_otherModel, qt(describeOtherModel(device, chosen)));
    m_chooseModel->setVisible(m_timedModel != &chosen);
}

} // namespace warplens::ui
