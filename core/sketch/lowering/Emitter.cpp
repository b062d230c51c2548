#include "core/sketch/lowering/Emitter.h"

#include "core/program/Arithmetic.h"
#include "core/source/PastLimits.h"

#include <algorithm>
#include <set>

namespace warplens::sketch {
namespace {

/// What calls and copies may add to one instruction for each token: about what the most tokens turn into.
constexpr std::int64_t kMostAddedInstructions = kMaxTokens / 2;
/// A value that rests on more assumptions than this no longer counts as known.
constexpr std::size_t kMostAssumptionsOfKnown = 64;
constexpr std::int64_t kMaxInterpretedSteps = 2'000'000;

/// A label is a Move with no result; its `target` is its number.
bool isLabel(const Instruction& instruction)
{
    return instruction.op == Op::Move && instruction.result == kNone;
}

bool isJump(const Instruction& instruction)
{
    return instruction.op == Op::Jump || instruction.op == Op::Branch;
}

bool isConstant(Operand operand, std::uint64_t bits)
{
    return operand == Operand::constant(bits);
}

void merge(std::vector<int>& into, const std::vector<int>& numbers)
{
    for (const int number : numbers) {
        if (!std::ranges::contains(into, number))
            into.push_back(number);
    }
}

/// The result where one input decides it.
std::optional<Operand> shortcut(const Instruction& instruction)
{
    const auto& [a, b, c] = instruction.in;
    if (instruction.op == Op::Select)
        return a.isConstant() ? std::optional(a.bits != 0 ? b : c) : std::nullopt;
    if (instruction.op == Op::Index && isConstant(b, 0))
        return a;
    if (instruction.op == Op::And)
        return isConstant(a, 0) || isConstant(b, 0) ? std::optional(Operand::constant(0)) : std::nullopt;
    if (std::ranges::contains(instruction.in, Operand::unknown()))
        return Operand::unknown();
    return {};
}

/// The result of an instruction, if `lookUp` knows all its inputs.
template <typename LookUp>
std::optional<Known> knownResult(const Instruction& instruction, LookUp lookUp)
{
    Known result;
    std::array<std::uint64_t, 3> bits{};
    for (std::size_t input = 0; input < bits.size() && !instruction.in[input].isAbsent(); ++input) {
        const std::optional<Known> value = lookUp(instruction.in[input]);
        if (!value)
            return {};
        bits[input] = value->bits;
        merge(result.assumptions, value->assumptions);
    }
    if (instruction.op == Op::Assume)
        merge(result.assumptions, {instruction.target});
    if (result.assumptions.size() > kMostAssumptionsOfKnown)
        return {};
    const bool isCopy = instruction.op == Op::Assume || instruction.op == Op::Move || instruction.op == Op::Branch;
    const auto value = isCopy ? bits[0] : evaluate(instruction, bits[0], bits[1], bits[2]);
    result.bits = value.value_or(0);
    return value ? std::optional(std::move(result)) : std::nullopt;
}

} // namespace

bool Code::isHarmless() const
{
    return std::ranges::all_of(instructions, [this](const Instruction& instruction) {
        return instruction.op <= Op::BlockIndex && !instruction.isChecked && instruction.result >= firstRegister;
    });
}

bool Code::has(Op op) const
{
    return std::ranges::contains(instructions, op, &Instruction::op);
}

Emitter::Emitter(Program& program, std::int64_t tokenCount)
    : m_program(program), m_mostEmitted(tokenCount + kMostAddedInstructions)
{
    m_body.reserve(tokenCount / 2);
}

void Emitter::count(std::int64_t instructions)
{
    m_emitted += instructions;
    if (m_emitted > m_mostEmitted)
        refuseLength(m_span, "once its calls and copies are written out");
}

void Emitter::emit(const Instruction& instruction)
{
    count(1);
    m_output->emplace_back(instruction).span = m_span;
}

Operand Emitter::emitValue(const Instruction& instruction)
{
    emit(instruction);
    Instruction& added = m_output->back();
    added.result = m_program.newRegister();
    remember(added);
    return Operand::of(added.result);
}

void Emitter::remember(const Instruction& instruction)
{
    if (!isArithmetic(instruction.op) || (m_known.empty() && instruction.op != Op::Assume))
        return;
    if (auto result = knownResult(instruction, [this](Operand input) { return known(input); }))
        m_known[instruction.result] = std::move(*result);
}

Operand Emitter::compute(const Instruction& instruction)
{
    const auto& [a, b, c] = instruction.in;
    const auto isFixed = [](Operand input) { return input.isAbsent() || input.isConstant(); };
    if (isFixed(a) && isFixed(b) && isFixed(c)) {
        // What is undefined is left for the executor, which reports it if a thread gets there.
        if (const auto bits = evaluate(instruction, a.bits, b.bits, c.bits))
            return Operand::constant(*bits);
    }
    const std::optional<Operand> decided = shortcut(instruction);
    return decided ? *decided : emitValue(instruction);
}

Operand Emitter::compute(Op op, Type type, Operand a, Operand b, Operand c)
{
    return compute({.op = op, .type = type, .in = {a, b, c}});
}

Operand Emitter::convert(Operand value, Type from, Type to, Rounding rounding)
{
    const bool keepsBits = !isFloat(from) && !isFloat(to) && sizeOf(to) == std::max(sizeOf(from), 4);
    if (from == to || keepsBits)
        return value;
    return compute({.op = Op::Convert, .type = to, .in = {value}, .from = from, .rounding = rounding});
}

Operand Emitter::assume(Operand value, Type type, const std::vector<int>& assumptions)
{
    for (const int assumption : assumptions)
        value = emitValue({.op = Op::Assume, .type = type, .in = {value}, .target = assumption});
    return value;
}

void Emitter::move(Operand to, Type type, Operand value)
{
    emit({.op = Op::Move, .type = type, .result = to.asRegister(), .in = {value}});
}

Operand Emitter::newVariable()
{
    const Operand variable = newRegister();
    m_variables.insert(variable.asRegister());
    return variable;
}

Operand Emitter::snapshot(Operand value, Type type)
{
    const bool canChange = value.isRegister() && m_variables.contains(value.asRegister());
    return canChange ? emitValue({.op = Op::Move, .type = type, .in = {value}}) : value;
}

void Emitter::name(Operand value, const std::string& name)
{
    if (!value.isRegister() || name.empty())
        return;
    std::vector<std::string>& names = m_program.registerNames;
    names.resize(std::max<std::size_t>(names.size(), value.bits + 1));
    if (names[value.bits].empty())
        names[value.bits] = name;
}

Label Emitter::newLabel()
{
    m_isReached.push_back(false);
    return static_cast<Label>(m_isReached.size()) - 1;
}

void Emitter::place(Label label)
{
    emit({.op = Op::Move, .target = label});
    m_isReachable = m_isReachable || m_isReached[label];
}

void Emitter::jump(Label label)
{
    emit({.op = Op::Jump, .target = label});
    m_isReached[label] = m_isReached[label] || m_isReachable;
    m_isReachable = false;
}

void Emitter::branchUnless(Operand predicate, Label label, int condition)
{
    emit({.op = Op::Branch, .in = {predicate}, .target = label, .condition = condition});
    m_isReached[label] = m_isReached[label] || (m_isReachable && !isConstant(predicate, 1));
    m_isReachable = m_isReachable && !isConstant(predicate, 0);
}

void Emitter::append(const Code& code)
{
    m_output->insert(m_output->end(), code.instructions.begin(), code.instructions.end());
}

std::optional<Known> Emitter::known(Operand value) const
{
    if (value.isConstant())
        return Known{value.bits};
    const auto found = value.isRegister() ? m_known.find(value.asRegister()) : m_known.end();
    return found == m_known.end() ? std::nullopt : std::optional(found->second);
}

std::vector<int> Emitter::assumptionsIn(const Code& code) const
{
    std::set<int> assumptions;
    for (const Instruction& instruction : code.instructions) {
        for (const Operand input : instruction.in) {
            if (const std::optional<Known> value = known(input))
                assumptions.insert(value->assumptions.begin(), value->assumptions.end());
        }
    }
    return {assumptions.begin(), assumptions.end()};
}

std::optional<Known> Emitter::knownAfter(const Code& code, Operand value)
{
    const std::vector<Instruction>& instructions = code.instructions;
    std::unordered_map<Label, std::size_t> labels;
    for (std::size_t at = 0; at < instructions.size(); ++at) {
        if (isLabel(instructions[at]))
            labels[instructions[at].target] = at;
    }
    std::unordered_map<Register, std::uint64_t> registers;
    std::vector<int> assumptions;
    const auto lookUp = [&](Operand input) {
        const auto found = input.isRegister() ? registers.find(input.asRegister()) : registers.end();
        return found == registers.end() ? known(input) : Known{found->second, assumptions};
    };
    for (std::size_t at = 0; at < instructions.size(); ++at) {
        const Instruction& instruction = instructions[at];
        if (isLabel(instruction))
            continue;
        const bool isLocal = isJump(instruction)
                                 ? labels.contains(instruction.target)
                                 : isArithmetic(instruction.op) && instruction.result >= code.firstRegister;
        if (!isLocal || ++m_interpreted > kMaxInterpretedSteps)
            return {};
        const auto result = instruction.op == Op::Jump ? Known{} : knownResult(instruction, lookUp);
        if (!result)
            return {};
        merge(assumptions, result->assumptions);
        if (!isJump(instruction))
            registers[instruction.result] = result->bits;
        else if (result->bits == 0)
            at = labels[instruction.target];
    }
    return lookUp(value);
}

void Emitter::finish()
{
    std::vector<Instruction>& code = m_program.code = std::move(m_body);
    code.insert(code.begin(), m_prologue.begin(), m_prologue.end());
    if (m_isReached.empty())
        return;
    std::vector<int> places(m_isReached.size());
    int count = 0;
    for (const Instruction& instruction : code) {
        if (isLabel(instruction))
            places[instruction.target] = count;
        else
            ++count;
    }
    std::erase_if(code, isLabel);
    for (Instruction& instruction : code) {
        if (isJump(instruction))
            instruction.target = places[instruction.target];
    }
}

} // namespace warplens::sketch
