#include "core/fixes/Resizing.h"

#include "core/base/Division.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::fixes {
namespace {

bool hasOnlyOperators(const Code& code, TokenRange range, std::initializer_list<std::string_view> allowed)
{
    for (int token = range.begin; token < range.end; token = std::max(token, code.partner(token)) + 1) {
        if (code[token].kind == Token::Kind::Symbol && !code.isOneOf(token, {"(", ".", "::"}) &&
            !code.isOneOf(token, allowed))
            return false;
    }
    return true;
}

/// The number or name that is added last.
std::optional<int> lastTerm(const Code& code, TokenRange length)
{
    const bool hasOne = length.size() >= 3 && code[length.end - 2].is("+") && isSum(code, length);
    return hasOne ? std::optional(length.end - 1) : std::nullopt;
}

std::int64_t extraElements(const ArrayInText& array, const Layout& layout)
{
    const std::int64_t extraBytes = layout.sizeFor(*array.buffer.bytes) - *array.buffer.bytes;
    return (std::max<std::int64_t>(extraBytes, 0) + array.buffer.elementBytes - 1) / array.buffer.elementBytes;
}

} // namespace

bool isOperand(const Code& code, TokenRange range)
{
    return hasOnlyOperators(code, range, {});
}

bool isSum(const Code& code, TokenRange range)
{
    return hasOnlyOperators(code, range, {"+", "-", "*", "/", "%"});
}

std::optional<std::int64_t> valueOf(const Code& code, const Settings& settings, int token)
{
    if (!code[token].isName())
        return parseWholeNumber(code[token].text);
    if (const Parameter* parameter = settings.parameterNamed(code[token].text))
        return parameter->integer;
    const auto literal = code.literalOf(code[token].text);
    return literal ? parseWholeNumber(code[*literal].text) : std::nullopt;
}

void lengthen(Patch& patch, const Code& code, TokenRange length, std::int64_t amount)
{
    if (amount == 0 || length.size() == 0)
        return;
    const auto term = lastTerm(code, length);
    if (const auto padding = term ? parseWholeNumber(code[*term].text) : std::nullopt)
        patch.replace(code, {*term, *term + 1}, std::to_string(*padding + amount));
    else if (isSum(code, length))
        patch.wrap(code, length, "", fmt::format(" + {}", amount));
    else
        patch.wrap(code, length, "(", fmt::format(") + {}", amount));
}

bool shorten(Patch& patch, const Code& code, const Settings& settings, TokenRange length, std::int64_t amount)
{
    const auto term = lastTerm(code, length);
    if (term && parseWholeNumber(code[*term].text) == amount)
        patch.add({code[*term - 2].span.end, code[*term].span.end, ""});
    else if (const auto whole = parseWholeNumber(code.text(length)))
        patch.replace(code, length, std::to_string(*whole - amount));
    else
        return term && valueOf(code, settings, *term) == amount &&
               raisePaddingConstant(patch, code, settings, length, -amount);
    return true;
}

bool raisePaddingConstant(Patch& patch, const Code& code, const Settings& settings, TokenRange length,
                          std::int64_t amount)
{
    const auto term = lastTerm(code, length);
    const auto value = term && code[*term].isName() ? valueOf(code, settings, *term) : std::nullopt;
    if (!value)
        return false;
    const std::string_view name = code[*term].text;
    const Parameter* parameter = settings.parameterNamed(name);
    const auto literal = code.literalOf(name);
    if (std::ssize(code.mentionsOf(name)) != (literal ? 2 : 1))
        return false;
    const std::int64_t raised = *value + amount;
    if (parameter == nullptr) {
        patch.replace(code, {*literal, *literal + 1}, std::to_string(raised));
        return true;
    }
    std::optional<Parameter::Range> range = parameter->range;
    if (range)
        range = {std::min(range->low, raised), std::max(range->high, raised)};
    patch.add(editParameter(code.text(), name, std::to_string(raised), range));
    return true;
}

void makeRoom(Patch& patch, const Code& code, const Settings& settings, const ArrayInText& array, const Layout& layout)
{
    const std::int64_t extra = extraElements(array, layout);
    if (extra == 0)
        return;
    if (array.buffer.isDynamic && settings.sharedBytes) {
        patch.add(editSetting(code.text(), "shared",
                              std::to_string(settings.sharedBytes->value + extra * array.buffer.elementBytes)));
    } else if (!array.uses.dimensions.empty() && !array.buffer.shape.empty()) {
        const std::int64_t stride = stridesOf(array.buffer.shape).front();
        lengthen(patch, code, array.uses.dimensions.front(), dividedUp(extra, stride));
    }
}

void flatten(Patch& patch, const Code& code, const ArrayInText& array, const Layout& layout)
{
    const std::vector<TokenRange>& dimensions = array.uses.dimensions;
    for (const TokenRange& dimension : dimensions) {
        if (!isOperand(code, dimension))
            patch.wrap(code, dimension, "(", ")");
        if (&dimension != &dimensions.back())
            patch.replace(code, {dimension.end, dimension.end + 2}, " * ");
    }
    if (const std::int64_t extra = extraElements(array, layout); extra != 0)
        patch.wrap(code, dimensions.back(), "", fmt::format(" + {}", extra), 1);
}

} // namespace warplens::fixes
