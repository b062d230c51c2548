#include "app/window/fixes/SweepPanel.h"

#include "app/window/fixes/SideWork.h"
#include "app/window/measure/CostChart.h"
#include "app/window/measure/Measuring.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"
#include "core/source/Numbers.h"

#include <QComboBox>
#include <QWheelEvent>

namespace warplens::ui {
namespace {

constexpr std::uint64_t kMostSteps = 64;
constexpr std::int64_t kReachWithoutRange = 16;
constexpr int kChoiceWidth = 140;

/// The wheel scrolls the column that it stands in.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// The whole numbers that are set or assumed.
std::vector<Parameter> sweepable(const Kernel& kernel)
{
    std::vector<Parameter> parameters;
    std::ranges::copy_if(kernel.settings.parameters, std::back_inserter(parameters),
                         [](const Parameter& parameter) { return parameter.integer.has_value(); });
    for (const Assumption& assumption : kernel.program.assumptions) {
        if (const auto value = parseWholeNumber(assumption.value); value && assumption.kind == Assumption::Kind::Value)
            parameters.push_back({.name = assumption.name, .integer = value});
    }
    return parameters;
}

/// The kernel's own place on the axis, or -1.
int placeOn(const SweepAxis& axis, const Kernel& kernel)
{
    const std::vector<Parameter> parameters = sweepable(kernel);
    const auto parameter = std::ranges::find(parameters, axis.name, &Parameter::name);
    const auto place = std::ranges::find_if(axis.values, [&](const SweepValue& value) {
        return value.block ? value.block == kernel.launch.block
                           : parameter != parameters.end() && parameter->integer == value.number;
    });
    return place == axis.values.end() ? -1 : static_cast<int>(place - axis.values.begin());
}

QString describePoint(const Sweep& sweep, std::size_t index, Space space, const Gpu& gpu)
{
    const SweepPoint& point = sweep.points[index];
    QStringList lines{qt(sweep.axis.name + " = " + sweep.axis.values[index].label())};
    if (point.refusal)
        return (lines << qt(point.refusal->message)).join('\n');
    lines << SweepPanel::tr("%1 in %2")
                 .arg(qt(countedTransactions(point.total(space).transactions, gpu, space)),
                      qt(counted(point.total(space).requests, "request")));
    if (point.occupancy)
        lines << SweepPanel::tr("occupancy %1").arg(qt(describe(*point.occupancy)));
    if (!point.errors.empty())
        lines << qt(point.errors.front().message);
    return lines.join('\n');
}

QString qualifierOf(const Sweep& sweep)
{
    const auto isProvisional = [](const SweepPoint& point) {
        return point.status != Status::Exact && point.status != Status::Estimated;
    };
    return (std::ranges::any_of(sweep.points, &SweepPoint::isEstimate) ? SweepPanel::tr(", estimated") : QString()) +
           (std::ranges::any_of(sweep.points, isProvisional) ? SweepPanel::tr(", provisional") : QString());
}

} // namespace

SweepPanel::SweepPanel(Session& session, Measuring& measuring)
    : Section(tr("Sweep")),
      m_session(session),
      m_measuring(measuring),
      m_choice(new SteadyComboBox),
      m_measure(linkButton(tr("Measure"), [this] { measure(); })),
      m_caption(mutedLabel())
{
    setName(m_choice, tr("What to sweep"));
    m_choice->setPlaceholderText(tr("Choose…"));
    m_choice->setFixedWidth(kChoiceWidth);
    m_measure->setToolTip(tr("Time every value on the GPU"));
    m_measure->hide();
    m_caption->setFont(textFont(kSmallPixels));
    m_caption->setWordWrap(true);
    m_caption->hide();
    addHeadingWidget(m_choice);
    QHBoxLayout* footing = row({m_measure}, 0);
    footing->insertWidget(0, m_caption, 1);
    body().addLayout(footing);

    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, &SweepPanel::start);
    connect(m_choice, &QComboBox::activated, this, &SweepPanel::follow);
    connect(&session, &Session::resultChanged, this, &SweepPanel::follow);
    connect(&measuring.timings(), &Timings::changed, this, &SweepPanel::follow);
    connect(&measuring, &Measuring::finished, this, &SweepPanel::showOutcome);
    connect(&measuring, &Measuring::changed, this, [this] { m_measure->setEnabled(!m_measuring.isRunning()); });
}

void SweepPanel::offerChoices()
{
    m_choice->setFocus();
    m_choice->showPopup();
}

bool SweepPanel::choose(const QString& name)
{
    m_choice->setCurrentIndex(name == "block" ? m_choice->count() - 1 : m_choice->findText(name));
    follow();
    return m_choice->currentIndex() >= 0;
}

CostChart* SweepPanel::currentChart() const
{
    return m_chart != nullptr && m_chart->isVisible() && m_chart->isEnabled() ? m_chart : nullptr;
}

QString SweepPanel::caption() const
{
    return m_caption->text();
}

void SweepPanel::follow()
{
    if (m_session.result() != nullptr && !m_session.isCurrent())
        return;
    listChoices();
    std::optional<Subject> subject;
    if (std::optional<SweepAxis> axis = chosenAxis()) {
        const std::string& text = m_session.document().text();
        subject = {applyEdits(text, axis->editsFor(text, 0)), std::move(*axis), !m_measuring.timings().isEmpty()};
        subject->knowsRegisters = m_session.result()->kernel().registers.has_value() ||
                                  (m_subject && m_subject->text == subject->text && m_subject->knowsRegisters);
    }
    const Scene* scene = m_session.result() != nullptr ? &m_session.result()->scene : nullptr;
    const Space space = scene != nullptr && scene->hasAccess() ? scene->access().space : Space::Shared;
    if (subject != m_subject) {
        m_subject = std::move(subject);
        m_job.cancel();
        m_delay.start(m_subject ? kSideWorkDelay : std::chrono::milliseconds(0));
        if (m_chart != nullptr)
            m_chart->setEnabled(false);
    }
    if (std::exchange(m_space, space) != space)
        showOutcome();
    markCurrent();
}

void SweepPanel::listChoices()
{
    QStringList names;
    QString usual;
    if (const Result* result = m_session.result().get()) {
        for (const Parameter& parameter : sweepable(result->kernel())) {
            names << qt(parameter.name);
            // As compiled, each value may take the compiler a while, so the user has to ask.
            if (usual.isEmpty() && parameter.range && result->kernel().mode == Mode::Written)
                usual = names.back();
        }
        names << tr("block shape");
    }
    if (std::exchange(m_names, names) == names)
        return;
    const QString chosen = m_choice->currentText();
    m_choice->clear();
    m_choice->addItems(names);
    m_choice->setCurrentIndex(static_cast<int>(names.indexOf(names.contains(chosen) ? chosen : usual)));
}

std::optional<SweepAxis> SweepPanel::chosenAxis() const
{
    if (m_choice->currentIndex() < 0)
        return std::nullopt;
    const Kernel& kernel = m_session.result()->kernel();
    const std::vector<Parameter> parameters = sweepable(kernel);
    if (m_choice->currentIndex() >= std::ssize(parameters))
        return blockAxis(kernel.launch);
    const Parameter& parameter = parameters[m_choice->currentIndex()];
    if (!parameter.range && m_subject && m_subject->axis.name == parameter.name &&
        placeOn(m_subject->axis, kernel) >= 0)
        return m_subject->axis;
    const std::int64_t value = std::clamp(*parameter.integer, INT64_MIN / 2, INT64_MAX / 2);
    const std::int64_t low =
        value < 0 ? value - kReachWithoutRange : std::max<std::int64_t>(value - kReachWithoutRange, 0);
    const Parameter::Range range = parameter.range.value_or(Parameter::Range{low, low + 2 * kReachWithoutRange});
    const std::uint64_t length = static_cast<std::uint64_t>(range.high) - static_cast<std::uint64_t>(range.low);
    // An odd step meets every remainder, where an even one would show only the values that conflict.
    const std::uint64_t step = length <= kMostSteps ? 1 : (length / kMostSteps + 1) | 1;
    Expected<SweepAxis> axis = parameterAxis(parameter.name, range, static_cast<std::int64_t>(step));
    return axis ? std::optional(std::move(*axis)) : std::nullopt;
}

void SweepPanel::start()
{
    if (!m_subject) {
        m_outcome = nullptr;
        showOutcome();
        return;
    }
    Source source = m_session.document().source();
    source.text = m_subject->text;
    m_job.run(
        [source, subject = *m_subject, loader = m_session.loader()](const std::stop_token& stop) {
            std::vector<Variant> variants(subject.axis.values.size());
            const auto keep = [&](std::size_t point, const Kernel& kernel, const Analysis& analysis) {
                if (subject.looksUpTimings)
                    variants[point] = Variant(kernel, analysis, stop);
            };
            return sweep(source, subject.axis, loader, quickOptions(stop), keep).transform([&](Sweep swept) {
                return std::make_shared<const Outcome>(Outcome{std::move(swept), std::move(variants)});
            });
        },
        [this](const Expected<std::shared_ptr<const Outcome>>& outcome) {
            m_outcome = outcome.value_or(nullptr);
            showOutcome();
            if (m_chart != nullptr)
                m_chart->setEnabled(true);
            if (!outcome) {
                m_caption->setText(capitalised(qt(outcome.error().message)));
                m_caption->show();
            }
        });
}

void SweepPanel::showOutcome()
{
    const bool hasChart = m_outcome != nullptr && m_session.result() != nullptr;
    if (hasChart && m_chart == nullptr) {
        body().insertWidget(0, m_chart = new CostChart);
        connect(m_chart, &CostChart::chosen, this, &SweepPanel::take);
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{m_chart, m_measure, m_caption}) {
        if (widget != nullptr)
            widget->setVisible(hasChart);
    }
    if (!hasChart)
        return;
    const Sweep& sweep = m_outcome->sweep;
    const Gpu& gpu = *m_session.result()->kernel().launch.gpu;
    std::vector<CostChart::Column> columns;
    QString dots;
    for (std::size_t index = 0; index < sweep.points.size(); ++index) {
        const SweepPoint& point = sweep.points[index];
        CostChart::Column& column = columns.emplace_back(CostChart::Column{
            qt(sweep.axis.values[index].label()).remove(' '), describePoint(sweep, index, m_space, gpu),
            point.perRequest(m_space), point.total(m_space).severity, !point.errors.empty()});
        if (const auto timed = m_outcome->variants[index].meanCost(m_measuring.timings(), m_space)) {
            column.measured = timed->value;
            column.toolTip += "\n" + tr("%1: %2 a request").arg(timed->source, costText(timed->value, m_space));
            dots =
                tr("\nDots: %1 a request. %2").arg(m_space == Space::Global ? tr("ps") : tr("cycles"), timed->source);
        }
    }
    m_chart->setColumns(std::move(columns), m_space != Space::Global);
    m_caption->setText(tr("Predicted %1 a request%2%3")
                           .arg(qt(countedTransactions(2, gpu, m_space)).section(' ', 1), qualifierOf(sweep), dots));
    markCurrent();
}

void SweepPanel::markCurrent()
{
    if (m_chart != nullptr && m_outcome != nullptr && m_session.result() != nullptr)
        m_chart->setCurrent(placeOn(m_outcome->sweep.axis, m_session.result()->kernel()));
}

void SweepPanel::take(int point)
{
    Document& document = m_session.document();
    if (!m_outcome->sweep.points[point].refusal)
        document.replaceText(applyEdits(document.text(), m_outcome->sweep.axis.editsFor(document.text(), point)));
}

void SweepPanel::measure()
{
    std::vector<Source> sources;
    for (std::size_t point = 0; point < m_outcome->sweep.points.size(); ++point) {
        if (const SweepPoint& each = m_outcome->sweep.points[point]; !each.refusal && each.errors.empty())
            sources.push_back(m_outcome->sweep.axis.sourceAt(m_session.document().source(), point));
    }
    if (sources.empty())
        sources.push_back(m_session.document().source());
    m_measuring.measure(std::move(sources), {.runsKernel = false});
}

} // namespace warplens::ui
