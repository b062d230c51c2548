#include "app/window/panels/VerdictPanel.h"

#include "app/window/model/Text.h"
#include "app/window/panels/Notices.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"
#include "app/window/widgets/Pill.h"

namespace warplens::ui {
namespace {

QString meaningOf(Basis basis)
{
    switch (basis) {
    case Basis::Measured: return "The rule behind this prediction was measured on a GPU of this generation.";
    case Basis::Documented: return "The rule behind this prediction is in the maker's documentation.";
    case Basis::Assumed: break;
    }
    return "The rule behind this prediction is neither documented nor measured for this GPU.";
}

} // namespace

VerdictPanel::VerdictPanel(Session& session, QWidget* parent)
    : QWidget(parent),
      m_session(session),
      m_pill(new Pill),
      m_verdict(plainLabel()),
      m_basis(mutedLabel()),
      m_reason(mutedLabel()),
      m_notices(new NoticeList("Notices"))
{
    m_pill->setObjectName("Badge");
    m_verdict->setObjectName("Verdict");
    m_verdict->setFont(textFont(16, QFont::DemiBold));
    m_basis->setObjectName("Basis");
    m_basis->setFont(textFont(11));
    m_reason->setObjectName("Reason");
    m_reason->setAlignment(Qt::AlignTop);
    // Room for two lines, so that the grids keep still as the wording changes.
    m_reason->setMinimumHeight(2 * m_reason->fontMetrics().lineSpacing() + 2);
    for (QLabel* label : {m_verdict, m_reason}) {
        label->setWordWrap(true);
        label->setMinimumWidth(100);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }

    QHBoxLayout* headline = row({m_pill, m_verdict, m_basis}, 12);
    headline->setStretch(1, 1);
    QVBoxLayout* page = column({m_reason, m_notices}, 5);
    page->insertLayout(0, headline);
    setLayout(page);
    connect(&session, &Session::shownChanged, this, &VerdictPanel::showResult);
    showResult();
}

void VerdictPanel::showResult()
{
    const Result* result = m_session.shown().get();
    const std::optional<Diagnostic>& error = m_session.error();
    if (error) {
        const QString place = error->span.isValid() ? QString("Line %1 has an error").arg(error->span.line)
                                                    : "The text cannot be analysed";
        say({result != nullptr ? "stale" : "error", Badge::Tone::Neutral},
            place + (result != nullptr ? "; this is the last good picture" : ""),
            (error->span.isValid() ? QString("Column %1: ").arg(error->span.column) : "") + qt(error->message));
    } else if (result == nullptr) {
        say({"…", Badge::Tone::Neutral}, "Analysing", {});
    } else if (!result->scene.hasAccess()) {
        say({"empty", Badge::Tone::Neutral}, "No memory access yet",
            "Click Add to build one, choose an example, or paste a kernel or a forum post.");
    } else {
        const Explanation& explanation = result->explanation;
        say(explanation.badge, (m_session.isPreviewing() ? "Preview: " : "") + qt(explanation.verdict),
            (qt(explanation.reason) + " " + qt(explanation.remark)).trimmed());
    }
    m_reason->setForegroundRole(error ? QPalette::BrightText : QPalette::PlaceholderText);
    showBasis(error ? nullptr : m_session.shownScene());
    // A race would leave the notices for a moment, and the grids would jump.
    const bool isFleeting = result != nullptr && result->scene.isGlimpse() && m_session.awaitsFindings() &&
                            (result->isFirstLook || result->analysis().isExcerpt());
    if (!isFleeting)
        m_notices->setNotices(noticesOnSelection(m_session));
}

void VerdictPanel::say(const Badge& badge, const QString& verdict, const QString& reason)
{
    m_pill->setBadge(badge);
    m_verdict->setText(verdict);
    m_reason->setText(reason);
}

void VerdictPanel::showBasis(const Scene* scene)
{
    const bool hasRule = scene != nullptr && scene->access().hasCounts();
    m_basis->setText(hasRule ? "by a" + QString(scene->access().basis == Basis::Assumed ? "n " : " ") +
                                   qt(nameOf(scene->access().basis)) + " rule"
                             : "");
    m_basis->setToolTip(hasRule ? meaningOf(scene->access().basis) : "");
}

} // namespace warplens::ui
