#pragma once

#include "app/window/views/Picture.h"

namespace warplens::ui {

struct StagePictures {
    const Picture& request;
    const Picture& threads;
    const Picture& array;
    const Picture* companion = nullptr;
};

/// The places of the pictures. The companion's is null if there is no room for it.
struct Arrangement {
    QRect request;
    QRect threads;
    QRect array;
    QRect companion;
};

/// How tall the request is when its rows are as large as they get, and as small as keeps their numbers.
struct RequestHeights {
    int roomy = 0;
    int tight = 0;

    /// Grows to fit this request too.
    void include(const Picture& request, int width);
};

/// Puts the request on top, and the threads and the array beside or above each other, whichever keeps their numbers.
Arrangement arrange(const StagePictures& pictures, QSize size, RequestHeights request);

} // namespace warplens::ui
