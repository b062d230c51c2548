#pragma once

#include "core/program/Program.h"

namespace warplens {

/// The parts of the launch that the user left to their defaults.
struct Defaults {
    std::optional<Dim3> block;
    std::optional<Dim3> grid;
};

/// Completes a front end's assumptions with those about the launch and about unmeasured rules, and records which sites
/// and instructions rest on each. An assumed value that decides no access and no barrier becomes unknown, and an
/// assumption that nothing rests on is dropped.
void settleAssumptions(Program& program, const Defaults& defaults);

} // namespace warplens
