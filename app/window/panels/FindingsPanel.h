#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/Remark.h"
#include "app/window/widgets/Section.h"

namespace warplens::ui {

/// Races, overruns and their like, what was not checked, and how often each condition splits a warp.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Session& session, QWidget* parent = nullptr);

private:
    struct Line {
        Remark::Sign sign = Remark::Sign::Info;
        QString text;
        std::function<void()> show;
    };
    struct List {
        Section* section = nullptr;
        std::vector<Remark*> remarks; ///< They are used again, since making dozens takes longer than a frame.
    };

    void showResult();
    std::vector<Line> findingLines() const;
    std::vector<Line> branchLines() const;
    static void fill(List& list, std::vector<Line> lines);

    Session& m_session;
    List m_findings;
    List m_branches;
};

/// Selects the request of a finding, and marks its threads and lines.
void showFinding(Selection& selection, const Result& result, const Finding& finding);

} // namespace warplens::ui
