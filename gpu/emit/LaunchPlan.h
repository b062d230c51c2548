#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::matching {

/// What the host must do to launch a whole kernel. Measuring carries it out, and the exported program spells it out.
struct LaunchPlan {
    /// Memory that holds one of `Program::buffers`, as far as the launch reaches into it.
    struct Allocation {
        std::string name; ///< Unique, and valid in C++.
        std::int64_t bytes = 0;
        std::string symbol;                 ///< If the module declares it: its name there.
        const Contents* contents = nullptr; ///< In the Program. Without any it holds zeros.
        bool isRestored = false;            ///< The kernel changes its contents, so each run needs them anew.
    };

    /// A pointer or a number within an argument.
    struct Field {
        int offset = 0;
        int bytes = 8;
        int allocation = kNone; ///< For a pointer.
        std::uint64_t bits = 0;
    };

    /// Bytes that no field covers are 0.
    struct Argument {
        std::string name;
        int bytes = 8;
        std::vector<Field> fields;
    };

    std::vector<Allocation> allocations;
    std::vector<Argument> arguments;
    std::int64_t dynamicSharedBytes = 0;
};

/// The allocation for a buffer, without a symbol.
LaunchPlan::Allocation allocationFor(const Kernel& kernel, const Analysis& analysis, int buffer, std::string name);

/// For the user's own kernel, in compiled mode.
LaunchPlan planCompiledLaunch(const Kernel& kernel, const Analysis& analysis);

} // namespace warplens::matching
