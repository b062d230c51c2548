#pragma once

#include "core/program/Instruction.h"

#include <compare>
#include <string>

namespace warplens::measuring {

/// A memory instruction, as exactly as is needed to issue it again.
struct MemoryInstruction {
    Space space = Space::Shared;
    Operation operation = Operation::Load;
    int width = 4;
    int matrices = 0;
    bool isTransposed = false;
    AtomicOp atomic = AtomicOp::Add;
    Type atomicType = Type::U32;
    bool returnsValue = false; ///< Of an atomic.

    /// How many registers hold one lane's data, and the bits of each.
    int registers() const;
    int registerBits() const;
    bool isAsyncCopy() const { return operation == Operation::AsyncCopy || operation == Operation::AsyncCopyBypass; }
    /// The other kind adds a float4, and takes its operands as a store does.
    bool isScalarAtomic() const { return isAtomic(operation) && width < 16; }
    /// Its PTX name, such as "ld.volatile.shared.v4.b32". Shared loads and stores are volatile, so that ptxas neither
    /// drops nor merges them. Global ones are not, since that would bypass L1.
    std::string opcode() const;

    auto operator<=>(const MemoryInstruction&) const = default;
};

MemoryInstruction instructionOf(const Transfer& transfer, Space space);

} // namespace warplens::measuring
