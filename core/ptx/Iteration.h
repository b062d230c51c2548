#pragma once

#include "core/ptx/Graph.h"

namespace warplens::ptx {

/// What a register held when the iteration began, plus a constant. With no register it is the constant alone.
struct Offset {
    Register start = kNone;
    std::uint64_t constant = 0;
};

/// The comparison that ends a counted loop: one side moves by a constant, and the other stays.
struct ExitTest {
    Instruction comparison;
    std::array<Offset, 2> sides;
    std::array<std::uint64_t, 2> strides{};
};

/// Follows the counters and pointers through a block that jumps back to itself.
class Iteration {
public:
    Iteration(const Graph& graph, const Block& block);

    std::optional<ExitTest> exitTest() const;
    /// Whether every global store goes through a pointer that the loop moves by a constant.
    bool storesThroughSteppedPointers() const;

private:
    void follow(const Instruction& instruction, bool isPlain);
    std::optional<Offset> read(Operand operand) const;
    std::optional<std::uint64_t> strideOf(const std::optional<Offset>& value) const;

    Operand m_condition;
    std::map<Register, std::optional<Offset>> m_written;
    std::map<Register, ExitTest> m_tests;
    std::vector<std::optional<Offset>> m_globalStores;
};

} // namespace warplens::ptx
