#include "app/window/panels/AccessModel.h"

#include "app/window/model/Text.h"
#include "core/base/Wording.h"

#include <numeric>

namespace warplens::ui {

void AccessModel::setResult(std::shared_ptr<const Result> result)
{
    std::vector<int> order(result ? result->analysis().accesses.size() : 0);
    std::ranges::iota(order, 0);
    if (m_sortsByCost) {
        std::ranges::stable_sort(order, std::greater(), [&](int index) {
            const Access& access = result->analysis().accesses[index];
            return std::pair(costRank(access), access.counts.transactions - access.counts.ideal);
        });
    }

    const int before = rowCount();
    const int after = static_cast<int>(order.size());
    if (after < before)
        beginRemoveRows({}, after, before - 1);
    else if (after > before)
        beginInsertRows({}, before, after - 1);
    m_result = std::move(result);
    m_order = std::move(order);
    if (after < before)
        endRemoveRows();
    else if (after > before)
        endInsertRows();
    if (after > 0)
        emit dataChanged(index(0, 0), index(after - 1, ColumnCount - 1));
}

void AccessModel::refreshRows(std::shared_ptr<const Result> result)
{
    if (m_order.empty() || result->analysis().accesses.size() != m_order.size())
        return;
    m_result = std::move(result);
    emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
}

void AccessModel::setSortsByCost(bool sortsByCost)
{
    m_sortsByCost = sortsByCost;
    setResult(m_result);
}

int AccessModel::rowOf(int access) const
{
    const auto found = std::ranges::find(m_order, access);
    return found == m_order.end() ? kNone : static_cast<int>(found - m_order.begin());
}

const Site& AccessModel::siteAt(int row) const
{
    return m_result->site(accessAt(row));
}

int AccessModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_order.size());
}

int AccessModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant AccessModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && role == Qt::ToolTipRole)
        return plainToolTip(toolTipOf(index.row()));
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::EditRole))
        return {};
    const Site& site = siteAt(index.row());
    const int access = accessAt(index.row());
    switch (index.column()) {
    case Name:
        return qt(nameOf(site.operation)) + " " +
               qt(m_result->analysis().accesses[access].arrayName(m_result->kernel().program));
    case Formula:
        return qt(site.formula.isValid() ? site.formula.in(m_result->kernel().source.text) : site.text).simplified();
    default: return qt(m_result->badge(access).text);
    }
}

Qt::ItemFlags AccessModel::flags(const QModelIndex& index) const
{
    const bool isEditable = index.isValid() && index.column() == Formula && siteAt(index.row()).formula.isValid();
    return QAbstractTableModel::flags(index) | (isEditable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QString AccessModel::toolTipOf(int row) const
{
    const Access& access = m_result->analysis().accesses[accessAt(row)];
    const Site& site = siteAt(row);
    QString text = QString("Line %1: %2, %3 memory, %4 a lane")
                       .arg(QString::number(site.span.line), qt(site.text), qt(nameOf(access.space)),
                            qt(counted(site.width, "byte")));
    if (access.hasCounts()) {
        text +=
            QString("\nWhole launch (%1): %2, %3, ideal %4")
                .arg(qt(nameOf(access.status)), qt(counted(access.counts.requests, "request")),
                     qt(countedTransactions(access.counts.transactions, *m_result->kernel().launch.gpu, access.space)),
                     qt(grouped(access.counts.ideal)));
    }
    return site.note.empty() ? text : text + "\n" + qt(site.note);
}

} // namespace warplens::ui
