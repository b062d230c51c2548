#pragma once

#include "app/window/views/Picture.h"

namespace warplens::ui {

bool isSharedLoad(const Program& program, const Access& access);

/// The block in its own shape, each thread with the thread that wrote the value that it loads.
std::unique_ptr<Picture> writersPicture(const Scene& scene);

} // namespace warplens::ui
