#include "app/window/model/Selection.h"

namespace warplens::ui {

ThreadSet markedThreads(const Scene& scene, const Mark& mark)
{
    ThreadSet threads = mark.threads;
    if (!scene.hasAccess() || (!mark.bank && !mark.bytes))
        return threads;
    if (mark.bytes) {
        scene.forEachThread([&](int thread, const WarpStep& step, int lane) {
            if (mark.bytes->overlap(step.buffers[lane], step.offsets[lane], step.request.width))
                threads.set(thread);
        });
    }
    for (const Phase& phase : scene.step().schedule.phases) {
        for (const Wavefront& wavefront : phase.wavefronts) {
            for (const BankCell& cell : wavefront.cells)
                forEachLane(cell.bank == mark.bank ? cell.lanes : 0,
                            [&](int lane) { threads.set(scene.threadOf(lane)); });
        }
    }
    return threads;
}

void Selection::choose(const AccessKey& access, std::optional<Moment> moment)
{
    m_focus = {.access = access, .moment = moment};
    setServed({});
    emit focusChanged();
}

void Selection::chooseLine(int line)
{
    m_focus.line = line;
    emit focusChanged();
}

void Selection::goTo(std::optional<Moment> moment)
{
    m_focus.moment = moment;
    setServed({});
    emit focusChanged();
}

void Selection::settle(const Scene& scene)
{
    m_focus.line = 0;
    if (!scene.hasAccess())
        return;
    m_focus.access = keyOf(scene.program(), scene.access());
    if (m_focus.moment)
        m_focus.moment = scene.inspection->at;
}

void Selection::noteEdit()
{
    setServed({});
    if (!std::exchange(m_pinned.lines, {}).empty())
        emit markChanged();
}

void Selection::reset()
{
    m_focus = {};
    m_hovered.reset();
    m_pinned = {};
    m_served.reset();
    emit markChanged();
}

void Selection::hover(std::optional<Mark> mark)
{
    if (mark == m_hovered)
        return;
    m_hovered = std::move(mark);
    emit markChanged();
}

void Selection::pin(Mark mark)
{
    m_hovered.reset();
    m_pinned = std::move(mark);
    emit markChanged();
}

void Selection::setServed(std::optional<int> served)
{
    if (std::exchange(m_served, served) != served)
        emit markChanged();
}

} // namespace warplens::ui
