#pragma once

#include "app/window/model/Selection.h"
#include "app/window/views/Cell.h"
#include "app/window/views/GridLayout.h"

#include <QStringList>

class QPainter;

namespace warplens::ui {

/// What a picture marks on top of its scene.
struct Highlight {
    Mark mark;
    ThreadSet threads;         ///< All that the mark stands for.
    std::optional<int> served; ///< See `Selection::served`.
    LaneMask waiting = 0;      ///< The selected warp's lanes that have not been served by then.

    Highlight() = default;
    Highlight(const Scene& scene, const Selection& selection);
};

/// What lies under the pointer.
struct Pointed {
    Mark mark;
    QStringList lines;       ///< The tooltip.
    std::optional<int> warp; ///< A click goes to it.
};

/// A scene as a grid of cells. It is no widget: `GridView` shows it, and `paintPicture` draws it on any device.
class Picture {
public:
    /// What the drawing code needs besides the cells.
    struct Frame {
        QString title;
        QString caption;
        QString placeholder; ///< Stands in for the cells if there are none.
        Axis columns;
        Axis rows;
        int labelWidth = 26; ///< Left of the rows.
        bool labelsColumns = true;
        int topGap = 0; ///< Above the first row, for `decorate`.
        QSize largestCell{34, 30};
        int narrowestCell = 2;   ///< Below it the picture scrolls sideways.
        bool keepsAspect = true; ///< Whether cells stay nearly square.
        QRect home;              ///< The cells to keep in view.
    };

    explicit Picture(Scene scene) : m_scene(std::move(scene)) {}
    virtual ~Picture() = default;

    const Scene& scene() const { return m_scene; }
    const Frame& frame() const { return m_frame; }
    bool isEmpty() const { return m_frame.columns.count == 0 || m_frame.rows.count == 0; }

    virtual Cell cellAt(QPoint cell, const Highlight& highlight) const = 0;
    /// How many cells of the row, from this one on, are known to differ in nothing but their text. Where text has no
    /// room they are drawn together, which lets a picture have a hundred thousand.
    virtual int runAt(QPoint /*cell*/, const Highlight& /*highlight*/) const { return 1; }
    /// Row -1 is the column's label.
    virtual std::optional<Pointed> pointAt(QPoint cell) const = 0;
    /// The flat index of the thread that a cell stands for, or kNone.
    virtual int threadAt(QPoint /*cell*/) const { return kNone; }
    virtual QString columnLabel(int column) const { return numberText(column); }
    virtual QString rowLabel(int row) const { return numberText(row); }
    /// Stands at the far left, on the first row of a group.
    virtual QString groupLabel(int /*row*/) const { return {}; }
    /// Draws over the cells.
    virtual void decorate(QPainter& /*painter*/, const GridLayout& /*layout*/, const Highlight& /*highlight*/) const {}

protected:
    Frame& editFrame() { return m_frame; }
    /// Marks a thread, with the arithmetic from its formula to its bank.
    Pointed pointAtThread(int thread) const;
    /// Marks lanes of the selected warp, with the arithmetic of the first.
    Pointed pointAtLanes(LaneMask lanes) const;
    /// A lane's cell in the colour of its cost, paler outside the selected warp and while it waits to be served.
    Cell laneCell(int thread, const Highlight& highlight) const;
    /// The cell of a request that serves `row[column]`. A wide access is one cell across its columns.
    Cell servedCell(std::span<const LaneMask> row, int column, float severity, bool waits,
                    const Highlight& highlight) const;
    /// Grey in place of the clean colour, if the access rests on an assumption.
    QColor colourOf(float severity) const;
    /// "reads", "writes" or "updates".
    QString verb() const;

private:
    Scene m_scene;
    Frame m_frame;
};

} // namespace warplens::ui
