#include "core/ptx/Builder.h"

#include "core/base/Lanes.h"
#include "core/base/Wording.h"
#include "core/program/Arithmetic.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {
namespace {

constexpr std::int64_t kMostWork = 2'000'000;
constexpr int kFlatAxis = 3;

} // namespace

void Builder::setSource(const Statement* statement, Span span)
{
    m_statement = statement;
    m_span = span;
}

void Builder::countWork()
{
    if (++m_work > kMostWork)
        refuse(m_span,
               fmt::format("with its calls inlined, the kernel has more than {} operations", grouped(kMostWork)));
}

int Builder::newBlock()
{
    countWork();
    m_graph.blocks.emplace_back();
    return static_cast<int>(m_graph.blocks.size()) - 1;
}

void Builder::jump(int block)
{
    branch({}, block, kNone);
}

void Builder::branch(Operand condition, int next, int otherwise)
{
    Block& block = m_graph.blocks[m_block];
    block.condition = condition;
    block.next = next;
    block.otherwise = otherwise;
    block.span = m_span;
}

Register Builder::newRegister(Type type)
{
    m_graph.isWide.push_back(sizeOf(type) == 8);
    return m_graph.registerCount() - 1;
}

Step& Builder::add(Instruction instruction, Step::Role role)
{
    countWork();
    instruction.span = m_span;
    return m_graph.blocks[m_block].steps.emplace_back(Step{instruction, role, m_statement});
}

Operand Builder::produce(Instruction instruction, Step::Role role)
{
    const bool givesLanes = instruction.op == Op::Ballot || instruction.op == Op::Match;
    instruction.result = newRegister(givesLanes                     ? Type::U64
                                     : isArithmetic(instruction.op) ? resultType(instruction)
                                                                    : instruction.type);
    add(instruction, role);
    return Operand::of(instruction.result);
}

void Builder::move(Register to, Operand value)
{
    add({.type = m_graph.isWide[to] ? Type::U64 : Type::U32, .result = to, .in = {value}});
}

int Builder::addAccess(Access access)
{
    m_graph.accesses.push_back(std::move(access));
    return static_cast<int>(m_graph.accesses.size()) - 1;
}

int Builder::addField(Field field)
{
    const auto [found, isNew] = m_fieldNumbers.try_emplace({field.parameter, field.offset, sizeOf(field.type)},
                                                           static_cast<int>(m_graph.fields.size()));
    if (isNew)
        m_graph.fields.push_back(field);
    return found->second;
}

void Builder::access(Access access, Operand address, Operand b, Operand c)
{
    const bool isWide = address.isRegister() && m_graph.isWide[address.asRegister()];
    add({.op = Op::Access,
         .type = isWide ? Type::U64 : Type::U32,
         .in = {address, b, c},
         .target = addAccess(std::move(access))});
}

Operand Builder::compute(Op op, Type type, Operand a, Operand b, Operand c)
{
    const Instruction instruction{.op = op, .type = type, .in = {a, b, c}};
    if (std::ranges::all_of(instruction.in, [](Operand input) { return input.isConstant() || input.isAbsent(); }))
        if (const auto result = evaluate(instruction, a.bits, b.bits, c.bits))
            return number(*result);
    const bool keepsA = op == Op::Add || op == Op::Or || op == Op::ShiftLeft || op == Op::ShiftRight;
    return keepsA && !isFloat(type) && b == number(0) ? a : produce(instruction);
}

Operand Builder::convert(Type to, Type from, Operand value, Rounding rounding)
{
    const Instruction instruction{.op = Op::Convert, .type = to, .in = {value}, .from = from, .rounding = rounding};
    if (value.isConstant())
        if (const auto result = evaluate(instruction, value.bits))
            return number(*result);
    return produce(instruction);
}

Operand Builder::resize(Type to, Type from, Operand value)
{
    const bool keepsBits = sizeOf(to) == sizeOf(widened(from));
    return keepsBits ? value : convert(to, widened(from), value);
}

Operand Builder::bitField(Type type, Operand value, int first, int count)
{
    return compute(Op::And, type, compute(Op::ShiftRight, type, value, number(first)), number(firstLanes(count)));
}

Operand Builder::pack(const std::vector<Operand>& pieces, int pieceBytes)
{
    const Type type = pieceBytes * std::ssize(pieces) > 4 ? Type::U64 : Type::U32;
    Operand whole = number(0);
    for (int index = 0; index < std::ssize(pieces); ++index) {
        const Operand piece = resize(type, unsignedOf(pieceBytes), pieces[index]);
        whole = compute(Op::Or, type, compute(Op::ShiftLeft, type, piece, number(8 * pieceBytes * index)), whole);
    }
    return whole;
}

Operand Builder::unpack(Operand value, int bytes, int offset, int pieceBytes)
{
    const Type type = widened(unsignedOf(bytes));
    return resize(unsignedOf(pieceBytes), type, compute(Op::ShiftRight, type, value, number(8 * offset)));
}

Operand Builder::lane()
{
    return compute(Op::And, Type::U32, produce({.op = Op::ThreadIndex, .target = kFlatAxis}), number(31));
}

Operand Builder::lanesBelow()
{
    return compute(Op::Subtract, Type::U32, compute(Op::ShiftLeft, Type::U32, number(1), lane()), number(1));
}

Operand Builder::firstLaneOfHalf()
{
    if (m_warpSize == 32)
        return number(0);
    return compute(Op::And, Type::U32, produce({.op = Op::ThreadIndex, .target = kFlatAxis}), number(32));
}

Operand Builder::shuffle(Operand value, Operand lane)
{
    return produce({.op = Op::Shuffle, .in = {value, compute(Op::Add, Type::U32, lane, firstLaneOfHalf())}});
}

Operand Builder::lanesWhere(Op op, Type type, Operand value)
{
    const Operand lanes = produce({.op = op, .type = type, .in = {value}});
    return resize(Type::U32, Type::U64, compute(Op::ShiftRight, Type::U64, lanes, firstLaneOfHalf()));
}

Operand Builder::reduce(Op combine, Type type, Operand value, Operand lanes)
{
    const Operand wide = compute(Op::ShiftLeft, Type::U64, resize(Type::U64, Type::U32, lanes), firstLaneOfHalf());
    return produce({.op = Op::Reduce, .type = type, .in = {value, wide}, .combine = combine});
}

Operand Builder::lowestOf(Operand lanes)
{
    return compute(Op::LeadingZeros, Type::U32, compute(Op::ReverseBits, Type::U32, lanes));
}

} // namespace warplens::ptx
