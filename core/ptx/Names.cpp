#include "core/ptx/Names.h"

#include "core/source/Numbers.h"

namespace warplens::ptx {
namespace {

constexpr std::string_view kDigits = "0123456789";

/// Takes a length and that many letters from the front of `rest`; gives nothing if they are not there.
std::string_view takeName(std::string_view& rest)
{
    const std::size_t digits = std::min(rest.find_first_not_of(kDigits), rest.size());
    const auto length = parseWholeNumber(rest.substr(0, digits));
    if (!length || static_cast<std::size_t>(*length) > rest.size() - digits)
        return {};
    const std::string_view name = rest.substr(digits, *length);
    rest.remove_prefix(digits + name.size());
    return name;
}

/// A function's variable is "_ZZ", the function, "E", the name, and perhaps a number that tells namesakes apart.
std::string_view localName(std::string_view symbol)
{
    constexpr int kMostTries = 16;
    std::size_t end = symbol.size();
    for (int tries = 0; tries < kMostTries && (end = symbol.rfind('E', end - 1)) != std::string_view::npos; ++tries) {
        std::string_view rest = symbol.substr(end + 1);
        const std::string_view name = takeName(rest);
        if (!name.empty() && rest.find_first_not_of("_$0123456789") == std::string_view::npos)
            return name;
    }
    return symbol;
}

} // namespace

std::string readableName(std::string_view symbol)
{
    if (symbol.starts_with("__local_depot"))
        return "local";
    if (!symbol.starts_with("_Z"))
        return std::string(symbol);
    if (symbol.starts_with("_ZZ"))
        return std::string(localName(symbol));
    const bool isNested = symbol.starts_with("_ZN");
    std::string_view rest = symbol.substr(isNested ? 3 : 2);
    std::string_view last = symbol;
    do {
        if (rest.starts_with('L'))
            rest.remove_prefix(1);
        const std::string_view name = takeName(rest);
        if (name.empty())
            break;
        last = name;
    } while (isNested);
    return std::string(last);
}

} // namespace warplens::ptx
