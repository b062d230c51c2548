#pragma once

#include "app/window/views/Picture.h"

namespace warplens::ui {

// Each needs a scene with an access.

/// Banks across and wavefronts down, or the passes of constant memory.
std::unique_ptr<Picture> banksPicture(const Scene& scene);
/// The lines of global memory that the request touches, with the bytes used and wasted.
std::unique_ptr<Picture> segmentsPicture(const Scene& scene);
/// The block in its own shape.
std::unique_ptr<Picture> threadsPicture(const Scene& scene);
/// The accessed array in its declared shape.
std::unique_ptr<Picture> arrayPicture(const Scene& scene);

/// Banks or segments, whichever serve the access.
inline std::unique_ptr<Picture> requestPicture(const Scene& scene)
{
    return scene.isOnChip() ? banksPicture(scene) : segmentsPicture(scene);
}

} // namespace warplens::ui
