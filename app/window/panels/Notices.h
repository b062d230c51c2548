#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/NoticeList.h"

namespace warplens::ui {

/// What stands under the verdict: a launch that the GPU can run, or the selected access's findings, missing data and
/// assumptions, each with the edits that settle it.
std::vector<Notice> noticesOnSelection(Session& session);

/// The assumptions that are not among those.
std::vector<Notice> otherAssumptions(Session& session);

} // namespace warplens::ui
