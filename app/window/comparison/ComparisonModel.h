#pragma once

#include "core/analysis/Comparison.h"

#include <QAbstractTableModel>

namespace warplens::ui {

/// A column for each GPU, a row for each access, and a last row for what goes wrong on that GPU.
class ComparisonModel : public QAbstractTableModel {
public:
    /// The small print under a cell's badge.
    static constexpr int kDetailRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    void setComparison(Comparison comparison);
    const Comparison& comparison() const { return m_comparison; }
    const Gpu& gpuAt(int column) const { return *m_comparison.columns[column].gpu; }
    std::optional<Badge> badgeAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    bool isFindingsRow(int row) const { return row == std::ssize(m_comparison.rows); }
    QVariant findingsData(const Comparison::Column& column, int role) const;

    Comparison m_comparison;
};

} // namespace warplens::ui
