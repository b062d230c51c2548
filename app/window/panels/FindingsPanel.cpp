#include "app/window/panels/FindingsPanel.h"

#include "app/window/model/Text.h"
#include "core/base/Wording.h"

#include <set>

namespace warplens::ui {
namespace {

constexpr std::size_t kMostLines = 40;

QString sentenceOf(const Divergence& divergence, const Condition& condition)
{
    const QString where =
        QString("Line %1: %2 ").arg(QString::number(condition.span.line), qt(condition.text).simplified());
    if (divergence.isDataDependent)
        return where + "depends on data that the text does not give.";
    if (divergence.splits == 0)
        return where + "never splits a warp.";
    return where + QString("splits a warp %1 of %2.")
                       .arg(qt(grouped(divergence.splits)), qt(counted(divergence.evaluations, "time")));
}

} // namespace

void showFinding(Selection& selection, const Result& result, const Finding& finding)
{
    if (finding.access != kNone)
        selection.choose(result.key(finding.access), finding.at);
    else
        selection.goTo(finding.at);
    Mark mark{.lines = {finding.span.line, finding.otherSpan.line}};
    std::erase(mark.lines, 0);
    for (const int thread : finding.threads)
        mark.threads.set(thread);
    selection.pin(mark);
}

FindingsPanel::FindingsPanel(Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_findings{new Section("Findings")}, m_branches{new Section("Branches")}
{
    m_branches.section->setHint("divergence is not a bank conflict");
    for (Section* section : {m_findings.section, m_branches.section}) {
        section->body().setSpacing(0);
        section->hide();
    }
    setLayout(column({m_findings.section, m_branches.section}, 0));
    connect(&session, &Session::resultChanged, this, &FindingsPanel::showResult);
}

void FindingsPanel::showResult()
{
    const Result* result = m_session.result().get();
    const bool isChecking = m_session.awaitsFindings() && !result->isFirstLook;
    m_findings.section->setHint(m_session.error() ? "stale" : isChecking ? "checking…" : "");
    if (m_session.awaitsFindings())
        return;
    fill(m_findings, result != nullptr ? findingLines() : std::vector<Line>());
    fill(m_branches, result != nullptr ? branchLines() : std::vector<Line>());
}

std::vector<FindingsPanel::Line> FindingsPanel::findingLines() const
{
    const std::shared_ptr<const Result>& result = m_session.result();
    const Analysis& analysis = result->analysis();
    std::vector<Line> lines;
    std::set<int> neverStored;
    for (const Finding& finding : analysis.findings) {
        if (result->isOnlyARemark(finding)) {
            neverStored.insert(analysis.accesses[finding.access].buffer);
            continue;
        }
        lines.push_back({finding.isError ? Remark::Sign::Error : Remark::Sign::Warning,
                         QString("Line %1: %2").arg(QString::number(finding.span.line), qt(finding.message)),
                         [this, result, &finding] { showFinding(m_session.selection(), *result, finding); }});
    }
    if (lines.empty() && !analysis.accesses.empty()) {
        const bool isSure = analysis.isComplete() && result->kernel().program.assumptions.empty() &&
                            result->kernel().program.racesUnchecked.empty() &&
                            std::ranges::all_of(analysis.accesses, &Access::hasCounts);
        lines.push_back(isSure
                            ? Line{Remark::Sign::Good, "No races in shared memory, nothing out of bounds, all aligned."}
                            : Line{Remark::Sign::Info, "Nothing found in what could be checked so far."});
    }
    for (const int buffer : neverStored) {
        lines.push_back({Remark::Sign::Info, "The text never stores to " +
                                                 qt(result->kernel().program.buffers[buffer].name) +
                                                 ", so what it holds is unknown."});
    }
    for (const auto* sentences : {&result->kernel().notes, &analysis.unchecked}) {
        for (const std::string& sentence : *sentences)
            lines.push_back({Remark::Sign::Info, qt(sentence)});
    }
    return lines;
}

std::vector<FindingsPanel::Line> FindingsPanel::branchLines() const
{
    const Result& result = *m_session.result();
    std::vector<Line> lines;
    for (const Divergence& divergence : result.analysis().divergence) {
        const Condition& condition = result.kernel().program.conditions[divergence.condition];
        const bool isUniform = divergence.splits == 0 && !divergence.isDataDependent;
        lines.push_back({isUniform ? Remark::Sign::Good : Remark::Sign::Info, sentenceOf(divergence, condition),
                         [this, line = condition.span.line] { m_session.selection().pin({.lines = {line}}); }});
    }
    std::ranges::stable_partition(lines, [](const Line& line) { return line.sign != Remark::Sign::Good; });
    return lines;
}

void FindingsPanel::fill(List& list, std::vector<Line> lines)
{
    if (const std::size_t count = lines.size(); count > kMostLines + 1) {
        lines.resize(kMostLines);
        lines.push_back(
            {Remark::Sign::Info, QString("And %1 more, which warplens-cli analyze lists.").arg(count - kMostLines)});
    }
    for (; list.remarks.size() > lines.size(); list.remarks.pop_back())
        discard(list.remarks.back());
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const Line& line = lines[index];
        if (index == list.remarks.size()) {
            list.section->body().addWidget(list.remarks.emplace_back(new Remark(line.sign, line.text)));
            list.remarks.back()->show();
        }
        list.remarks[index]->say(line.sign, line.text, line.show);
    }
    list.section->setVisible(!lines.empty());
}

} // namespace warplens::ui
