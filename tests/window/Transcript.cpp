#include "tests/window/Transcript.h"

#include "app/window/editor/Editor.h"
#include "app/window/measure/CostChart.h"
#include "app/window/model/Text.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/Pill.h"
#include "app/window/widgets/Remark.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>

namespace warplens::test {
namespace {

using namespace ui;

bool tellsOfEarlierActions(const QWidget& widget)
{
    static const QStringList kNames{"Measuring notices", "File notices", "Measure", "Completions",
                                    "qt_toolbar_ext_button"};
    const auto* label = qobject_cast<const QLabel*>(&widget);
    return kNames.contains(widget.objectName()) || widget.inherits("QMenuBar") ||
           (label != nullptr && label->text().startsWith("The whole kernel was not timed"));
}

QString textOf(const Badge& badge)
{
    return QString("%1 (%2, %3)").arg(qt(badge.text)).arg(static_cast<int>(badge.tone)).arg(badge.severity);
}

QStringList linesOf(const GridView& view)
{
    const Picture* picture = view.picture();
    if (picture == nullptr)
        return {};
    const Picture::Frame& frame = picture->frame();
    QStringList lines{frame.title + ": " + frame.caption + frame.placeholder};
    for (int row = 0; row < frame.rows.count; ++row) {
        QString& line = lines.emplace_back(picture->rowLabel(row) + ":");
        for (int column = 0; column < frame.columns.count; ++column) {
            const Cell cell = picture->cellAt({column, row}, {});
            line += ' ' + cell.text + '/' + QString::number(cell.fill, 16) + '/' +
                    QString::number(static_cast<int>(cell.look));
        }
    }
    return lines;
}

QStringList linesOf(const QAbstractItemModel& model)
{
    QStringList lines(model.rowCount());
    for (int row = 0; row < model.rowCount(); ++row) {
        for (int column = 0; column < model.columnCount(); ++column) {
            for (const int role : {Qt::DisplayRole, Qt::ToolTipRole})
                lines[row] += model.index(row, column).data(role).toString() + " | ";
        }
    }
    return lines;
}

QStringList linesOf(const CostChart& chart)
{
    QStringList lines{QString("column %1").arg(chart.current())};
    for (const CostChart::Column& column : chart.columns())
        lines << QString("%1: %2, %3; ").arg(column.label).arg(column.predicted).arg(column.measured.value_or(-1)) +
                     column.toolTip;
    return lines;
}

QStringList linesOf(const Editor& editor)
{
    QStringList lines = editor.toPlainText().split('\n');
    for (int line = 0; line < lines.size(); ++line)
        lines[line] += " | " + textOf(editor.badgeOn(line + 1).value_or(Badge()));
    return lines;
}

/// Absent for a widget that only holds others.
std::optional<QStringList> ownLinesOf(const QWidget& widget)
{
    // Which of its grids have room depends on the pictures before.
    if (const auto* stage = qobject_cast<const Stage*>(&widget)) {
        QStringList lines;
        for (const GridView* view : stage->findChildren<GridView*>())
            lines += transcriptOf(*view);
        return lines;
    }
    if (const auto* view = qobject_cast<const GridView*>(&widget))
        return linesOf(*view);
    if (const auto* editor = qobject_cast<const Editor*>(&widget))
        return linesOf(*editor);
    if (const auto* chart = qobject_cast<const CostChart*>(&widget))
        return linesOf(*chart);
    if (const auto* table = qobject_cast<const QTableView*>(&widget))
        return linesOf(*table->model());
    if (const auto* code = qobject_cast<const QPlainTextEdit*>(&widget))
        return QStringList(code->toPlainText());
    if (const auto* pill = qobject_cast<const Pill*>(&widget))
        return QStringList(textOf(pill->badge()));
    if (const auto* remark = qobject_cast<const Remark*>(&widget))
        return QStringList(remark->sentence());
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget))
        return QStringList(button->text() + (button->isChecked() ? " (on)" : ""));
    if (const auto* label = qobject_cast<const QLabel*>(&widget))
        return QStringList(label->text());
    if (const auto* field = qobject_cast<const QLineEdit*>(&widget))
        return QStringList(field->text() + " | " + field->placeholderText());
    if (const auto* choice = qobject_cast<const QComboBox*>(&widget))
        return QStringList(choice->currentText()) + linesOf(*choice->model());
    return std::nullopt;
}

} // namespace

QStringList transcriptOf(const QWidget& widget)
{
    std::optional<QStringList> lines = ownLinesOf(widget);
    if (!lines) {
        QList<QWidget*> parts = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
        parts.removeIf([](const QWidget* part) { return !part->isVisible() || tellsOfEarlierActions(*part); });
        // Some are made when first needed, so their order as children says nothing.
        std::ranges::stable_sort(
            parts, {}, [](const QWidget* part) { return std::tuple(part->isWindow(), part->x(), part->y()); });
        lines.emplace();
        for (const QWidget* part : parts)
            *lines += transcriptOf(*part);
    } else if (!widget.isEnabled()) {
        lines->append("(greyed)");
    }
    if (!widget.objectName().isEmpty()) {
        for (QString& line : *lines)
            line.prepend(widget.objectName() + " > ");
    }
    return *lines;
}

} // namespace warplens::test
