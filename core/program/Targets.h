#pragma once

#include "core/program/Program.h"

namespace warplens {

/// Bit n stands for the buffers whose storage number is n modulo 64, so a set can only err by holding too many.
using BufferSet = std::uint64_t;

/// Which buffers each access can reach, whatever the run.
class Targets {
public:
    explicit Targets(const Program& program);

    /// The buffer that holds another's bytes: itself, except that all dynamic arrays share the first one's.
    int storageOf(int buffer) const { return m_storage[buffer]; }
    BufferSet setOf(int buffer) const { return BufferSet{1} << m_storage[buffer] % 64; }
    BufferSet ofTransfer(int transfer) const { return m_ofTransfer[transfer]; }

private:
    std::vector<BufferSet> followPointers(const Program& program) const;
    BufferSet pointsTo(Operand operand, const std::vector<BufferSet>& registers) const;

    std::vector<int> m_storage;
    std::vector<BufferSet> m_ofTransfer;
};

} // namespace warplens
