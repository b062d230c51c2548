#pragma once

#include <cstdint>
#include <string_view>

namespace warplens {

enum class Space : std::uint8_t { Shared, Global, Constant, Local };

/// The kinds of memory instruction, as far as their cost differs.
enum class Operation : std::uint8_t {
    Load, ///< Also the global side of cp.async.
    Store,
    Atomic,
    AtomicIncrement, ///< Adds the constant 1 to a 32-bit integer, with the result unused.
    AtomicLoop,      ///< An atomic that shared memory runs as a compare-and-swap loop, such as a float atomicAdd.
    LoadMatrix,      ///< ldmatrix: each of 8, 16 or 32 lanes names a 16-byte row.
    StoreMatrix,
    AsyncCopy,       ///< The shared side of cp.async.ca.
    AsyncCopyBypass, ///< The shared side of cp.async.cg.
};

constexpr bool isLoad(Operation operation)
{
    return operation == Operation::Load || operation == Operation::LoadMatrix;
}

constexpr bool isAtomic(Operation operation)
{
    return operation == Operation::Atomic || operation == Operation::AtomicIncrement ||
           operation == Operation::AtomicLoop;
}

constexpr bool isStore(Operation operation)
{
    return !isLoad(operation) && !isAtomic(operation);
}

constexpr bool isMatrix(Operation operation)
{
    return operation == Operation::LoadMatrix || operation == Operation::StoreMatrix;
}

constexpr std::string_view nameOf(Space space)
{
    switch (space) {
    case Space::Shared: return "shared";
    case Space::Global: return "global";
    case Space::Constant: return "constant";
    case Space::Local: break;
    }
    return "local";
}

/// "load", "store" or "atomic".
constexpr std::string_view nameOf(Operation operation)
{
    return isLoad(operation) ? "load" : isAtomic(operation) ? "atomic" : "store";
}

} // namespace warplens
