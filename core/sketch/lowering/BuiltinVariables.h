#pragma once

#include <array>
#include <string_view>

namespace warplens::sketch {

struct BuiltinVariable {
    std::string_view name;
    std::string_view help;
};

constexpr auto kBuiltinVariables = std::to_array<BuiltinVariable>({
    {"threadIdx", "The thread's place in its block."},
    {"blockIdx", "The block's place in the grid."},
    {"blockDim", "The shape of a block."},
    {"gridDim", "The shape of the grid."},
    {"warpSize", "The lanes in a warp: 32, or 64 on some AMD GPUs."},
    {"tx", "threadIdx.x as an int."},
    {"ty", "threadIdx.y as an int."},
    {"tz", "threadIdx.z as an int."},
    {"bx", "blockIdx.x as an int."},
    {"by", "blockIdx.y as an int."},
    {"bz", "blockIdx.z as an int."},
    {"tid", "The thread's flat number in its block."},
    {"lane", "The thread's number in its warp."},
    {"warp", "The warp's number in its block."},
    {"true", ""},
    {"false", ""},
    {"nullptr", ""},
});

} // namespace warplens::sketch
