#pragma once

#include "app/window/model/Overlay.h"

#include <QPainter>

namespace warplens::ui {

constexpr int kPillHeight = 18;

/// Whether it paints unscaled on the screen, so that a kept image looks the same as drawing afresh.
bool takesImagesAsTheyAre(const QPainter& painter);

/// A rounded box whose edge, if it has one, lies inside `rect`.
void drawBox(QPainter& painter, const QRectF& rect, double radius, const QColor& fill, const QColor& edge = {},
             double edgeWidth = 1, Qt::PenStyle edgeStyle = Qt::SolidLine);
void drawChevron(QPainter& painter, QPointF centre, Qt::ArrowType direction, const QColor& colour);
/// One line, shortened to fit. Returns the width that it took.
int drawLine(QPainter& painter, const QRect& rect, const QString& text, const QFont& font, const QColor& colour,
             Qt::Alignment alignment = Qt::AlignLeft);

int textWidth(const QString& text, const QFont& font);
/// Of text that is wrapped between words.
int wrappedHeight(const QString& text, const QFont& font, int width);

int pillWidth(const Badge& badge);
/// A provisional badge is only outlined, so that it cannot pass for a settled one.
void drawPill(QPainter& painter, const QRect& rect, const Badge& badge);

int noteWidth(const Note& note);
/// Among the notes on the first accesses: measuring thousands would take longer than a frame.
int widestNote(const Overlay& overlay, const Result& result);
/// At the right of `rect`.
void drawNote(QPainter& painter, const QRect& rect, const Note& note);

} // namespace warplens::ui
