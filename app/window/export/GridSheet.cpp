#include "app/window/export/GridSheet.h"

#include "app/window/model/Text.h"
#include "app/window/views/Legend.h"
#include "app/window/views/PicturePainter.h"
#include "core/base/Wording.h"

#include <QPainter>

namespace warplens::ui {
namespace {

constexpr int kNarrowest = 640;
constexpr int kUsualWidth = 1000;
constexpr int kWidest = 2400;

int naturalWidth(const Picture& picture)
{
    const int roomy = sizeAtPitch(picture, picture.frame().largestCell).width();
    const int readable = sizeAtPitch(picture, {std::max(18, picture.frame().narrowestCell), 18}).width();
    return std::clamp(std::max(std::min(roomy, kUsualWidth), readable), kNarrowest, kWidest);
}

/// The whole cells of an axis that fit a length.
struct Run {
    int first = 0;
    int last = 0;
    int begin = 0; ///< In pixels from the axis's start.
    int length = 0;

    Run(Ruler ruler, int room, int homeFirst, int homeLast)
    {
        ruler.origin = 0;
        const auto endOf = [&](int cell) { return ruler.at(cell) + ruler.pitch; };
        while (first < homeFirst && endOf(homeLast) - ruler.at(first) > room)
            ++first;
        begin = ruler.at(first);
        last = first;
        while (last + 1 < ruler.axis->count && endOf(last + 1) - begin <= room)
            ++last;
        length = endOf(last) - begin;
    }

    int count() const { return last - first + 1; }
};

std::vector<std::string> sharesShown(const Picture::Frame& frame, const Run& columns, const Run& rows)
{
    std::vector<std::string> parts;
    if (rows.count() < frame.rows.count)
        parts.push_back(grouped(rows.count()) + " of " + counted(frame.rows.count, "row"));
    if (columns.count() < frame.columns.count)
        parts.push_back(grouped(columns.count()) + " of " + counted(frame.columns.count, "column"));
    return parts;
}

/// The view ends between cells, since an SVG could not cut one off.
Figure gridFigure(const std::shared_ptr<const Picture>& picture, QSize room, const Highlight& highlight,
                  const Note& note, bool hasLegend)
{
    QSize size(room.width(), std::min(room.height(), naturalHeight(*picture, room.width())));
    Viewport viewport{.headingReserve = hasLegend ? kLegendSize.width() + 8 : 0};
    QString remark;
    if (!picture->isEmpty()) {
        const Picture::Frame& frame = picture->frame();
        const GridLayout layout = layOut(*picture, size);
        const int height = layout.body.height() - frame.topGap;
        const Run columns(layout.columns, layout.body.width(), frame.home.left(), frame.home.right());
        const bool isCut = layout.columns.length() > layout.body.width() || layout.rows.length() > height;
        const Run rows(layout.rows, height - (isCut ? kCutNoteHeight : 0), frame.home.top(), frame.home.bottom());
        viewport.scroll = {columns.begin, rows.begin};
        viewport.cells = QRect(QPoint(columns.first, rows.first), QPoint(columns.last, rows.last));
        remark = cutNote(sharesShown(frame, columns, rows));
    }
    return {.size = size, .paint = [=](QPainter& painter) {
                paintPicture(painter, size, *picture, highlight, viewport, note);
                paintCutNote(painter, size, remark);
                if (!hasLegend)
                    return;
                painter.translate(size.width() - kLegendSize.width(), 2);
                paintLegend(painter, kLegendSize);
            }};
}

QString placeOf(const Scene& scene)
{
    const Moment& at = scene.inspection->at;
    QString text = QString("Line %1").arg(scene.site().span.line);
    if (scene.step().steps > 0)
        text += QString(" · warp %1 of block %2, step %3 of %4")
                    .arg(at.warp)
                    .arg(qt(indexText(at.block, scene.kernel->launch.grid)))
                    .arg(at.step + 1)
                    .arg(scene.step().steps);
    if (scene.access().hasCounts())
        text += " · predicted; the rule is " + qt(nameOf(scene.access().basis));
    return text;
}

} // namespace

Sheet gridSheet(Session& session, const std::shared_ptr<const Picture>& picture, bool hasLegend)
{
    const Scene& scene = picture->scene();
    const Highlight highlight(session.result()->scene, session.selection());
    const Note note = session.overlay() != nullptr ? session.overlay()->noteOnRequest(scene) : Note();
    return {picture->frame().title + ": " + qt(scene.site().text),
            explain(*scene.kernel, scene.access(), *scene.inspection),
            QStringList(placeOf(scene)) + smallPrintOf(*scene.kernel, *scene.analysis), naturalWidth(*picture),
            [=](QSize room) { return gridFigure(picture, room, highlight, note, hasLegend); }};
}

} // namespace warplens::ui
