#pragma once

#include "core/ptx/Module.h"
#include "gpu/compile/Nvrtc.h"

namespace warplens::compile {

/// A finished job. The module points into the output.
struct Compilation {
    NvrtcOutput output;
    Expected<ptx::Module> module;
};

/// Runs the job, unless it was run lately. If another thread is running the same one, it waits for that.
std::shared_ptr<const Compilation> compileOnce(const Nvrtc& nvrtc, const NvrtcJob& job);

/// The result of the job if there is one already; otherwise nothing.
std::shared_ptr<const Compilation> finishedCompilation(const NvrtcJob& job);

/// How often NVRTC has been started.
int compilationCount();
int runningCount();

} // namespace warplens::compile
