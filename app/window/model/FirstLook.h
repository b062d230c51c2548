#pragma once

#include "app/window/model/Result.h"

namespace warplens::ui {

/// What the first result for a text should show, and what will follow it.
struct Look {
    std::shared_ptr<const Kernel> loaded; ///< The text's kernel, if that is at hand.
    Focus focus;
    Dim3 block{0, 0, 0}; ///< Unless the focus has a block.
    bool expectsWholeLaunch = true;
    bool mayGlimpse = false; ///< A block that would take more than a frame may be left unchecked and cut short.
};

/// Loads a text and analyses one block of it.
Expected<Result> firstLookAt(const Source& source, const Loader& loader, const Look& look, const std::stop_token& stop);

} // namespace warplens::ui
