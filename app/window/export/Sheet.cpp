#include "app/window/export/Sheet.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"
#include "core/report/Markdown.h"
#include "core/report/Reports.h"

namespace warplens::ui {
namespace {

constexpr int kMargin = 18;
constexpr int kGap = 10;
constexpr int kTallestBody = 1600;
constexpr int kLowestBody = 80;

/// Wrapped text in its place.
struct Paragraph {
    QString text;
    QFont font;
    QColor colour;
    QRect rect;

    Paragraph(QString words, const QFont& type, QColor ink, QPoint corner, int width)
        : text(std::move(words)), font(type), colour(ink), rect(corner, QSize(width, 0))
    {
        if (!text.isEmpty())
            rect.setHeight(QFontMetrics(font).boundingRect(rect, Qt::TextWordWrap | Qt::TextDontClip, text).height());
    }

    void paint(QPainter& painter) const
    {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(rect, Qt::TextWordWrap | Qt::TextDontClip, text);
    }
};

Figure headingOf(const Explanation& explanation, int width)
{
    const QRect pill(0, 1, pillWidth(explanation.badge), kPillHeight);
    const int left = pill.right() + kGap;
    const Paragraph verdict(qt(explanation.verdict), textFont(16, QFont::DemiBold), theme().text, {left, 0},
                            width - left);
    const Paragraph reason(qt(explanation.reason), textFont(), theme().muted, {0, verdict.rect.bottom() + 7}, width);
    return {.size = {width, reason.rect.bottom() + kGap}, .paint = [=, badge = explanation.badge](QPainter& painter) {
                drawPill(painter, pill, badge);
                verdict.paint(painter);
                reason.paint(painter);
            }};
}

void paintAt(QPainter& painter, QPoint corner, const Figure& figure)
{
    if (!figure.paint)
        return;
    painter.save();
    painter.translate(corner);
    figure.paint(painter);
    painter.restore();
}

} // namespace

Figure figureOf(const Sheet& sheet, const SheetOptions& options)
{
    const int width = options.width ? *options.width - 2 * kMargin : sheet.naturalWidth;
    const Figure heading = sheet.verdict && !options.isBare ? headingOf(*sheet.verdict, width) : Figure{.size = {0, 0}};
    Paragraph smallPrint(sheet.smallPrint.join('\n'), textFont(11), theme().muted, {}, width);
    const int around = 2 * kMargin + heading.size.height() + kGap + smallPrint.rect.height();
    const Figure body =
        sheet.body({width, options.height ? std::max(*options.height - around, kLowestBody) : kTallestBody});

    const QSize size(std::max(width, body.size.width()) + 2 * kMargin,
                     std::max(options.height.value_or(0), around + body.size.height()));
    smallPrint.rect.moveBottomLeft({kMargin, size.height() - kMargin});
    const auto paint = [=](QPainter& painter) {
        paintAt(painter, {kMargin, kMargin}, heading);
        paintAt(painter, {kMargin, kMargin + heading.size.height()}, body);
        smallPrint.paint(painter);
    };
    return {sheet.title, size, paint, body.needsClipping};
}

QStringList smallPrintOf(const Kernel& kernel, const Analysis& analysis)
{
    constexpr int kMostAssumptions = 20;
    const std::string parameters = parametersText(kernel);
    QStringList lines{qt(launchText(kernel) + (parameters.empty() ? "" : " · " + shortened(parameters, 400)))};
    if (!analysis.isComplete())
        lines << qt("Estimated from " + grouped(analysis.coveredBlocks) + " of " +
                    counted(analysis.totalBlocks, "block"));
    const std::vector<Assumption>& assumptions = kernel.program.assumptions;
    for (int index = 0; index < std::min<std::int64_t>(std::ssize(assumptions), kMostAssumptions); ++index)
        lines << "Assumption: " + qt(assumptions[index].message);
    if (const std::int64_t rest = std::ssize(assumptions) - kMostAssumptions; rest > 0)
        lines << qt("And " + counted(rest, "more assumption"));
    return lines;
}

} // namespace warplens::ui
