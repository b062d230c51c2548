#pragma once

#include "app/window/panels/Notices.h"
#include "app/window/widgets/Section.h"

namespace warplens::ui {

/// The assumptions that do not stand under the verdict.
class AssumptionsPanel : public Section {
public:
    explicit AssumptionsPanel(Session& session) : Section("Other assumptions")
    {
        auto* list = new NoticeList("List of other assumptions");
        body().addWidget(list);
        hide();
        connect(&session, &Session::resultChanged, this, [this, list, &session] {
            list->setNotices(otherAssumptions(session));
            setVisible(!list->notices().empty());
        });
    }
};

} // namespace warplens::ui
