#include "app/window/panels/Stepper.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Services.h"
#include "app/window/widgets/Controls.h"
#include "app/window/widgets/NumberBox.h"

namespace warplens::ui {
namespace {

QString blockText(Dim3 grid, qint64 flat)
{
    QStringList indices;
    for (int axis = 0; axis < grid.rank(); ++axis)
        indices.append(QString::number(grid.indexAt(flat)[axis]));
    return "Block " + indices.join(", ");
}

qint64 blockNumber(Dim3 grid, const QList<qint64>& indices)
{
    Dim3 block;
    for (int axis = 0; axis < 3; ++axis)
        block[axis] = std::clamp<std::int64_t>(indices.value(axis), 0, grid[axis] - 1);
    return grid.flatten(block);
}

} // namespace

Stepper::Stepper(Session& session, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_block(new NumberBox("Shown block")),
      m_warp(new NumberBox("Shown warp")),
      m_step(new NumberBox("Shown step")),
      m_loops(mutedLabel()),
      m_play(pushButton("Play", [this] { togglePlay(); }))
{
    QPushButton* back = pushButton("◀", [this] { step(false); });
    QPushButton* forward = pushButton("▶", [this] { step(true); });
    for (const auto& [button, name] : {std::pair(back, "Previous request"), std::pair(forward, "Next request")}) {
        setName(button, name);
        button->setToolTip(name);
        button->setAutoRepeat(true);
        button->setFont(textFont(10));
    }
    m_play->setFixedWidth(56);
    m_play->setToolTip("Serve the request one wavefront or transaction at a time");
    m_loops->setObjectName("Loop values");
    m_loops->setFont(codeFont());
    m_loops->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_loops->setIndent(6);
    QHBoxLayout* controls = row(
        {m_block, m_warp, m_step, back, forward, m_play, pushButton("Go to worst", [this] { goToWorst(); }), m_loops},
        5);
    controls->setStretchFactor(m_loops, 1);
    setLayout(controls);

    const auto moveWith = [this](NumberBox* box, auto change) {
        connect(box, &NumberBox::edited, this, [this, change](qint64 value) {
            if (scene() == nullptr)
                return;
            Moment at = moment();
            change(at, value);
            m_session.selection().goTo(at);
        });
    };
    moveWith(m_block, [this](Moment& at, qint64 value) { at.block = scene()->kernel->launch.grid.indexAt(value); });
    moveWith(m_warp, [](Moment& at, qint64 value) { at.warp = static_cast<int>(value); });
    moveWith(m_step, [](Moment& at, qint64 value) { at.step = value - 1; });
    connect(&m_beat, &QTimer::timeout, this, &Stepper::serveNext);
    connect(&session.selection(), &Selection::markChanged, this, [this] {
        if (!m_session.selection().served())
            m_beat.stop();
        m_play->setText(m_beat.isActive() ? "Stop" : "Play");
    });
    connect(&session, &Session::resultChanged, this, &Stepper::showResult);
    showResult();
}

void Stepper::step(bool isForward)
{
    if (scene() == nullptr)
        return;
    const Dim3 grid = scene()->kernel->launch.grid;
    const std::vector<WarpStep>& warps = scene()->inspection->warps;
    const int direction = isForward ? 1 : -1;
    Moment at = moment();
    at.step += direction;
    while (at.step < 0 || (at.step >= warps[at.warp].steps && !scene()->inspection->isCutShort)) {
        at.warp += direction;
        const bool leavesBlock = at.warp < 0 || at.warp >= std::ssize(warps);
        if (leavesBlock) {
            at.block = grid.indexAt((grid.flatten(at.block) + direction + grid.count()) % grid.count());
            const auto last =
                std::find_if(warps.rbegin(), warps.rend() - 1, [](const WarpStep& warp) { return warp.steps > 0; });
            at.warp = isForward ? 0 : static_cast<int>(warps.rend() - last) - 1;
        }
        at.step = isForward ? 0 : std::max<std::int64_t>(0, warps[at.warp].steps - 1);
        if (leavesBlock)
            break;
    }
    m_session.selection().goTo(at);
}

void Stepper::stepWarp(int warps)
{
    if (scene() != nullptr)
        m_warp->stepBy(warps);
}

void Stepper::togglePlay()
{
    if (m_beat.isActive() || scene() == nullptr) {
        m_session.selection().setServed({});
        return;
    }
    const auto services = std::ssize(servicesOf(scene()->step().schedule));
    m_beat.start(static_cast<int>(std::clamp<std::int64_t>(4000 / (services + 1), 150, 600)));
    m_session.selection().setServed(0);
}

void Stepper::goToWorst()
{
    m_session.selection().goTo({});
}

Moment Stepper::moment() const
{
    Moment at = m_session.selection().focus().moment.value_or(scene()->inspection->at);
    at.warp = std::min(at.warp, scene()->kernel->launch.warps() - 1);
    return at;
}

void Stepper::showResult()
{
    setEnabled(scene() != nullptr);
    const Launch launch = scene() != nullptr ? scene()->kernel->launch : Launch();
    const Moment at = scene() != nullptr ? scene()->inspection->at : Moment();
    const qint64 steps = scene() != nullptr ? scene()->step().steps : 0;

    m_block->setWording(std::bind_front(blockText, launch.grid), std::bind_front(blockNumber, launch.grid));
    m_block->setRoomFor(blockText(launch.grid, launch.grid.count() - 1));
    m_block->showValue(launch.grid.flatten(at.block), 0, launch.grid.count() - 1);
    m_warp->setWording([warps = launch.warps()](qint64 warp) { return QString("Warp %1 of %2").arg(warp).arg(warps); });
    m_warp->showValue(at.warp, 0, launch.warps() - 1);
    m_step->setWording([count = steps > 0 ? qt(scene()->stepCount()) : QString()](qint64 step) {
        return count.isEmpty() ? QString("No step") : QString("Step %1 of %2").arg(step).arg(count);
    });
    m_step->showValue(at.step + 1, 1, steps);

    QStringList loops;
    if (scene() != nullptr) {
        for (const auto& [name, value] : scene()->step().loopValues)
            loops.append(qt(name) + " = " + qt(value));
    }
    m_loops->setText(loops.join(", "));
    m_loops->setToolTip(plainToolTip(loops.join('\n')));
}

void Stepper::serveNext()
{
    const int served = m_session.selection().served().value_or(0);
    const bool hasMore = scene() != nullptr && served < std::ssize(servicesOf(scene()->step().schedule));
    m_session.selection().setServed(hasMore ? std::optional(served + 1) : std::nullopt);
}

} // namespace warplens::ui
