#include "core/sketch/lowering/Accesses.h"

#include "core/sketch/syntax/Ast.h"
#include "core/sketch/syntax/TokenCursor.h"
#include "core/source/Letters.h"

#include <algorithm>
#include <cstring>

namespace warplens::sketch {
namespace {

constexpr int kWidestAccess = 16;

/// The last run of subscripts on the way from an expression to its array.
Span formulaOf(const Expr* expr)
{
    using Kind = Expr::Kind;
    const auto isWrapper = [](const Expr& outer) {
        // In reinterpret_cast<float4*>(&a[i])[0], the subscript only stands for a *.
        const bool isStar =
            outer.kind == Kind::Subscript && outer.left->kind == Kind::Cast && outer.right->is(Kind::Number, "0");
        return isStar || outer.kind == Kind::Member || outer.kind == Kind::Cast || outer.kind == Kind::Prefix;
    };
    while (expr && isWrapper(*expr))
        expr = expr->left;
    Span formula;
    for (; expr && expr->kind == Kind::Subscript && expr->brackets.isValid(); expr = expr->left)
        formula = joined(formula, expr->brackets);
    return formula;
}

} // namespace

std::string excerpt(std::string_view text, Span span)
{
    constexpr std::size_t kLongest = 160;
    const std::string_view whole = span.in(text);
    const auto isUntidy = [](unsigned char a, unsigned char b) { return b < ' ' || (a <= ' ' && b == ' '); };
    if (whole.size() <= kLongest && std::ranges::adjacent_find(whole, isUntidy) == whole.end())
        return std::string(whole);
    std::string result;
    for (const char letter : whole) {
        if (result.size() >= kLongest && startsCharacter(letter))
            return result + "…";
        if (static_cast<unsigned char>(letter) > ' ')
            result += letter;
        else if (!result.ends_with(' '))
            result += ' ';
    }
    return result;
}

Space Accesses::spaceOf(const Place& place) const
{
    return place.address.buffer == kNone ? Space::Global : m_program.buffers[place.address.buffer].space;
}

Value Accesses::load(const Place& place)
{
    if (auto constant = loadConstant(place))
        return std::move(*constant);
    Value value{place.type, Scalars(m_types.leavesOf(place.type, m_emit.span()).size(), {Operand::unknown()})};
    transfer(place, Operation::Load, value);
    if (const auto found = m_pointsInto.find(place.address.buffer); found != m_pointsInto.end()) {
        for (Scalar& leaf : value.leaves)
            leaf.buffer = found->second;
    }
    return value;
}

std::optional<Value> Accesses::loadConstant(const Place& place) const
{
    const int buffer = place.address.buffer;
    if (!m_constantTables.contains(buffer) || !place.address.operand.isConstant() || !place.type->isNumber())
        return {};
    const StoredData* bytes = std::get_if<StoredData>(&m_program.buffers[buffer].contents->source);
    const std::uint64_t offset = place.address.operand.bits + place.offset - addressOf(buffer, 0);
    if (!bytes || offset >= (*bytes)->size() || offset + place.type->size > (*bytes)->size())
        return {};
    std::uint64_t bits = 0;
    std::memcpy(&bits, (*bytes)->data() + offset, place.type->size);
    const bool needsSign = place.type->size < 4 && isSigned(place.type->scalar);
    const Operand raw = Operand::constant(bits);
    return Value{place.type, needsSign ? m_emit.convert(raw, Type::U32, place.type->scalar) : raw};
}

void Accesses::store(const Place& place, const Value& value)
{
    if (spaceOf(place) == Space::Constant || m_constantTables.contains(place.address.buffer))
        refuse(m_emit.span(), fmt::format("'{}' is constant, so a kernel cannot write to it",
                                          m_program.buffers[place.address.buffer].name));
    for (const Scalar& leaf : value.leaves) {
        if (leaf.buffer != kNone)
            m_pointsInto[place.address.buffer] = leaf.buffer;
    }
    Value stored = value;
    transfer(place, Operation::Store, stored);
}

void Accesses::clear(const Place& place)
{
    for (std::int64_t at = 0; at < place.type->size;) {
        const Type word = place.type->size - at >= 4 ? Type::U32 : Type::U8;
        Transfer zero{.operation = Operation::Store,
                      .width = sizeOf(word),
                      .offset = at,
                      .parts = {{0, word, Operand::constant(0)}}};
        emitAccess(place, std::move(zero));
        at += sizeOf(word);
    }
}

/// Moves the value in pieces as large as its alignment.
void Accesses::transfer(const Place& place, Operation operation, Value& value)
{
    if (m_excerpt && place.address.operand == Operand::unknown() && !m_excerpt->holds(spanOf(place).line))
        return;
    if (place.type->isVoid())
        refuse(m_emit.span(), "a void* points to nothing of any size; cast it to another pointer type first");
    const std::vector<Leaf>& leaves = m_types.leavesOf(place.type, m_emit.span());
    const int width = std::min({place.type->alignment, place.alignment, kWidestAccess});
    const int site = addSite(place, operation, width, place.written);
    std::size_t next = 0;
    for (int start = 0; start < place.type->size; start += width) {
        Transfer piece{.site = site, .operation = operation, .width = width, .offset = start};
        for (; next < leaves.size() && leaves[next].offset < start + width; ++next) {
            const auto [offset, type] = leaves[next];
            if (type->scalar == Type::F64 && site != kNone)
                require("double", 13);
            // A member of a packed struct that straddles two pieces is left unknown.
            if (offset + type->size > start + width)
                continue;
            if (operation == Operation::Load)
                value.leaves[next].operand = m_emit.newRegister();
            piece.parts.push_back({offset - start, type->scalar, value.leaves[next].operand});
        }
        emitAccess(place, std::move(piece));
    }
}

void Accesses::access(const Place& place, Transfer transfer, const Expr* formula, Operand b, Operand c)
{
    transfer.site = addSite(place, transfer.operation, transfer.width, formula);
    emitAccess(place, std::move(transfer), b, c);
}

Span Accesses::spanOf(const Place& place) const
{
    return place.written && place.written->span.isValid() ? place.written->span : m_emit.span();
}

int Accesses::addSite(const Place& place, Operation operation, int width, const Expr* formula)
{
    if (spaceOf(place) == Space::Local)
        return kNone;
    m_emit.count(std::ssize(m_loopVariables) / 2);
    const Span span = spanOf(place);
    m_program.sites.push_back({.span = span,
                               .text = excerpt(m_text, span),
                               .formula = formulaOf(formula),
                               .space = spaceOf(place),
                               .operation = operation,
                               .width = width,
                               .buffer = place.address.buffer,
                               .loopVariables = m_loopVariables,
                               .assumptions = place.type->assumptions});
    return static_cast<int>(m_program.sites.size()) - 1;
}

void Accesses::emitAccess(const Place& place, Transfer transfer, Operand b, Operand c)
{
    const auto at = m_emit.at(place.written ? place.written->span : Span());
    transfer.offset += place.offset;
    if (m_excerpt && !isStore(transfer.operation))
        for (Part& part : transfer.parts)
            part.value = {};
    m_program.transfers.push_back(std::move(transfer));
    m_emit.emit({.op = Op::Access,
                 .type = Type::U64,
                 .in = {place.address.operand, b, c},
                 .target = static_cast<int>(m_program.transfers.size()) - 1});
}

void Accesses::require(std::string_view feature, int capability)
{
    std::vector<Requirement>& requirements = m_program.requirements;
    const bool isRepeated = !requirements.empty() && requirements.back().feature == feature &&
                            requirements.back().span.line == m_emit.span().line;
    if (m_emit.isReachable() && !isRepeated)
        requirements.push_back({std::string(feature), capability, m_emit.span()});
}

} // namespace warplens::sketch
