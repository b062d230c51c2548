#pragma once

#include "app/window/model/Session.h"
#include "app/window/panels/AccessModel.h"

#include <QStyledItemDelegate>

namespace warplens::ui {

constexpr int kNarrowestCostPill = 72;

/// Draws the rows of the accesses. Its editor changes the text with each key, as one undo step that Escape takes back.
class AccessDelegate : public QStyledItemDelegate {
public:
    AccessDelegate(Session& session, const AccessModel& model, QObject* parent);

    bool isEditing() const { return m_isEditing; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void destroyEditor(QWidget* editor, const QModelIndex& index) const override;
    void setEditorData(QWidget*, const QModelIndex&) const override {}
    void setModelData(QWidget*, QAbstractItemModel*, const QModelIndex&) const override {}

private:
    Session& m_session;
    const AccessModel& m_model;
    mutable bool m_isEditing = false;
};

} // namespace warplens::ui
