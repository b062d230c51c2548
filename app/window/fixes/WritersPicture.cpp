#include "app/window/fixes/WritersPicture.h"

#include "app/window/theme/Theme.h"
#include "app/window/views/Pictures.h"

namespace warplens::ui {
namespace {

/// It borrows the arrangement of the Threads view. The shade follows the writer's place in its row, so an orderly
/// exchange shows as bands, and a swizzle on one side only as a chequer.
class WritersPicture : public Picture {
public:
    explicit WritersPicture(const Scene& shown) : Picture(shown), m_threads(threadsPicture(shown))
    {
        editFrame() = m_threads->frame();
        editFrame().caption = QObject::tr("the thread that wrote its value");
    }

    Cell cellAt(QPoint at, const Highlight& highlight) const override
    {
        Cell cell = m_threads->cellAt(at, highlight);
        const int thread = m_threads->threadAt(at);
        if (cell.look != Cell::Look::Plain || thread == kNone)
            return cell;
        const int writer = scene().inspection->warps[thread / scene().lanes()].writers[thread % scene().lanes()];
        if (writer == kNone)
            return {.look = Cell::Look::Quiet,
                    .fill = theme().emptyCell.rgb(),
                    .text = scene().inspection->knowsWriters ? "–" : "…",
                    .isMarked = cell.isMarked};
        const Dim3 block = scene().kernel->launch.block;
        const auto row = static_cast<int>(std::min<std::int64_t>(block.x, scene().lanes()));
        cell.fill = theme().faded(theme().accent, 0.08 + 0.8 * (writer % row) / row).rgb();
        cell.text = numberText(writer);
        return cell;
    }

    std::optional<Pointed> pointAt(QPoint at) const override { return m_threads->pointAt(at); }
    QString columnLabel(int column) const override { return m_threads->columnLabel(column); }
    QString rowLabel(int row) const override { return m_threads->rowLabel(row); }

    void decorate(QPainter& painter, const GridLayout& layout, const Highlight& highlight) const override
    {
        m_threads->decorate(painter, layout, highlight);
    }

private:
    std::unique_ptr<Picture> m_threads;
};

} // namespace

bool isSharedLoad(const Program& program, const Access& access)
{
    return access.space == Space::Shared && isLoad(access.site(program).operation);
}

std::unique_ptr<Picture> writersPicture(const Scene& scene)
{
    return std::make_unique<WritersPicture>(scene);
}

} // namespace warplens::ui
