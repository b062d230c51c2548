#include "app/window/views/Pictures.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Services.h"
#include "core/base/Division.h"

namespace warplens::ui {
namespace {

constexpr int kWidestRow = 32;
constexpr int kPlaneCaptionHeight = 16;

/// Rows wider than 32 threads are wrapped, and narrow planes of z stand side by side.
class ThreadsPicture : public Picture {
public:
    explicit ThreadsPicture(const Scene& shown)
        : Picture(shown),
          m_block(shown.kernel->launch.block),
          m_width(static_cast<int>(std::min<std::int64_t>(m_block.x, kWidestRow))),
          m_wraps(static_cast<int>(dividedUp(m_block.x, m_width))),
          m_height(m_wraps * static_cast<int>(m_block.y)),
          m_planesAcross(static_cast<int>(std::clamp<std::int64_t>(kWidestRow / std::max(m_width, 4), 1, m_block.z)))
    {
        Frame& frame = editFrame();
        frame.title = "Threads";
        frame.caption = caption();
        frame.columns.count = m_width * m_planesAcross;
        frame.rows.count = m_height * static_cast<int>(dividedUp(m_block.z, m_planesAcross));
        frame.columns.breakEvery(m_width);
        if (m_block.z > 1) {
            frame.rows.breakEvery(m_height);
            frame.topGap = kPlaneCaptionHeight;
            frame.rows.gap = kPlaneCaptionHeight + 2;
        } else if (m_wraps > 1 && m_block.y > 1) {
            frame.rows.breakEvery(m_wraps);
        }
        frame.labelWidth = m_wraps > 1 || m_block.y > 100 ? 34 : 24;
        for (int lane = 0; lane < shown.lanes() && shown.threadOf(lane) < m_block.count(); ++lane)
            frame.home |= QRect(cellOf(shown.threadOf(lane)), QSize(1, 1));
        numberThreads();
    }

    Cell cellAt(QPoint at, const Highlight& highlight) const override
    {
        const int thread = threadAt(at);
        if (thread == kNone)
            return {};
        const WarpStep& step = scene().inspection->warps[thread / scene().lanes()];
        const int lane = thread % scene().lanes();
        if (!hasLane(step.request.active, lane)) {
            const bool isUnknown = !scene().access().hasCounts();
            return {.look = isUnknown ? Cell::Look::Quiet : Cell::Look::Hatched,
                    .fill = theme().emptyCell.rgb(),
                    .text = isUnknown ? "?" : "",
                    .isMarked = highlight.threads[thread]};
        }
        Cell cell = laneCell(thread, highlight);
        cell.text = numberText(m_numbers[thread]);
        return cell;
    }

    std::optional<Pointed> pointAt(QPoint at) const override
    {
        const int thread = threadAt(at);
        return thread == kNone ? std::nullopt : std::optional(pointAtThread(thread));
    }

    QString columnLabel(int column) const override { return numberText(column % m_width); }

    QString rowLabel(int row) const override
    {
        const int wrap = row % m_wraps;
        return wrap == 0 ? numberText(row % m_height / m_wraps)
                         : (m_block.y > 1 ? "+" : "") + numberText(wrap * m_width);
    }

    void decorate(QPainter& painter, const GridLayout& layout, const Highlight&) const override
    {
        for (int z = 0; m_block.z > 1 && z < m_block.z; ++z) {
            const QPoint corner = layout.cellRect(cellOf(static_cast<int>(z * m_block.x * m_block.y))).topLeft();
            const QRect caption(corner.x(), corner.y() - kPlaneCaptionHeight, 60, kPlaneCaptionHeight - 2);
            const bool isNarrow = m_width * layout.columns.pitch < 32;
            drawLine(painter, caption, (isNarrow ? "" : "z = ") + numberText(z), textFont(10), theme().muted);
        }
        outlineWarps(painter, layout);
    }

private:
    QString caption() const
    {
        const Space space = scene().access().space;
        if (space == Space::Shared)
            return "the bank each one " + verb();
        return QString("the %1 that serves each, counted within its warp")
            .arg(qt(transactionName(*scene().kernel->launch.gpu, space)));
    }

    int threadAt(QPoint at) const override
    {
        if (at.x() < 0 || at.y() < 0 || at.x() >= frame().columns.count)
            return kNone;
        const Dim3 index{at.y() % m_wraps * m_width + at.x() % m_width, at.y() % m_height / m_wraps,
                         at.y() / m_height * m_planesAcross + at.x() / m_width};
        return index.x < m_block.x && index.z < m_block.z ? static_cast<int>(m_block.flatten(index)) : kNone;
    }

    QPoint cellOf(int thread) const
    {
        const Dim3 index = m_block.indexAt(thread);
        return {static_cast<int>(index.z % m_planesAcross * m_width + index.x % m_width),
                static_cast<int>(index.z / m_planesAcross * m_height + index.y * m_wraps + index.x / m_width)};
    }

    void numberThreads()
    {
        m_numbers.resize(scene().inspection->warps.size() * scene().lanes());
        if (scene().access().space == Space::Shared) {
            scene().forEachThread([&](int thread, const WarpStep& step, int lane) {
                m_numbers[thread] = step.schedule.layout.bankOf(step.request.address[lane]);
            });
            return;
        }
        for (int warp = 0; warp < std::ssize(scene().inspection->warps); ++warp) {
            const std::vector<LaneMask> services = servicesOf(scene().inspection->warps[warp].schedule);
            for (int number = static_cast<int>(services.size()); number > 0; --number)
                forEachLane(services[number - 1], [&](int lane) { m_numbers[warp * scene().lanes() + lane] = number; });
        }
    }

    /// A thin line between warps, and a bold one around the selected warp.
    void outlineWarps(QPainter& painter, const GridLayout& layout) const
    {
        const int lanes = scene().lanes();
        const int selected = scene().inspection->at.warp;
        const bool warpsAreRows = m_width == lanes && m_block.x % lanes == 0;
        std::vector<QRect> bold;
        for (int thread = 0; thread < m_block.count(); ++thread) {
            const int warp = thread / lanes;
            if (warp != selected && warpsAreRows)
                continue;
            const QPoint at = cellOf(thread);
            const QRect cell = layout.cellRect(at);
            for (const QPoint side : {QPoint(-1, 0), QPoint(1, 0), QPoint(0, -1), QPoint(0, 1)}) {
                const int other = threadAt(at + side);
                const std::int64_t plane = m_block.x * m_block.y;
                const bool isEdge = other == kNone || other / plane != thread / plane;
                if (warp == selected && (isEdge || other / lanes != warp))
                    bold.push_back(borderOf(cell, side, 2, layout.spacing()));
                else if (!isEdge && other / lanes > warp)
                    painter.fillRect(borderOf(cell, side, 1, layout.spacing()), theme().faded(theme().muted, 0.7));
            }
        }
        for (const QRect& border : bold)
            painter.fillRect(border, theme().accent);
    }

    static QRect borderOf(const QRect& cell, QPoint side, int thickness, int spacing)
    {
        const int reach = std::max(1, spacing);
        const QRect outer = cell.adjusted(-reach, -reach, reach, reach);
        if (side.y() == 0)
            return {side.x() < 0 ? cell.left() - thickness : cell.right() + 1, outer.top(), thickness, outer.height()};
        return {outer.left(), side.y() < 0 ? cell.top() - thickness : cell.bottom() + 1, outer.width(), thickness};
    }

    Dim3 m_block;
    int m_width;  ///< Of a plane, in cells.
    int m_wraps;  ///< The rows that one y takes.
    int m_height; ///< Of a plane.
    int m_planesAcross;
    std::vector<int> m_numbers; ///< Each thread's bank, or which pass or transaction serves it, from 1.
};

} // namespace

std::unique_ptr<Picture> threadsPicture(const Scene& scene)
{
    return std::make_unique<ThreadsPicture>(scene);
}

} // namespace warplens::ui
