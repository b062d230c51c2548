#pragma once

#include "app/window/model/Session.h"
#include "app/window/panels/AccessModel.h"

#include <QStyledItemDelegate>

namespace warplens::ui {

/// Draws the rows of the accesses. Its editor changes the text with each key, as one undo step that Escape takes back.
class AccessDelegate : public QStyledItemDelegate {
public:
    AccessDelegate(Session& session, const AccessModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void destroyEditor(QWidget* editor, const QModelIndex& index) const override;
    void setEditorData(QWidget*, const QModelIndex&) const override {}
    void setModelData(QWidget*, QAbstractItemModel*, const QModelIndex&) const override {}

private:
    Session& m_session;
    const AccessModel& m_model;
};

} // namespace warplens::ui
