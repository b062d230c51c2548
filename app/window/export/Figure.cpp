#include "app/window/export/Figure.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"

#include <QBuffer>
#include <QEvent>
#include <QHeaderView>
#include <QPainter>
#include <QPushButton>
#include <QSvgGenerator>
#include <QTableView>

namespace warplens::ui {
namespace {

constexpr int kDotsPerInch = 96;
constexpr QSize kLargestTable(4000, 4000);

/// Keeps the widgets that it watches from painting themselves. Hiding them would move the focus and their neighbours.
class PaintStopper : public QObject {
protected:
    bool eventFilter(QObject*, QEvent* event) override { return event->type() == QEvent::Paint; }
};

void paintOn(QPaintDevice& device, const Figure& figure)
{
    QPainter painter(&device);
    painter.fillRect(QRect({}, figure.size), theme().page);
    figure.paint(painter);
}

/// Qt names one family, for which a reader who lacks it would get a serif font.
void addFallbackFonts(QByteArray& svg)
{
    for (const auto& [font, generic] : {std::pair(textFont(), "sans-serif"), std::pair(codeFont(), "monospace")}) {
        const QString families = QString("'%1', %2").arg(font.families().join("', '"), generic);
        svg.replace("font-family=\"" + font.family().toUtf8() + '"', "font-family=\"" + families.toUtf8() + '"');
    }
}

} // namespace

Figure figureOf(QWidget& widget, const QString& title)
{
    return {title, widget.size(), [&widget](QPainter& painter) { widget.render(&painter); }, true};
}

Figure figureOfPanel(QWidget& panel, const QString& title)
{
    const auto paint = [&panel](QPainter& painter) {
        PaintStopper stopper;
        for (QPushButton* button : panel.findChildren<QPushButton*>())
            button->installEventFilter(&stopper);
        panel.render(&painter);
    };
    return {title, panel.size(), paint, true};
}

Figure figureOf(QTableView& table, const QString& title)
{
    const QHeaderView& rows = *table.verticalHeader();
    const int shownRows = std::min(rows.count(), kLargestTable.height() / rows.defaultSectionSize());
    const int height = shownRows < rows.count() ? rows.sectionPosition(shownRows) : rows.length();
    const QSize size = QSize(std::min(table.horizontalHeader()->length(), kLargestTable.width()), height) +
                       table.size() - table.viewport()->size();
    const QString note =
        shownRows < rows.count() ? cutNote({grouped(shownRows) + " of " + counted(rows.count(), "row")}) : QString();
    const auto paint = [&table, size, note](QPainter& painter) {
        const std::array before{table.minimumSize(), table.maximumSize(), table.size()};
        table.setFixedSize(size);
        table.doItemsLayout();
        table.render(&painter);
        table.setMinimumSize(before[0]);
        table.setMaximumSize(before[1]);
        table.resize(before[2]);
        paintCutNote(painter, size.grownBy({0, 0, 0, kCutNoteHeight}), note);
    };
    return {title, size.grownBy({0, 0, 0, note.isEmpty() ? 0 : kCutNoteHeight}), paint, true};
}

Figure frozen(const Figure& figure)
{
    if (!figure.needsClipping)
        return figure;
    return {figure.title, figure.size, [image = imageOf(figure)](QPainter& painter) { painter.drawImage(0, 0, image); },
            true};
}

QString cutNote(const std::vector<std::string>& shares)
{
    return shares.empty() ? QString() : qt("Only " + listed(shares) + " fit this picture.");
}

void paintCutNote(QPainter& painter, QSize size, const QString& note)
{
    drawLine(painter, {0, size.height() - kCutNoteHeight, size.width(), kCutNoteHeight}, note, textFont(11),
             theme().warning);
}

QImage imageOf(const Figure& figure, double scale)
{
    QImage image(figure.size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme().page);
    paintOn(image, figure);
    // Programs for slides then place it at its size before scaling.
    const int dotsPerMetre = qRound(kDotsPerInch * scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    return image;
}

QByteArray pngOf(const QImage& image)
{
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

QByteArray svgOf(const Figure& figure, double scale)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(kDotsPerInch);
    generator.setSize(figure.size);
    generator.setViewBox(QRect({}, figure.size));
    generator.setTitle("?");
    generator.setDescription("Drawn by WarpLens");
    if (figure.needsClipping)
        QPainter(&generator).drawImage(QRect({}, figure.size), imageOf(figure, scale));
    else
        paintOn(generator, figure);

    QByteArray svg = buffer.data();
    // Some versions of Qt escape the title, and others do not.
    svg.replace("<title>?</title>", "<title>" + figure.title.toHtmlEscaped().toUtf8() + "</title>");
    addFallbackFonts(svg);
    // XML has no way to write these, and the user's text may hold them.
    svg.removeIf([](char byte) { return static_cast<unsigned char>(byte) < ' ' && byte != '\n'; });
    return svg;
}

} // namespace warplens::ui
