#pragma once

#include <QStyledItemDelegate>

namespace warplens::ui {

constexpr QSize kCardSize(244, 196);

/// Draws a row of a `GalleryModel` as a card with a thumbnail.
class CardDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return kCardSize; }
};

} // namespace warplens::ui
