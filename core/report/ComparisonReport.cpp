#include "core/report/Reports.h"

namespace warplens {

void printComparison(Terminal& terminal, const Comparison& comparison)
{
    std::vector<Terminal::Row> rows{{{"line"}, {"access"}}};
    for (const Comparison::Column& column : comparison.columns)
        rows.front().push_back({std::string(column.gpu->id)});
    bool isAnyAssumed = false;
    for (const Comparison::Row& row : comparison.rows) {
        Terminal::Row& cells =
            rows.emplace_back(Terminal::Row{{std::to_string(row.span.line)}, {shortened(row.label, 32)}});
        for (const std::optional<Comparison::Cell>& cell : row.cells) {
            const bool isAssumed = cell && cell->basis == Basis::Assumed;
            cells.push_back(cell ? badgeCell(cell->badge) : Terminal::Cell{"–", Ink::Faint});
            cells.back().text += isAssumed ? "*" : "";
            isAnyAssumed |= isAssumed;
        }
    }
    terminal.table(rows, "rl" + std::string(comparison.columns.size(), 'l'));
    if (isAnyAssumed) {
        terminal.line();
        terminal.paragraph("* This rule is assumed, not measured or documented.");
    }
    for (const Comparison::Column& column : comparison.columns) {
        if (column.refusal.empty() && column.errors.empty())
            continue;
        terminal.heading(column.gpu->id);
        if (!column.refusal.empty())
            terminal.paragraph(column.refusal, {"cannot run", Ink::Warning});
        for (const Finding& finding : column.errors)
            printFinding(terminal, finding);
    }
}

} // namespace warplens
