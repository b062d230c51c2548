#pragma once

#include "app/window/model/Session.h"

namespace warplens::ui {

/// Serves one more wavefront or transaction of the shown request, or one fewer. The whole request comes before the
/// first. Past either end it changes nothing and returns false.
bool serveNeighbour(Session& session, bool isForward);

/// "Warp 0 of 8 · wavefront 3 of 8 serves lanes 4 and 20"
QString playbackText(const Scene& scene, std::optional<int> served);

} // namespace warplens::ui
