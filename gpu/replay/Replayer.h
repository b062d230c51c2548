#pragma once

#include "gpu/driver/Context.h"
#include "gpu/measurement/Pattern.h"

namespace warplens::measuring {

/// Times requests on a GPU, in launches of a few milliseconds at most. It needs only the driver.
class Replayer {
public:
    explicit Replayer(Context& context) : m_context(context) {}

    /// One timing for each pattern. They must all have the same instruction.
    std::vector<Timing> time(std::span<const Pattern> patterns);

    /// Gives back the large buffer of the global replays.
    void releaseMemory() { m_buffer = {}; }

private:
    const Context::Function& functionFor(const MemoryInstruction& instruction);
    void uploadOffsets(std::span<const Pattern> patterns);
    void clock(std::span<const Pattern> patterns, std::vector<Timing>& timings);
    Timing stream(const Pattern& pattern);
    void reserveBuffer(std::int64_t patternBytes);

    Context& m_context;
    std::map<MemoryInstruction, Context::Function> m_functions;
    Context::Memory m_table;
    Context::Memory m_cycles;
    Context::Memory m_buffer;
};

} // namespace warplens::measuring
