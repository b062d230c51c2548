#include "core/ptx/Scalars.h"

#include "core/base/Diagnostic.h"
#include "core/base/Lanes.h"
#include "core/base/Wording.h"
#include "core/program/Arithmetic.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

#include <bit>

namespace warplens::ptx {
namespace {

std::optional<std::int64_t> wholeValue(const Parameter& parameter)
{
    const std::string_view text = parameter.value;
    if (text == "true" || text == "false")
        return text == "true";
    return parameter.integer ? parameter.integer : parseWholeNumber(text.substr(0, text.find_last_not_of("uUlL") + 1));
}

std::optional<double> realValue(const Parameter& parameter)
{
    if (const auto whole = wholeValue(parameter))
        return static_cast<double>(*whole);
    const std::string_view text = parameter.value;
    return parseRealNumber(text.substr(0, text.find_last_not_of("fF") + 1));
}

} // namespace

Type guessedType(Type inPtx, const Parameter* value)
{
    if (isFloat(inPtx) || sizeOf(inPtx) < 4 || value == nullptr)
        return inPtx;
    const bool isWide = sizeOf(inPtx) == 8;
    if (const auto whole = wholeValue(*value))
        return *whole >= 0 ? inPtx : isWide ? Type::S64 : Type::S32;
    return isWide ? Type::F64 : Type::F32;
}

Assumption assumedValue(const std::string& name, Type type, std::int64_t guess, Span span)
{
    const std::int64_t value = isFloat(type) || sizeOf(type) == 1
                                   ? 1
                                   : std::min<std::int64_t>(guess, sizeOf(type) == 2 ? INT16_MAX : INT32_MAX);
    return {Assumption::Kind::Value, name, std::to_string(value),
            fmt::format("{} has no value, so it is assumed to be {}.", name, grouped(value)), span};
}

std::uint64_t scalarBits(const Parameter& value, Type type)
{
    const Span span = value.valueSpan.isValid() ? value.valueSpan : value.span;
    const int bits = 8 * sizeOf(type);
    if (isFloat(type)) {
        const auto real = realValue(value);
        if (!real)
            refuse(span, fmt::format("the argument '{}' needs a plain number, not '{}'", value.name, value.value));
        return *evaluate({.op = Op::Convert, .type = type, .from = Type::F64}, std::bit_cast<std::uint64_t>(*real));
    }
    const auto whole = wholeValue(value);
    if (!whole)
        refuse(span, fmt::format("the argument '{}' needs a plain whole number, not '{}'", value.name, value.value));
    const auto largest = static_cast<std::int64_t>(firstLanes(std::min(isSigned(type) ? bits - 1 : bits, 63)));
    const std::int64_t least = isSigned(type) ? -largest - 1 : 0;
    if (*whole < least || *whole > largest)
        refuse(span, fmt::format("the argument '{}' holds {} to {}, not {}", value.name, least, largest, *whole));
    return static_cast<std::uint64_t>(*whole) & firstLanes(bits);
}

} // namespace warplens::ptx
