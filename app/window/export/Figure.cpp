#include "app/window/export/Figure.h"

#include "app/window/theme/Theme.h"

#include <QBuffer>
#include <QHeaderView>
#include <QPainter>
#include <QSvgGenerator>
#include <QTableView>

namespace warplens::ui {
namespace {

constexpr int kDotsPerInch = 96;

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

Figure figureOf(QTableView& table, const QString& title)
{
    constexpr QSize kLargest(4000, 4000);
    const QSize whole = QSize(table.horizontalHeader()->length(), table.verticalHeader()->length()) + table.size() -
                        table.viewport()->size();
    const QSize size = whole.boundedTo(kLargest);
    const auto paint = [&table, size](QPainter& painter) {
        const std::array before{table.minimumSize(), table.maximumSize(), table.size()};
        table.setFixedSize(size);
        table.doItemsLayout();
        table.render(&painter);
        table.setMinimumSize(before[0]);
        table.setMaximumSize(before[1]);
        table.resize(before[2]);
    };
    return {title, size, paint, true};
}

QImage imageOf(const Figure& figure, double scale)
{
    QImage image(figure.size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(theme().page);
    paintOn(image, figure);
    return image;
}

QByteArray pngOf(const Figure& figure, double scale)
{
    QImage image = imageOf(figure, scale);
    // Programs for slides then place it at its size before scaling.
    const int dotsPerMetre = qRound(kDotsPerInch * scale / 0.0254);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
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
