#pragma once

#include "core/analysis/Analysis.h"

namespace warplens::measuring {

/// The first access whose addresses are unknown, and what would make them known.
std::optional<Diagnostic> unknownAddresses(const Kernel& kernel, const Analysis& analysis);

/// Fails, with the reason, for a text that must not reach a GPU: one with an overrun, a misaligned access, a barrier
/// under divergence or an unknown address. A finding that rests on an assumption counts, as the assumed value would
/// run.
Expected<void> checkSafeToRun(const Kernel& kernel, const Analysis& analysis);

/// Fails if the text uses what the GPU that it was loaded for lacks.
Expected<void> checkSupported(const Kernel& kernel, const Analysis& analysis);

/// Fails where the accesses can be replayed, but nothing shows that the whole kernel stays in its buffers and ends.
Expected<void> checkWholeKernel(const Kernel& kernel, const Analysis& analysis);

} // namespace warplens::measuring
