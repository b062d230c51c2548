#pragma once

#include "app/window/model/Result.h"

#include <QAbstractTableModel>

namespace warplens::ui {

/// One row for each access of a result, by line or by cost.
class AccessModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Formula, Cost, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Rows are added and removed at the end, so that the scroll position survives.
    void setResult(std::shared_ptr<const Result> result);
    /// Takes a result only if it has the same rows, and keeps their order. A half-typed formula may be no access.
    void refreshRows(std::shared_ptr<const Result> result);
    const Result& result() const { return *m_result; }
    void setSortsByCost(bool sortsByCost);

    int accessAt(int row) const { return m_order[row]; }
    int rowOf(int access) const;
    const Site& siteAt(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    QString toolTipOf(int row) const;

    std::shared_ptr<const Result> m_result;
    std::vector<int> m_order;
    bool m_sortsByCost = false;
};

} // namespace warplens::ui
