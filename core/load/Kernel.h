#pragma once

#include "core/execution/Launch.h"
#include "core/program/Program.h"
#include "core/source/Settings.h"

#include <functional>
#include <mutex>

namespace warplens {

class ParsedSketch;
class Plan;

/// A text that is ready to run. It never changes, so threads can share it.
struct Kernel {
    struct Planned {
        std::once_flag once;
        std::shared_ptr<const Plan> plan;
    };

    /// The program as the executor runs it. It is made on first use, since a `Glimpse` can do without it.
    const Plan& plan() const;

    Source source;
    Settings settings;
    Mode mode = Mode::Written;
    Launch launch;
    Program program;
    std::optional<int> registers;               ///< For each thread, where known.
    std::string ptx;                            ///< As compiled: the whole module.
    std::vector<std::string> notes;             ///< Remarks on how it was read, to show beside the result.
    std::shared_ptr<const ParsedSketch> parsed; ///< Kept for `loadVariant`, if a slider may follow.
    std::shared_ptr<Planned> planned = std::make_shared<Planned>();
};

/// How sweeps, fixes and comparisons turn a changed text into a kernel. It may be called from several threads at once.
using Loader = std::function<Expected<Kernel>(const Source&)>;

} // namespace warplens
