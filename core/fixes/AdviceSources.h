#pragma once

#include "core/fixes/Advice.h"
#include "core/fixes/BufferSample.h"
#include "core/fixes/Code.h"

namespace warplens::fixes {

constexpr int kWidestAccess = 16;

/// Swapping x and y, and other block shapes. Each thread's work stays the same; only which threads form a warp changes.
std::vector<Advice> adviseOnLaunch(const Original& original, const Code& code);

/// Changes to one buffer that the user has to make, with estimates.
std::vector<Advice> adviseOnBuffer(const Original& original, const Code& code, int buffer, const BufferSample& sample);

/// Whether a change saves enough to be worth reading about.
constexpr bool isWorthwhile(std::int64_t before, std::int64_t after)
{
    return after < before - before / 20;
}

} // namespace warplens::fixes
