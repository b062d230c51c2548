#include "app/window/comparison/ComparisonModel.h"

#include "app/window/model/Text.h"
#include "core/base/Wording.h"

namespace warplens::ui {

void ComparisonModel::setComparison(Comparison comparison)
{
    beginResetModel();
    m_comparison = std::move(comparison);
    endResetModel();
}

std::optional<Badge> ComparisonModel::badgeAt(const QModelIndex& index) const
{
    if (isFindingsRow(index.row()))
        return {};
    const auto& cell = m_comparison.rows[index.row()].cells[index.column()];
    return cell ? std::optional(cell->badge) : std::nullopt;
}

int ComparisonModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || m_comparison.columns.empty() ? 0 : static_cast<int>(m_comparison.rows.size()) + 1;
}

int ComparisonModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_comparison.columns.size());
}

QVariant ComparisonModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (isFindingsRow(index.row()))
        return findingsData(m_comparison.columns[index.column()], role);
    const Comparison::Row& row = m_comparison.rows[index.row()];
    const std::optional<Comparison::Cell>& cell = row.cells[index.column()];
    if (role == Qt::DisplayRole)
        return cell ? qt(cell->badge.text) : "–";
    if (!cell || cell->badge.tone == Badge::Tone::Neutral)
        return {};
    if (role == kDetailRole)
        return qt(nameOf(cell->basis));
    if (role != Qt::ToolTipRole)
        return {};
    return QString("Whole launch (%1): %2, ideal %3. The rule is %4.")
        .arg(qt(nameOf(cell->status)),
             qt(countedTransactions(cell->counts.transactions, gpuAt(index.column()), row.space)),
             qt(grouped(cell->counts.ideal)), qt(nameOf(cell->basis)));
}

QVariant ComparisonModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal) {
        const Gpu& gpu = gpuAt(section);
        if (role == Qt::DisplayRole)
            return qt(gpu.family).section(',', 0, 0) + "\n" + qt(gpu.id);
        return role == Qt::ToolTipRole ? qt(gpu.title()) : QVariant();
    }
    if (role != Qt::DisplayRole)
        return {};
    if (isFindingsRow(section))
        return "Findings";
    const Comparison::Row& row = m_comparison.rows[section];
    return QString("%1  %2").arg(QString::number(row.span.line), qt(row.label));
}

QVariant ComparisonModel::findingsData(const Comparison::Column& column, int role) const
{
    QStringList messages;
    if (!column.refusal.empty())
        messages.append(qt(column.refusal));
    for (const Finding& finding : column.errors)
        messages.append(qt(finding.message));
    if (role == Qt::ToolTipRole)
        return plainToolTip(messages.join('\n'));
    if (role != Qt::DisplayRole)
        return {};
    if (messages.isEmpty())
        return column.isEstimate ? "none so far" : "none";
    if (!column.refusal.empty())
        return "cannot run";
    return messages.size() == 1 ? qt(nameOf(column.errors.front().kind)) : qt(counted(messages.size(), "error"));
}

} // namespace warplens::ui
