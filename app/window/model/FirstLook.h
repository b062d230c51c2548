#pragma once

#include "app/window/model/Result.h"

namespace warplens::ui {

/// What the first result for a text should show, and what will follow it.
struct Look {
    std::shared_ptr<const Kernel> loaded;  ///< The text's kernel, if that is at hand.
    std::shared_ptr<const Kernel> earlier; ///< That of the text before, if there was one.
    Focus focus;
    Dim3 block{0, 0, 0}; ///< Unless the focus has a block.
    bool expectsWholeLaunch = true;
    bool mayGlimpse = false; ///< A block that would take more than a frame may be left unchecked and cut short.
};

/// `earlier` may be null; it spares parsing a text that a slider has made of its own.
Expected<std::shared_ptr<const Kernel>> loadAfter(const Kernel* earlier, const Source& source, const Loader& loader);

/// Loads a text and analyses one block of it.
Expected<Result> firstLookAt(const Source& source, const Loader& loader, const Look& look, const std::stop_token& stop);

} // namespace warplens::ui
