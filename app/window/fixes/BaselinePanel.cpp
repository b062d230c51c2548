#include "app/window/fixes/BaselinePanel.h"

#include "app/window/fixes/SideWork.h"
#include "app/window/measure/Measuring.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"
#include "core/fixes/Review.h"
#include "gpu/measurement/Captions.h"

#include <QEvent>
#include <QGridLayout>

namespace warplens::ui {
namespace {

const QString kAbsent = "–";

/// Figures that are not exact get a sign.
QString countText(const Analysis& analysis, std::int64_t count)
{
    return (fixes::caveatOf(analysis).empty() ? "" : "≈") + qt(grouped(count));
}

QString occupancyText(const Analysis& analysis)
{
    return analysis.occupancy ? QString("%1%").arg(100 * analysis.occupancy->fraction(), 0, 'f', 0) : kAbsent;
}

} // namespace

BaselinePanel::BaselinePanel(Session& session, Measuring& measuring)
    : Section(tr("Baseline")),
      m_session(session),
      m_measuring(measuring),
      m_content(new QWidget),
      m_table(new QGridLayout),
      m_unpin(linkButton(tr("Unpin"), [this] { unpin(); })),
      m_peek(linkButton(tr("Go back"), [this] { m_session.document().replaceText(m_source->text); }))
{
    QPushButton* pinButton = linkButton(tr("Pin"), [this] { pin(); });
    pinButton->setToolTip(tr("Keep the figures of this text, to compare with later ones"));
    addHeadingWidget(m_unpin);
    addHeadingWidget(pinButton);
    m_peek->setToolTip(tr("Point here to see the pinned text in the grids; click to go back to it"));
    m_peek->installEventFilter(this);
    QPushButton* measure =
        linkButton(tr("Measure both"), [this] { m_measuring.measure({*m_source, m_session.document().source()}); });
    m_table->setVerticalSpacing(2);
    m_table->setHorizontalSpacing(12);
    m_table->setColumnStretch(0, 1);
    QVBoxLayout* content = column({}, 2);
    content->addLayout(m_table);
    content->addLayout(row({m_peek, nullptr, measure}));
    m_content->setLayout(content);
    body().addWidget(m_content);
    unpin();

    m_delay.setSingleShot(true);
    connect(&m_delay, &QTimer::timeout, this, [this] { analyse(m_nowJob, m_now); });
    connect(&session, &Session::resultChanged, this, &BaselinePanel::follow);
    connect(&session.document(), &Document::replaced, this, &BaselinePanel::unpin);
    connect(&session.document(), &Document::textChanged, this, [this] { m_content->setEnabled(false); });
    connect(&measuring.timings(), &Timings::changed, this, &BaselinePanel::showRows);
    connect(&measuring, &Measuring::changed, this, [this, measure] { measure->setEnabled(!m_measuring.isRunning()); });
}

void BaselinePanel::pin()
{
    if (!m_session.isCurrent())
        return;
    m_source = m_session.document().source();
    analyse(m_pinnedJob, m_pinned);
    follow();
}

void BaselinePanel::unpin()
{
    m_delay.stop();
    m_pinnedJob.cancel();
    m_nowJob.cancel();
    m_source.reset();
    m_pinned.reset();
    m_now.reset();
    showRows();
}

void BaselinePanel::follow()
{
    if (isPinned() && m_session.isCurrent() && (!m_now || m_now->kernel != m_session.result()->scene.kernel))
        m_delay.start(kSideWorkDelay);
}

void BaselinePanel::analyse(Job& job, std::optional<Side>& side)
{
    job.run(
        [kernel = m_session.result()->scene.kernel](const std::stop_token& stop) -> std::optional<Side> {
            Expected<Analysis> analysis = analyze(*kernel, quickOptions(stop));
            return analysis ? std::optional(Side{kernel, Variant(*kernel, std::move(*analysis), stop)}) : std::nullopt;
        },
        [this, &side](const std::optional<Side>& done) {
            side = done;
            showRows();
        });
}

std::vector<BaselinePanel::Row> BaselinePanel::predictedRows() const
{
    const Analysis& pinned = m_pinned->variant.analysis();
    const Analysis& now = m_now->variant.analysis();
    std::vector<Row> rows{{tr("Predicted"), tr("pinned"), tr("now"), true}};
    const auto add = [&](const QString& name, Space space, std::int64_t Counts::* count) {
        if (pinned.total(space).requests + now.total(space).requests > 0)
            rows.push_back(
                {name, countText(pinned, pinned.total(space).*count), countText(now, now.total(space).*count)});
    };
    const std::string_view unit = transactionName(*m_now->kernel->launch.gpu, Space::Global);
    const bool isOneUnit = unit == transactionName(*m_pinned->kernel->launch.gpu, Space::Global);
    add(tr("wavefronts"), Space::Shared, &Counts::transactions);
    add(tr("conflicts"), Space::Shared, &Counts::conflicts);
    add(isOneUnit ? qt(unit) + "s" : tr("bytes moved"), Space::Global,
        isOneUnit ? &Counts::transactions : &Counts::bytesMoved);
    add(tr("passes"), Space::Constant, &Counts::transactions);
    if (pinned.sharedBytes + now.sharedBytes > 0)
        rows.push_back({tr("shared size"), qt(byteSize(pinned.sharedBytes)), qt(byteSize(now.sharedBytes))});
    if (occupancyText(pinned) != occupancyText(now))
        rows.push_back({tr("occupancy"), occupancyText(pinned), occupancyText(now)});
    return rows;
}

/// Only the times of the whole kernel, on one GPU, give a speed-up.
std::vector<BaselinePanel::Row> BaselinePanel::measuredRows() const
{
    using Figure = std::optional<Variant::Timed>;
    const Timings& timings = m_measuring.timings();
    std::vector<Row> rows;
    const auto add = [&](const QString& name, const Figure& pinned, const Figure& now, auto format) {
        if (!pinned && !now)
            return false;
        const QString& source = now ? now->source : pinned->source;
        if (rows.empty())
            rows.push_back({source, {}, {}, true});
        const auto text = [&](const Figure& figure) {
            return figure && figure->source == rows.front().name ? format(figure->value) : kAbsent;
        };
        rows.push_back({name, text(pinned), text(now)});
        return rows.back().pinned != kAbsent && rows.back().now != kAbsent;
    };
    for (const Space space : {Space::Shared, Space::Global}) {
        add(qt(nameOf(space)), m_pinned->variant.meanCost(timings, space), m_now->variant.meanCost(timings, space),
            [space](double cost) { return costText(cost, space); });
    }
    const Figure before = m_pinned->variant.kernelTime(timings);
    const Figure after = m_now->variant.kernelTime(timings);
    if (add(tr("kernel"), before, after, [](double time) { return qt(measuring::durationText(time)); }) &&
        after->value > 0)
        rows.push_back({tr("speed-up"), {}, QString("%1×").arg(before->value / after->value, 0, 'f', 2)});
    return rows;
}

void BaselinePanel::showRows()
{
    std::vector<Row> rows;
    if (m_pinned && m_now) {
        rows = predictedRows();
        std::ranges::move(measuredRows(), std::back_inserter(rows));
    }
    m_content->setVisible(!rows.empty());
    m_content->setEnabled(m_now && m_now->kernel->source.text == m_session.document().text());
    m_unpin->setVisible(isPinned());
    if (std::exchange(m_rows, rows) == rows)
        return;
    clearLayout(*m_table);
    for (int line = 0; const Row& each : m_rows) {
        for (int place = 0; const QString& text : {each.name, each.pinned, each.now}) {
            QLabel* label = each.isHeading ? mutedLabel(text) : plainLabel(text);
            label->setFont(textFont(kSmallPixels));
            label->setAlignment(place == 0 ? Qt::AlignLeft : Qt::AlignRight);
            label->setMinimumWidth(place == 0 ? 1 : 0);
            const bool isAlone = place == 0 && each.now.isEmpty();
            label->setWordWrap(isAlone);
            m_table->addWidget(label, line, place++, 1, isAlone ? 3 : 1);
        }
        ++line;
    }
}

bool BaselinePanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Enter && isPinned())
        m_session.preview(m_source->text);
    else if (event->type() == QEvent::Leave)
        m_session.endPreview();
    return false;
}

} // namespace warplens::ui
