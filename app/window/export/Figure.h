#pragma once

#include <QImage>

#include <functional>

class QTableView;
class QWidget;

namespace warplens::ui {

constexpr double kDefaultScale = 2;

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
/// With the rows and columns that are scrolled out of sight, up to a limit.
Figure figureOf(QTableView& table, const QString& title);

QImage imageOf(const Figure& figure, double scale = kDefaultScale);
QByteArray pngOf(const Figure& figure, double scale = kDefaultScale);
QByteArray svgOf(const Figure& figure, double scale = kDefaultScale);

} // namespace warplens::ui
