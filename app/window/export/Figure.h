#pragma once

#include <QImage>

#include <functional>

class QPainter;
class QTableView;
class QWidget;

namespace warplens::ui {

constexpr double kDefaultScale = 2;
constexpr int kCutNoteHeight = 18;

/// Something to draw on any device, in the present theme.
struct Figure {
    QString title;
    QSize size;
    std::function<void(QPainter&)> paint;
    /// Qt's SVG writer ignores clipping, so an SVG holds such a figure as a bitmap.
    bool needsClipping = false;
};

/// A widget as it stands. The figure is valid as long as the widget is.
Figure figureOf(QWidget& widget, const QString& title);
/// The same without its buttons, which a reader cannot click.
Figure figureOfPanel(QWidget& panel, const QString& title);
/// With the rows and columns that are scrolled out of sight. Past a limit, it says how many rows it shows.
Figure figureOf(QTableView& table, const QString& title);
/// A figure that stays as this one is now, whatever becomes of its widgets.
Figure frozen(const Figure& figure);

/// Says that only shares such as "20 of 32 rows" are drawn; nothing if there are none.
QString cutNote(const std::vector<std::string>& shares);
/// At the foot of a figure of that size.
void paintCutNote(QPainter& painter, QSize size, const QString& note);

QImage imageOf(const Figure& figure, double scale = kDefaultScale);
/// Any thread may call it.
QByteArray pngOf(const QImage& image);
QByteArray svgOf(const Figure& figure, double scale = kDefaultScale);

} // namespace warplens::ui
