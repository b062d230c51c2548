#pragma once

#include "app/window/export/Sheet.h"
#include "app/window/model/Session.h"
#include "app/window/views/Picture.h"

namespace warplens::ui {

/// A grid with the session's marks and measurements. Of one that is too large, the part around the request is shown.
/// The legend is for a grid whose colours are costs.
Sheet gridSheet(Session& session, const std::shared_ptr<const Picture>& picture, bool hasLegend);

} // namespace warplens::ui
