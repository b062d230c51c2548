#include "app/window/views/Picture.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Services.h"
#include "core/base/Wording.h"

namespace warplens::ui {

Highlight::Highlight(const Scene& scene, const Selection& selection)
    : mark(selection.mark()), threads(markedThreads(scene, mark)), served(selection.served())
{
    if (!served || !scene.hasAccess())
        return;
    const std::vector<LaneMask> services = servicesOf(scene.step().schedule);
    for (int index = *served; index < std::ssize(services); ++index)
        waiting |= services[index];
}

Pointed Picture::pointAtThread(int thread) const
{
    Pointed pointed{.warp = thread / m_scene.lanes()};
    pointed.mark.threads.set(thread);
    pointed.mark.lines = {m_scene.site().span.line};
    for (const std::string& line : traceThread(*m_scene.kernel, m_scene.access(), *m_scene.inspection, thread))
        pointed.lines.append(qt(line));
    return pointed;
}

Pointed Picture::pointAtLanes(LaneMask lanes) const
{
    Pointed pointed = pointAtThread(m_scene.threadOf(lowestLane(lanes)));
    forEachLane(lanes, [&](int lane) { pointed.mark.threads.set(m_scene.threadOf(lane)); });
    if (laneCount(lanes) > 1)
        pointed.lines.append("served together: " + qt(laneList(lanes)));
    return pointed;
}

Cell Picture::laneCell(int thread, const Highlight& highlight) const
{
    const int warp = thread / m_scene.lanes();
    const int lane = thread % m_scene.lanes();
    const WarpStep& step = m_scene.inspection->warps[warp];
    const QColor colour = colourOf(step.schedule.severity[lane]);
    const bool isPale = warp != m_scene.inspection->at.warp || hasLane(highlight.waiting, lane);
    return {.look = hasLane(step.outOfBounds | step.misaligned, lane) ? Cell::Look::Faulty : Cell::Look::Plain,
            .fill = (isPale ? theme().faded(colour, 0.38) : colour).rgb(),
            .isMarked = highlight.threads[thread],
            .isStrong = !isPale};
}

Cell Picture::servedCell(std::span<const LaneMask> row, int column, float severity, bool waits,
                         const Highlight& highlight) const
{
    const LaneMask lanes = row[column];
    const WarpStep& step = m_scene.step();
    const QColor colour = colourOf(severity);
    Cell cell{.look = (lanes & (step.outOfBounds | step.misaligned)) != 0 ? Cell::Look::Faulty : Cell::Look::Plain,
              .fill = (waits ? theme().faded(colour, 0.2) : colour).rgb(),
              .start = column,
              .isStrong = !waits};
    forEachLane(lanes, [&](int lane) { cell.isMarked = cell.isMarked || highlight.threads[m_scene.threadOf(lane)]; });
    while (cell.start > 0 && row[cell.start - 1] == lanes)
        --cell.start;
    while (cell.start + cell.span < std::ssize(row) && row[cell.start + cell.span] == lanes)
        ++cell.span;
    labelWithLanes(cell, lanes);
    return cell;
}

QColor Picture::colourOf(float severity) const
{
    const bool isDoubtful = severity <= 1 && !m_scene.access().assumptions.empty();
    return isDoubtful ? theme().faded(theme().muted, 0.3) : costColour(severity);
}

QString Picture::verb() const
{
    const Operation operation = m_scene.site().operation;
    return isLoad(operation) ? "reads" : isAtomic(operation) ? "updates" : "writes";
}

} // namespace warplens::ui
