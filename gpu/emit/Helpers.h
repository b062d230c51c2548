#pragma once

#include "gpu/measurement/MemoryInstruction.h"

#include <map>

namespace warplens::matching {

using measuring::MemoryInstruction;

/// The functions that the generated kernel calls for its accesses: one for each instruction, in inline PTX.
class Accessors {
public:
    /// "memory.loadShared4"
    std::string functionFor(const MemoryInstruction& instruction);

    /// The definition of `Memory`, with the functions asked for so far.
    std::string definition() const;

private:
    std::map<std::string, MemoryInstruction> m_used;
};

/// The definitions of the small types and functions that `code` mentions.
std::string helpersFor(std::string_view code);

} // namespace warplens::matching
