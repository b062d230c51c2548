#pragma once

#include "app/window/model/Result.h"

namespace warplens::ui {

/// What the first result for a text should show, and what will follow it.
struct Look {
    Focus focus;
    Dim3 block{0, 0, 0}; ///< Unless the focus has a block.
    bool expectsWholeLaunch = true;
    bool mayGlimpse = false; ///< A block that would take more than a frame may be left unchecked and cut short.

    bool operator==(const Look&) const = default;
};

/// Loads a text and analyses one block of it. If a slider has made it of the text of `earlier`, which may be null, it
/// is not parsed again.
Expected<Result> firstLookAt(const Source& source, const Kernel* earlier, const Loader& loader, const Look& look,
                             const std::stop_token& stop);

/// Where a slider has moved in a text of many accesses, the picture of the one in focus, from an excerpt of the text.
/// It comes well before the first look, but lacks most other accesses. Null if there is no need, or it will not do.
std::shared_ptr<const Result> peekAt(const Source& source, const Kernel& earlier, const Look& look,
                                     const std::stop_token& stop);

} // namespace warplens::ui
