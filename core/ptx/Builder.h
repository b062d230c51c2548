#pragma once

#include "core/ptx/Graph.h"

namespace warplens::ptx {

constexpr Operand number(std::uint64_t bits)
{
    return Operand::constant(bits);
}

/// The type that arithmetic on `type` works in: 8- and 16-bit values are held in 32 bits.
constexpr Type widened(Type type)
{
    return sizeOf(type) >= 4 ? type : isSigned(type) ? Type::S32 : Type::U32;
}

constexpr Type unsignedOf(int bytes)
{
    return bytes == 1 ? Type::U8 : bytes == 2 ? Type::U16 : bytes == 8 ? Type::U64 : Type::U32;
}

/// Appends steps to the blocks of a graph. Arithmetic on constants is done at once.
class Builder {
public:
    Builder(Graph& graph, int warpSize) : m_graph(graph), m_warpSize(warpSize) {}

    Graph& graph() { return m_graph; }
    /// What the steps that follow come from.
    void setSource(const Statement* statement, Span span);
    Span span() const { return m_span; }
    /// Refuses a kernel that grows past the limit while its calls are inlined.
    void countWork();

    int newBlock();
    int currentBlock() const { return m_block; }
    void continueIn(int block) { m_block = block; }
    void jump(int block);
    void branch(Operand condition, int next, int otherwise);
    /// Only lanes whose condition holds run what `build` adds.
    template <typename Build>
    void when(Operand condition, Build build)
    {
        const int inside = newBlock();
        const int after = newBlock();
        branch(condition, inside, after);
        continueIn(inside);
        build();
        jump(after);
        continueIn(after);
    }

    Register newRegister(Type type);
    Step& add(Instruction instruction, Step::Role role = Step::Role::Plain);
    /// Adds the instruction with a new register for its result.
    Operand produce(Instruction instruction, Step::Role role = Step::Role::Plain);
    void move(Register to, Operand value);
    void access(Access access, Operand address, Operand b = {}, Operand c = {});
    int addAccess(Access access);
    /// Reads of the same bytes share a field.
    int addField(Field field);
    void fence() { add({}, Step::Role::Fence); }

    Operand compute(Op op, Type type, Operand a, Operand b = {}, Operand c = {});
    Operand convert(Type to, Type from, Operand value, Rounding rounding = Rounding::Nearest);
    /// Cuts an integer down to `type`, or extends it by the signedness of `from`.
    Operand resize(Type to, Type from, Operand value);
    Operand negate(Operand predicate) { return compute(Op::Xor, Type::U32, predicate, number(1)); }
    /// `count` bits from bit `first` of a value of `type`, as the low bits of one of the same type.
    Operand bitField(Type type, Operand value, int first, int count);
    /// The pieces side by side, the first lowest.
    Operand pack(const std::vector<Operand>& pieces, int pieceBytes);
    Operand unpack(Operand value, int bytes, int offset, int pieceBytes);

    // PTX knows only warps of 32 lanes. A wave of 64 runs as two of them.
    Operand lane();
    Operand lanesBelow();
    Operand shuffle(Operand value, Operand lane);
    /// `op` is `Ballot` or `Match`. The result has 32 bits.
    Operand lanesWhere(Op op, Type type, Operand value);
    Operand reduce(Op combine, Type type, Operand value, Operand lanes);
    Operand lowestOf(Operand lanes);

private:
    Operand firstLaneOfHalf();

    Graph& m_graph;
    int m_warpSize;
    int m_block = 0;
    const Statement* m_statement = nullptr;
    Span m_span;
    std::int64_t m_work = 0;
    std::map<std::array<int, 3>, int> m_fieldNumbers;
};

} // namespace warplens::ptx
