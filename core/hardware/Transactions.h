#pragma once

#include "core/hardware/Schedule.h"

namespace warplens {

constexpr int kSectorBytes = 32;
constexpr int kLineBytes = 128;

/// Otherwise a request is served in transactions.
constexpr bool isBanked(Space space)
{
    return space == Space::Shared || space == Space::Constant;
}

/// What a request to global memory moves, by address.
std::vector<Transaction> transactionsOf(const Request& request, const Gpu& gpu);

/// In whole sectors.
int bytesAskedBy(const Request& request);

/// Bytes moved over bytes asked for, at least 1.
float wasteOf(int bytesMoved, int bytesAsked);

} // namespace warplens
