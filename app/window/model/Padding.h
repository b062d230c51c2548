#pragma once

#include "app/window/model/Result.h"

namespace warplens::ui {

/// For each element of the scene's shared array, whether it is padding: the block never uses it, and either it uses
/// most of the array or the declaration adds the element to a row, as in `[32 + PAD]`. Empty if there is none.
std::vector<bool> paddingOf(const Scene& scene, const std::stop_token& stop);

} // namespace warplens::ui
