#pragma once

#include "app/window/model/Session.h"
#include "app/window/views/PicturePainter.h"

#include <QPointer>
#include <QWidget>

class QHBoxLayout;
class QScrollBar;

namespace warplens::ui {

class Bubble;

/// Shows a picture, with zoom and pan, and links it to the selection by pointer and by arrow keys.
class GridView : public QWidget {
    Q_OBJECT

public:
    GridView(Session& session, const QString& name, QWidget* parent);

    /// May be null.
    void setPicture(std::unique_ptr<Picture> picture);
    const Picture* picture() const { return m_picture.get(); }
    Highlight highlight() const;
    /// Where a cell is now; row -1 is the column's label.
    QRect cellRect(QPoint cell) const;
    void scrollTo(const QRect& cells);
    /// Keeps the point under `anchor` in place. The picture never gets smaller than what fits.
    void zoomBy(double factor, std::optional<QPoint> anchor = {});
    /// Adds a control at the right of the heading.
    void addHeadingWidget(QWidget* widget);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void enterEvent(QEnterEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    bool hasCells() const { return m_picture && !m_picture->isEmpty(); }
    Note note() const;
    Viewport viewport() const;
    GridLayout gridLayout() const;
    std::optional<QPoint> cellUnder(QPoint position) const;
    void fitScrollBars();
    void hoverOver(std::optional<QPoint> cell, bool isNewPicture = false);
    void choose(std::optional<QPoint> cell);
    void walk(QPoint direction);
    void explain(QPoint cell, const std::optional<Pointed>& pointed);

    Session& m_session;
    std::unique_ptr<Picture> m_picture;
    double m_zoom = 1;
    std::optional<QPoint> m_cursor;
    std::optional<QPoint> m_hovered;
    QPoint m_pointer;
    std::optional<QPoint> m_pressedAt;
    bool m_isPanning = false;
    bool m_isStale = false;
    QScrollBar* m_across;
    QScrollBar* m_down;
    QHBoxLayout* m_heading;
    QWidget* m_zoomButtons;
    QPointer<Bubble> m_bubble;
};

} // namespace warplens::ui
