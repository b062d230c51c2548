#pragma once

#include "app/window/model/Overlay.h"
#include "app/window/views/Picture.h"

namespace warplens::ui {

constexpr int kHeadingHeight = 26;

/// Which part of a picture is seen.
struct Viewport {
    double zoom = 1; ///< At 1 the picture fits, as far as it can while staying readable.
    QPoint scroll;
    int headingReserve = 0;     ///< Pixels at the right of the heading that belong to buttons.
    std::optional<QRect> cells; ///< To draw only these.
};

GridLayout layOut(const Picture& picture, QSize size, const Viewport& viewport = {});
/// The size that shows every cell at the given pitch.
QSize sizeAtPitch(const Picture& picture, QSize pitch);
/// The height at which all rows are as tall as they get in that width.
int naturalHeight(const Picture& picture, int width);

/// Draws the heading, the labels and the visible cells, without a background.
void paintPicture(QPainter& painter, QSize size, const Picture& picture, const Highlight& highlight = {},
                  const Viewport& viewport = {}, const Note& note = {});

} // namespace warplens::ui
