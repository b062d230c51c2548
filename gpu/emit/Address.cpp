#include "gpu/emit/Address.h"

#include "core/base/Division.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace warplens::matching {
namespace {

std::optional<Type> scalarNamed(const std::string& name)
{
    static const std::map<std::string, Type> scalars{{"float", Type::F32},
                                                     {"double", Type::F64},
                                                     {"int", Type::S32},
                                                     {"unsigned", Type::U32},
                                                     {"unsigned int", Type::U32},
                                                     {"uint", Type::U32},
                                                     {"int32_t", Type::S32},
                                                     {"uint32_t", Type::U32},
                                                     {"short", Type::S16},
                                                     {"int16_t", Type::S16},
                                                     {"unsigned short", Type::U16},
                                                     {"uint16_t", Type::U16},
                                                     {"char", Type::S8},
                                                     {"signed char", Type::S8},
                                                     {"int8_t", Type::S8},
                                                     {"unsigned char", Type::U8},
                                                     {"uint8_t", Type::U8},
                                                     {"long long", Type::S64},
                                                     {"int64_t", Type::S64},
                                                     {"uint64_t", Type::U64},
                                                     {"size_t", Type::U64},
                                                     {"unsigned long long", Type::U64}};
    const auto found = scalars.find(name);
    return found == scalars.end() ? std::nullopt : std::optional(found->second);
}

/// "float4", "uint2"
bool isVectorOfWords(std::string_view name, int bytes)
{
    const bool isWords = name.size() > 1 && bytes == 4 * (name.back() - '0') && bytes <= 16;
    const std::string_view word = name.substr(0, name.size() - 1);
    return isWords && (word == "float" || word == "int" || word == "uint");
}

std::string brackets(const std::vector<std::int64_t>& shape)
{
    std::string text;
    for (const std::int64_t length : shape)
        text += fmt::format("[{}]", length);
    return text;
}

/// " + 3 * i". The product has 64 bits, as it has in pointer arithmetic.
std::string scaled(const Expression& index, std::int64_t factor)
{
    if (factor == 1)
        return " + " + index.bound(Precedence::Product);
    return fmt::format(" + {}ll * {}", factor, index.bound(Precedence::Unary));
}

std::string moved(std::int64_t distance)
{
    return distance == 0 ? "" : fmt::format(" {} {}", distance < 0 ? '-' : '+', std::abs(distance));
}

} // namespace

Array Array::of(const Buffer& buffer, std::string name)
{
    Array array{std::move(name), fmt::format("Bytes<{}>", buffer.elementBytes), buffer.elementBytes, {}, buffer.space};
    if (!buffer.shape.empty())
        array.innerShape.assign(buffer.shape.begin() + 1, buffer.shape.end());
    if (const auto scalar = scalarNamed(buffer.elementName); scalar && sizeOf(*scalar) == buffer.elementBytes) {
        array.scalar = scalar;
        array.elementType = typeName(*scalar);
    } else if (isVectorOfWords(buffer.elementName, buffer.elementBytes)) {
        array.elementType = buffer.elementName;
    }
    return array;
}

std::string Array::pointer(std::string_view called) const
{
    if (innerShape.empty())
        return fmt::format("{}*{}{}", elementType, called.empty() ? "" : " ", called);
    return fmt::format("{} (*{}){}", elementType, called, brackets(innerShape));
}

std::string Array::declaration(std::int64_t bytes) const
{
    const std::int64_t rowBytes = strides().front();
    const std::int64_t rows = std::max<std::int64_t>(dividedUp(bytes, rowBytes), 1);
    return fmt::format("{} {}[{}]{}", elementType, name, rows, brackets(innerShape));
}

std::vector<std::int64_t> Array::strides() const
{
    std::vector<std::int64_t> strides(innerShape.size() + 1, std::max(elementBytes, 1));
    for (std::size_t i = innerShape.size(); i-- > 0;)
        strides[i] = strides[i + 1] * std::max<std::int64_t>(innerShape[i], 1);
    return strides;
}

PointerText pointerText(const Address& address)
{
    // Two terms are never summed in one subscript: their types may differ, and C would then wrap the sum.
    std::vector<Address::Term> terms = address.terms;
    std::int64_t offset = address.offset;
    std::string text = "&" + address.array.name;
    for (const std::int64_t stride : address.array.strides()) {
        if (const auto term = std::ranges::find(terms, stride, &Address::Term::stride); term != terms.end()) {
            text += "[" + term->index.text + "]";
            terms.erase(term);
        } else {
            text += fmt::format("[{}]", offset / stride);
            offset %= stride;
        }
    }
    if (terms.empty() && offset == 0)
        return {text, true};

    std::int64_t unit = address.array.strides().back();
    const auto splitsElement = [&](const Address::Term& term) { return term.stride % unit != 0; };
    const bool isBytes = offset % unit != 0 || std::ranges::any_of(terms, splitsElement);
    if (isBytes) {
        text = "(char*)" + text;
        unit = 1;
    }
    for (const Address::Term& term : terms)
        text += scaled(term.index, term.stride / unit);
    return {text + moved(offset / unit), false, isBytes};
}

Expression numberOf(Address address)
{
    return {.text = fmt::format("(uint64)({})", pointerText(address).text),
            .type = Type::U64,
            .precedence = Precedence::Unary,
            .address = std::make_shared<const Address>(std::move(address))};
}

std::optional<Expression> pointerArithmetic(const Instruction& instruction, const Expression& a, const Expression& b,
                                            const Expression& c)
{
    if (!a.address || b.address)
        return std::nullopt;
    Address address = *a.address;
    if (instruction.op == Op::Convert && sizeOf(instruction.type) < 8 && address.array.space == Space::Shared) {
        // The low bits of a shared address are its offset in the block's shared memory.
        const Expression offset{fmt::format("(char*)({}) - sharedMemory", pointerText(address).text), Type::S64,
                                Precedence::Sum};
        return applied(instruction, offset, b, c);
    }
    if (instruction.op != Op::Index && instruction.op != Op::Add && instruction.op != Op::Subtract)
        return std::nullopt;

    const Type type = instruction.type;
    const auto stride = instruction.op == Op::Index ? static_cast<std::int64_t>(*c.constant)
                        : instruction.op == Op::Add ? 1
                                                    : -1;
    if (!b.constant)
        address.terms.push_back({b.isSmall ? b : as(b, type), stride});
    else if (type == Type::S32)
        address.offset += stride * static_cast<std::int32_t>(*b.constant);
    else
        address.offset += static_cast<std::int64_t>(static_cast<std::uint64_t>(stride) * *b.constant);
    return numberOf(std::move(address));
}

} // namespace warplens::matching
