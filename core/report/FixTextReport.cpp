#include "core/base/Wording.h"
#include "core/report/FixReports.h"
#include "core/report/Reports.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

namespace warplens {
namespace {

void printCode(Terminal& terminal, std::string_view code)
{
    while (!code.empty())
        terminal.line(fmt::format("    {}", takeLine(code)));
}

/// The first lines of the revised text that an edit touches.
void printChangedLines(Terminal& terminal, const fixes::Revision& revision)
{
    constexpr int kMostLines = 20;
    const std::string_view text = revision.kernel->source.text;
    std::string_view rest = text;
    int number = 0;
    int changed = 0;
    std::int64_t shift = 0;
    for (const TextEdit& edit : revision.edits) {
        const std::size_t begin = edit.begin + shift;
        const std::size_t end = begin + std::max<std::size_t>(edit.replacement.size(), 1);
        shift += std::ssize(edit.replacement) - static_cast<std::int64_t>(edit.end - edit.begin);
        while (!rest.empty() && text.size() - rest.size() < end) {
            const std::string_view line = takeLine(rest);
            ++number;
            if ((text.size() - rest.size() > begin || rest.empty()) && ++changed <= kMostLines)
                terminal.line(fmt::format("  {:>4}  {}", number, line), Ink::Faint);
        }
    }
    if (changed > kMostLines)
        terminal.line("        … and " + counted(changed - kMostLines, "more line"), Ink::Faint);
}

void printFix(Terminal& terminal, const Kernel& kernel, const Analysis& analysis, const fixes::Fix& fix, int number)
{
    terminal.heading(fmt::format("{}. {}: {}", number, fix.array, fix.text.title));
    terminal.line(fmt::format("  {0}{1} → {0}{2}, {3} left, {4}", estimateMark(!analysis.isComplete()),
                              grouped(analysis.total(Space::Shared).transactions),
                              countedTransactions(fix.after.transactions, *kernel.launch.gpu, Space::Shared),
                              fix.after.conflicts == 0 ? "no conflicts" : counted(fix.after.conflicts, "conflict"),
                              fixes::priceText(analysis, *fix.revision.analysis)),
                  inkFor(fix.after.severity));
    terminal.paragraph(fix.text.description);
    printChangedLines(terminal, fix.revision);
    printCode(terminal, fix.text.cute);
    printCode(terminal, fix.text.tma);
}

void printAdvice(Terminal& terminal, const Kernel& kernel, const Analysis& analysis, const fixes::Advice& advice,
                 int number)
{
    terminal.heading(advice.revision ? fmt::format("{}. {}", number, advice.title) : advice.title);
    const std::string mark = estimateMark(!analysis.isComplete());
    terminal.line(fmt::format("  {}{} → {}{}", mark, grouped(advice.before), advice.revision ? mark : "about ",
                              countedTransactions(advice.after, *kernel.launch.gpu, Space::Global)));
    terminal.paragraph(advice.description);
    if (advice.revision)
        printChangedLines(terminal, *advice.revision);
}

void printRemarks(Terminal& terminal, const fixes::Review& review)
{
    for (const fixes::Suggestion& suggestion : review.shared.suggestions) {
        terminal.heading(fmt::format("{}: {}", suggestion.array, suggestion.text.title));
        terminal.paragraph(suggestion.remark());
        printCode(terminal, suggestion.text.cpp);
        printCode(terminal, suggestion.text.cute);
        printCode(terminal, suggestion.text.tma);
    }
    for (const fixes::Obstacle& obstacle : review.shared.obstacles) {
        terminal.heading(fmt::format("Conflicts remain in {}", obstacle.array));
        terminal.paragraph(obstacle.reason);
    }
    for (const fixes::LostWrite& lost : review.lostWrites) {
        terminal.line();
        terminal.paragraph(lost.message, {fmt::format("line {}", lost.span.line), Ink::Warning});
    }
}

} // namespace

void printReview(Terminal& terminal, const Kernel& kernel, const Analysis& analysis, const fixes::Review& review)
{
    const Counts& shared = review.shared.before;
    terminal.line(launchText(kernel), Ink::Faint);
    if (shared.conflicts > 0)
        terminal.line(fmt::format("Shared memory has {}{}.", estimateMark(!analysis.isComplete()),
                                  counted(shared.conflicts, "conflict")));
    else
        terminal.line(review.advice.empty() ? "No bank conflicts were found, and there is no advice for global memory."
                                            : "No bank conflicts were found.");
    if (const std::string caveat = fixes::caveatOf(analysis); !caveat.empty())
        terminal.line(caveat, Ink::Warning);
    int number = 0;
    for (const fixes::Fix& fix : review.shared.fixes)
        printFix(terminal, kernel, analysis, fix, ++number);
    printRemarks(terminal, review);
    for (const fixes::Advice& advice : review.advice)
        printAdvice(terminal, kernel, analysis, advice, advice.revision ? ++number : 0);
    printAssumptions(terminal, kernel);
    if (number > 0) {
        terminal.line();
        terminal.line("These are counts, not speed-ups. --apply N prints the text with change N.", Ink::Faint);
    }
}

} // namespace warplens
