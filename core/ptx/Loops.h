#pragma once

#include "core/ptx/Builder.h"
#include "core/ptx/Forms.h"

namespace warplens::ptx {

// What ptxas does to loops that changes which lanes run together. Both add blocks, which are out of order.

/// ptxas runs a small counted loop four iterations at a time, then two, then one. Lanes with different counts part at
/// those steps, and loads that the iterations have in common are made once. The loops where neither can happen are
/// left alone. `forms` and `isUsed` are extended to the copies.
void unrollLoops(Builder& builder, const std::vector<char>& varies, std::vector<AccessForm>& forms,
                 std::vector<bool>& isUsed);

/// Lanes that break out of a loop run the code before their `break` at once, without waiting for those that break
/// later.
void runSideExitsInLoops(Graph& graph, const Structure& structure);

} // namespace warplens::ptx
