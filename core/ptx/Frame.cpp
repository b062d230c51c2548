#include "core/ptx/Frame.h"

#include "core/ptx/Terms.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {
namespace {

/// Special registers whose value only a run on a GPU decides.
bool isUnknowable(std::string_view name)
{
    constexpr std::array kPrefixes{"%warpid", "%nwarpid",      "%smid",     "%nsmid",    "%gridid",      "%clock",
                                   "%pm",     "%envreg",       "%cluster",  "%ncluster", "%globaltimer", "%total_smem",
                                   "%aggr_",  "%dynamic_smem", "%reserved", "%current_", "%is_explicit_"};
    return std::ranges::any_of(kPrefixes, [name](std::string_view prefix) { return name.starts_with(prefix); });
}

} // namespace

Frame::Frame(const Module& module, const Target& target, Builder& builder)
    : m_module(module), m_target(target), m_builder(builder)
{
}

int Frame::declarationOf(std::string_view name) const
{
    const int declaration = find(name);
    if (declaration == kNone)
        refuse(m_statement->span, name.empty() ? "expected a name here" : fmt::format("'{}' is not declared", name));
    return declaration;
}

int Frame::bytesIfRegister(int declaration) const
{
    const bool isRegister =
        declaration != kNone && m_module.declarations[declaration].kind == Declaration::Kind::Register;
    return isRegister ? m_module.declarations[declaration].elementBytes : 0;
}

int Frame::registerBytes(const Term& term) const
{
    return bytesIfRegister(find(term.name));
}

/// kNone until it is first used.
Register& Frame::registerFor(int declaration, std::string_view name)
{
    const bool isMember = name.size() != m_module.declarations[declaration].name.size();
    const std::uint64_t place = isMember ? asFamilyMember(name).number.value_or(0) + 1 : 0;
    return m_registers.try_emplace(static_cast<std::uint64_t>(declaration) << 32 | place, kNone).first->second;
}

Register Frame::heldIn(int declaration, std::string_view name)
{
    Register& held = registerFor(declaration, name);
    if (held == kNone)
        held = m_builder.newRegister(bytesIfRegister(declaration) >= 8 ? Type::U64 : Type::U32);
    return held;
}

bool Frame::isPredicate(const Term& term) const
{
    return registerBytes(term) != 0 && m_module.declarations[declarationOf(term.name)].typeName == "pred";
}

void Frame::bindRegister(int declaration, Register held)
{
    registerFor(declaration, m_module.declarations[declaration].name) = held;
}

Register Frame::carry()
{
    if (m_carry == kNone)
        m_carry = m_builder.newRegister(Type::U32);
    return m_carry;
}

std::optional<Register> Frame::registerOf(const Term& term)
{
    const int declaration = find(term.name);
    return bytesIfRegister(declaration) == 0 ? std::nullopt : std::optional(heldIn(declaration, term.name));
}

Operand Frame::launchConstant(std::int64_t value)
{
    return m_builder.produce({.in = {number(value)}}, Step::Role::Launch);
}

Operand Frame::readSpecial(std::string_view name)
{
    Builder& b = m_builder;
    if (name.size() > 2 && name[name.size() - 2] == '.' && name.back() >= 'x' && name.back() <= 'z') {
        const int axis = name.back() - 'x';
        const std::string_view vector = name.substr(0, name.size() - 2);
        if (vector == "%tid" || vector == "%ctaid")
            return b.produce({.op = vector == "%tid" ? Op::ThreadIndex : Op::BlockIndex, .target = axis});
        if (vector == "%ntid" || vector == "%nctaid")
            return launchConstant(vector == "%ntid" ? m_target.block[axis] : m_target.grid[axis]);
    }
    if (name == "%laneid")
        return b.lane();
    if (name.starts_with("%lanemask_")) {
        const Operand own = b.compute(Op::ShiftLeft, Type::U32, number(1), b.lane());
        if (name.ends_with("eq"))
            return own;
        const bool countsOwn = name.ends_with("le") || name.ends_with("gt");
        const Operand lower = countsOwn ? b.compute(Op::Or, Type::U32, own, b.lanesBelow()) : b.lanesBelow();
        const bool isUpper = name.ends_with("ge") || name.ends_with("gt");
        return isUpper ? b.compute(Op::Xor, Type::U32, lower, number(~0U)) : lower;
    }
    if (!isUnknowable(name) && !m_module.functionNumbers.contains(name) && name != "_")
        declarationOf(name);
    return Operand::unknown();
}

Operand Frame::read(const Term& term, Type type)
{
    Builder& b = m_builder;
    if (term.isList() || term.isAddress())
        refuse(m_statement->span, "expected a register or a number, not something in brackets");
    // The bits of a 16-bit float are not to be converted.
    const Type bitsType = isFloat(type) ? unsignedOf(sizeOf(type)) : type;
    if (term.kind != Term::Kind::Name)
        return b.resize(bitsType, widened(bitsType), number(literalBits(term, type)));

    Operand value;
    const int declaration = find(term.name);
    int bytes = bytesIfRegister(declaration);
    if (bytes > 0) {
        value = bytes > 8 ? Operand::unknown() : Operand::of(heldIn(declaration, term.name));
    } else if (declaration != kNone) {
        bytes = std::max(sizeOf(type), 4);
        value = b.produce({.type = unsignedOf(bytes), .target = declaration}, Step::Role::Variable);
    } else {
        bytes = 4;
        value = readSpecial(term.name);
    }
    if (!value.isRegister())
        return value;
    if (unsignedOf(bytes) != bitsType)
        value = b.resize(bitsType, unsignedOf(bytes), value);
    return b.compute(Op::Add, widened(bitsType), value, number(literalBits(term, bitsType)));
}

Operand Frame::readPredicate(const Term& term)
{
    const Operand value = term.kind == Term::Kind::Integer ? number(term.bits != 0) : read(term, Type::U32);
    return term.isNegated ? m_builder.negate(value) : value;
}

void Frame::write(const Term& term, Operand value, Type type, Operand guard)
{
    if (term.name == "_")
        return;
    const int declaration = declarationOf(term.name);
    const int bytes = std::min(bytesIfRegister(declaration), 8);
    if (term.kind != Term::Kind::Name || bytes == 0)
        refuse(m_statement->span, fmt::format("'{}' cannot take a result, since it is not a register", term.name));
    Builder& b = m_builder;
    const Register to = heldIn(declaration, term.name);
    const Type from = isFloat(type) ? unsignedOf(sizeOf(type)) : type;
    if (value != Operand::unknown()) {
        // A small register holds its bits with zeros above them.
        value = b.resize(from, widened(from), value);
        if (unsignedOf(bytes) != from)
            value = b.resize(unsignedOf(bytes), from, value);
    }
    if (!guard.isAbsent())
        value = b.compute(Op::Select, bytes == 8 ? Type::U64 : Type::U32, guard, value, Operand::of(to));
    b.move(to, value);
}

Operand Frame::baseOf(const Term& address)
{
    if (!address.isAddress())
        refuse(m_statement->span, "expected an address in square brackets");
    if (address.name.empty())
        return number(0);
    const int bytes = registerBytes(address);
    return read({.name = address.name}, bytes == 0 || bytes == 8 ? Type::U64 : Type::U32);
}

std::optional<Field> Frame::kernelFieldAt(const Term& term)
{
    std::optional<Field> field;
    if (const auto held = registerOf(term); held && m_fieldAddresses.contains(*held))
        field = m_fieldAddresses[*held];
    else if (const auto named = m_kernelParameters.find(find(term.name)); named != m_kernelParameters.end())
        field = Field{.parameter = named->second};
    if (field)
        field->offset = static_cast<int>(field->offset + term.bits);
    return field;
}

void Frame::rememberFieldAddress(const Term& term, Field field)
{
    if (const auto held = registerOf(term))
        m_fieldAddresses[*held] = field;
}

} // namespace warplens::ptx
