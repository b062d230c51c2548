#pragma once

#include <cstdint>

namespace warplens {

constexpr std::int64_t kMaxFileBytes = std::int64_t{16} << 20;
constexpr int kMaxNesting = 256; ///< Of brackets, blocks, macros or calls.
constexpr std::int64_t kMaxTokens = 4'000'000;
constexpr std::int64_t kMaxBlockInstructions = 100'000'000;
constexpr std::int64_t kMaxDataElements = 256'000'000;

} // namespace warplens
