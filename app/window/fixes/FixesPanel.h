#pragma once

#include "app/window/fixes/FixCard.h"
#include "app/window/fixes/Reviewer.h"
#include "app/window/widgets/Section.h"

namespace warplens::ui {

/// The ranked layouts and the advice for global memory, or why there are none.
class FixesPanel : public Section {
    Q_OBJECT

public:
    FixesPanel(Session& session, Reviewer& reviewer);

    bool isCurrent() const { return m_reviewer.isCurrent(); }
    /// Another panel, which lists every fix.
    std::unique_ptr<FixesPanel> fullCopy() const;

private:
    void showOutcome();
    void showFixes(const Reviewer::Outcome& outcome);
    void showAdvice(const Reviewer::Outcome& outcome);
    void showRemarks(const Reviewer::Outcome& outcome);
    void addCard(FixCard::Content content, const fixes::Revision* revision);

    Session& m_session;
    Reviewer& m_reviewer;
    QWidget* m_list;
    bool m_showsAll = false;
};

/// "4.5 → 1": the mean wavefronts of a request, in the colour of the worst that is left.
Badge badgeOfFix(const Analysis& before, const fixes::Fix& fix);

} // namespace warplens::ui
