#pragma once

#include "core/hardware/Gpu.h"

namespace warplens {

struct Launch {
    const Gpu* gpu = &defaultGpu();
    Dim3 block{32, 1, 1};
    Dim3 grid;

    int threads() const { return static_cast<int>(block.count()); }
    int warps() const { return (threads() + gpu->lanes - 1) / gpu->lanes; }
};

} // namespace warplens
