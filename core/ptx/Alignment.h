#pragma once

#include "core/ptx/DataFlow.h"

#include <array>

namespace warplens::ptx {

// What ptxas can prove of alignment: how many of a value's low bits are 0.

/// Where ptxas puts each shared variable, by its declaration.
using SharedOffsets = std::map<int, std::int64_t>;

constexpr int kAllZeros = 32;

int zerosOf(std::uint64_t constant);

/// Of a step's result, given those of its inputs, and its second input if that is a constant.
int zerosAfter(const Step& step, const SharedOffsets& shared, const std::array<int, 3>& inputs,
               std::optional<std::uint64_t> constant);

/// Those that each register has at every moment. This is all that ptxas knows of a loop's variable.
std::vector<int> findZeros(const DataFlow& flow, const SharedOffsets& shared);

} // namespace warplens::ptx
