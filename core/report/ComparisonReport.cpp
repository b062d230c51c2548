#include "core/report/Reports.h"

#include <algorithm>

namespace warplens {

void printComparison(Page& page, const Kernel& kernel, const Comparison& comparison)
{
    page.line(shapeAndModeText(kernel), Ink::Faint);
    page.line();
    std::vector<Page::Row> rows{{{"line"}, {"access"}}};
    for (const Comparison::Column& column : comparison.columns)
        rows.front().push_back({estimateMark(column.isEstimate).append(column.gpu->id)});
    bool isAnyAssumed = false;
    for (const Comparison::Row& row : comparison.rows) {
        Page::Row& cells =
            rows.emplace_back(Page::Row{{std::to_string(row.span.line)}, {shortened(row.label, 32), Ink::Plain, true}});
        for (const std::optional<Comparison::Cell>& cell : row.cells) {
            const bool isAssumed = cell && cell->basis == Basis::Assumed;
            cells.push_back(cell ? badgeCell(cell->badge) : Page::Cell{"–", Ink::Faint});
            cells.back().text += isAssumed ? "*" : "";
            isAnyAssumed |= isAssumed;
        }
    }
    page.table(rows, "rl" + std::string(comparison.columns.size(), 'l'));
    if (isAnyAssumed) {
        page.line();
        page.paragraph("* This rule is assumed, not measured or documented.");
    }
    if (std::ranges::any_of(comparison.columns, &Comparison::Column::isEstimate))
        printEstimateNote(page);
    for (const Comparison::Column& column : comparison.columns) {
        if (column.refusal.empty() && column.errors.empty())
            continue;
        page.heading(column.gpu->id);
        if (!column.refusal.empty())
            page.paragraph(column.refusal, {"cannot run", Ink::Warning});
        for (const Finding& finding : column.errors)
            printFinding(page, finding);
    }
    printAssumptions(page, kernel);
}

} // namespace warplens
