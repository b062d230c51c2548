#include "app/window/fixes/FixesPanel.h"

#include "app/window/model/Text.h"
#include "app/window/widgets/Remark.h"
#include "core/analysis/Sweep.h"
#include "core/base/Wording.h"

#include <fmt/format.h>

namespace warplens::ui {
namespace {

constexpr std::size_t kFixesAtFirst = 3;

/// "512", "16.4k", "2.1M"
QString briefly(std::int64_t count)
{
    auto value = static_cast<double>(count);
    for (const char* suffix : {"", "k", "M", "G", "T"}) {
        if (value < 999.5)
            return QString::number(value, 'g', 3) + suffix;
        value /= 1000;
    }
    return QString::number(static_cast<double>(count), 'g', 3);
}

QString totalsText(std::int64_t before, std::int64_t after, const Kernel& kernel, Space space)
{
    return FixesPanel::tr("%1 → %2 in the whole launch. That is a count, not a speed-up.")
        .arg(qt(grouped(before)), qt(countedTransactions(after, *kernel.launch.gpu, space)));
}

Badge::Tone toneOf(const Analysis& analysis)
{
    return fixes::caveatOf(analysis).empty() ? Badge::Tone::Cost : Badge::Tone::Provisional;
}

} // namespace

Badge badgeOfFix(const Analysis& before, const fixes::Fix& fix)
{
    return {fmt::format("{:.3g} → {:.3g}", meanTransactions(before.total(Space::Shared)), meanTransactions(fix.after)),
            toneOf(before), fix.after.severity};
}

FixesPanel::FixesPanel(Session& session, Reviewer& reviewer)
    : Section(tr("Fixes")), m_session(session), m_reviewer(reviewer), m_list(new QWidget)
{
    m_list->setLayout(column({}, 6));
    body().addWidget(m_list);
    connect(&reviewer, &Reviewer::outcomeChanged, this, &FixesPanel::showOutcome);
    // Old cards stay, greyed, until the new ones come, so that the column keeps still under a slider.
    connect(&reviewer, &Reviewer::currencyChanged, this, [this] { m_list->setEnabled(m_reviewer.isCurrent()); });
    connect(&session.document(), &Document::replaced, this, [this] { m_showsAll = false; });
}

std::unique_ptr<FixesPanel> FixesPanel::fullCopy() const
{
    auto copy = std::make_unique<FixesPanel>(m_session, m_reviewer);
    copy->m_showsAll = true;
    copy->showOutcome();
    return copy;
}

void FixesPanel::showOutcome()
{
    // Fewer cards must not pull a panel below from under the pointer.
    const bool isPointerBelow = !isWindow() && parentWidget()->underMouse() && !underMouse();
    m_list->setMinimumHeight(isPointerBelow ? m_list->height() : 0);
    clearLayout(*m_list->layout());
    m_list->setEnabled(m_reviewer.isCurrent());
    const Reviewer::Outcome* outcome = m_reviewer.outcome().get();
    setHint(outcome == nullptr || outcome->review.shared.fixes.empty() ? QString() : tr("wavefronts a request"));
    if (outcome == nullptr)
        return;
    showFixes(*outcome);
    showRemarks(*outcome);
    showAdvice(*outcome);
}

void FixesPanel::showFixes(const Reviewer::Outcome& outcome)
{
    const fixes::FixReport& report = outcome.review.shared;
    const std::size_t shown = m_showsAll ? report.fixes.size() : std::min(report.fixes.size(), kFixesAtFirst);
    for (const fixes::Fix& fix : std::span(report.fixes).first(shown)) {
        addCard(
            {.title = qt(fix.text.title),
             .figures = badgeOfFix(outcome.analysis, fix),
             .code = qt(fix.text.code),
             .price = qt(fixes::priceText(outcome.analysis, *fix.revision.analysis)),
             .toolTip = qt(fix.text.description) + "\n" +
                        totalsText(report.before.transactions, fix.after.transactions, *outcome.kernel, Space::Shared),
             .copyable = fix.text},
            &fix.revision);
    }
    if (shown < report.fixes.size()) {
        m_list->layout()->addWidget(linkButton(tr("Show %1 more").arg(report.fixes.size() - shown), [this] {
            m_showsAll = true;
            showOutcome();
        }));
    }
    for (const fixes::Suggestion& suggestion : report.suggestions) {
        addCard({.title = qt(suggestion.text.title),
                 .code = qt(suggestion.text.code),
                 .price = tr("to paste by hand"),
                 .toolTip = qt(suggestion.remark()),
                 .copyable = suggestion.text},
                nullptr);
    }
}

void FixesPanel::showRemarks(const Reviewer::Outcome& outcome)
{
    const fixes::Review& review = outcome.review;
    const auto add = [this](Remark::Sign sign, const QString& sentence, std::function<void()> onClick = {}) {
        m_list->layout()->addWidget(new Remark(sign, sentence, std::move(onClick)));
    };
    for (const fixes::LostWrite& lost : review.lostWrites)
        add(Remark::Sign::Error, qt(lost.message),
            [this, line = lost.span.line] { m_session.selection().chooseLine(line); });
    for (const fixes::Obstacle& obstacle : review.shared.obstacles)
        add(Remark::Sign::Info, tr("Conflicts remain in %1. %2").arg(qt(obstacle.array), qt(obstacle.reason)));
    const QString caveat = qt(fixes::caveatOf(outcome.analysis));
    if (review.shared.before.conflicts == 0 && review.advice.empty() && review.lostWrites.empty())
        add(caveat.isEmpty() ? Remark::Sign::Good : Remark::Sign::Info,
            caveat.isEmpty() ? tr("No bank conflicts to fix") : tr("No bank conflicts in what is known so far"));
    else if (!caveat.isEmpty())
        add(Remark::Sign::Warning, caveat);
}

void FixesPanel::showAdvice(const Reviewer::Outcome& outcome)
{
    const QString unit = qt(transactionName(*outcome.kernel->launch.gpu, Space::Global)) + "s";
    for (const fixes::Advice& advice : outcome.review.advice) {
        const QString figures = briefly(advice.before) + (advice.revision ? " → " : " → ≈") + briefly(advice.after);
        Badge badge{figures.toStdString(), Badge::Tone::Neutral};
        if (advice.revision)
            badge = {badge.text, toneOf(outcome.analysis), advice.revision->analysis->total(Space::Global).severity};
        addCard({.title = qt(advice.title),
                 .figures = badge,
                 .sentence = qt(advice.description),
                 .price = advice.revision ? tr("%1 in all").arg(unit) : tr("%1 in all, estimated").arg(unit),
                 .toolTip = (advice.revision ? QString() : tr("About ")) +
                            totalsText(advice.before, advice.after, *outcome.kernel, Space::Global)},
                advice.revision ? &*advice.revision : nullptr);
    }
}

void FixesPanel::addCard(FixCard::Content content, const fixes::Revision* revision)
{
    content.canApply = revision != nullptr;
    auto* card = new FixCard(std::move(content));
    m_list->layout()->addWidget(card);
    // The revision lies in the outcome, which these keep alive.
    const std::shared_ptr<const Reviewer::Outcome> outcome = m_reviewer.outcome();
    connect(card, &FixCard::entered, this, [this, outcome, revision] {
        if (m_reviewer.isCurrent())
            m_session.preview(revision->kernel->source.text);
    });
    connect(card, &FixCard::left, &m_session, &Session::endPreview);
    connect(card, &FixCard::applied, this,
            [this, outcome, revision] { m_reviewer.apply(*outcome->kernel, *revision); });
}

} // namespace warplens::ui
