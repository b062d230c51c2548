#include "core/ptx/Terms.h"

#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/source/Numbers.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>

namespace warplens::ptx {
namespace {

std::optional<Term> literalOf(std::string_view text)
{
    const auto inBase = [](Term::Kind kind, std::string_view digits, int base) -> std::optional<Term> {
        Term term{.kind = kind};
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), term.bits, base);
        return error == std::errc() && end == digits.data() + digits.size() ? std::optional(term) : std::nullopt;
    };
    if (text.ends_with('U'))
        text.remove_suffix(1);
    const std::string prefix = lowerCase(text.substr(0, 2));
    if (prefix == "0f" || prefix == "0d")
        return inBase(prefix == "0f" ? Term::Kind::Single : Term::Kind::Double, text.substr(2), 16);
    if (prefix == "0x" || prefix == "0b")
        return inBase(Term::Kind::Integer, text.substr(2), prefix == "0x" ? 16 : 2);
    if (text.find_first_of(".eE") == std::string_view::npos)
        return inBase(Term::Kind::Integer, text, text.starts_with('0') ? 8 : 10);
    if (const auto real = parseRealNumber(text))
        return Term{.kind = Term::Kind::Double, .bits = std::bit_cast<std::uint64_t>(*real)};
    return std::nullopt;
}

Term readLiteral(Scanner& scanner)
{
    const bool isNegative = scanner.accept("-");
    if (scanner.accept("WARP_SZ"))
        return {.kind = Term::Kind::Integer, .bits = static_cast<std::uint64_t>(isNegative ? -32 : 32)};
    const Word word = scanner.expect(Word::Kind::Number, "an operand");
    std::optional<Term> term = literalOf(word.text);
    if (!term)
        refuse(word.span, fmt::format("'{}' is not a number", word.text.substr(0, 60)));
    if (isNegative && term->kind == Term::Kind::Integer)
        term->bits = -term->bits;
    else if (isNegative)
        term->bits ^= std::uint64_t{1} << (term->kind == Term::Kind::Single ? 31 : 63);
    return *term;
}

/// A name or a number, and the constants that are added to it or multiply it.
Term readSum(Scanner& scanner)
{
    Term term;
    term.isNegated = scanner.accept("!");
    if (scanner.isAt(Word::Kind::Name) && !scanner.isAt("WARP_SZ"))
        term.name = scanner.take().text;
    else
        term = readLiteral(scanner);
    while (term.kind == Term::Kind::Integer && scanner.accept("*"))
        term.bits *= readLiteral(scanner).bits;
    while (scanner.isAt("-") || scanner.accept("+")) {
        std::uint64_t product = readLiteral(scanner).bits;
        while (scanner.accept("*"))
            product *= readLiteral(scanner).bits;
        term.bits += product;
    }
    return term;
}

Term readList(Scanner& scanner, std::string_view closer, int depth)
{
    Term list{.kind = Term::Kind::List, .items = readTerms(scanner, closer, depth + 1)};
    scanner.expect(closer);
    return list;
}

Term readSingleTerm(Scanner& scanner, int depth)
{
    if (depth > kMaxNesting)
        refuseDepth(scanner.peek().span, "brackets");
    if (scanner.accept("{"))
        return readList(scanner, "}", depth);
    if (scanner.accept("("))
        return readList(scanner, ")", depth);
    if (scanner.accept("[")) {
        Term address = readSum(scanner);
        address.kind = Term::Kind::Address;
        scanner.accept(",");
        address.items = readList(scanner, "]", depth).items;
        scanner.accept(".unified");
        return address;
    }
    Term term = readSum(scanner);
    // An initialiser may hold generic(name) or a mask such as 0xFF(name). Either is some address.
    if (scanner.accept("("))
        term = {.name = "generic", .items = readList(scanner, ")", depth).items};
    return term;
}

} // namespace

Term readTerm(Scanner& scanner, int depth)
{
    Term term = readSingleTerm(scanner, depth);
    if (scanner.accept("|"))
        return {.kind = Term::Kind::List, .items = {std::move(term), readSingleTerm(scanner, depth)}};
    if (term.name == "generic" && scanner.accept("+"))
        readLiteral(scanner);
    return term;
}

std::vector<Term> readTerms(Scanner& scanner, std::string_view closer, int depth)
{
    std::vector<Term> terms;
    if (scanner.isAt(closer))
        return terms;
    terms.reserve(depth == 0 ? 3 : 1);
    do
        terms.push_back(readTerm(scanner, depth));
    while (scanner.accept(","));
    return terms;
}

std::int64_t readCount(Scanner& scanner, std::int64_t limit)
{
    const Span span = scanner.peek().span;
    const Term count = readSum(scanner);
    if (count.kind != Term::Kind::Integer || count.bits > static_cast<std::uint64_t>(limit))
        refuse(span, fmt::format("expected a whole number from 0 to {}", grouped(limit)));
    return static_cast<std::int64_t>(count.bits);
}

int readInt(Scanner& scanner)
{
    return static_cast<int>(readCount(scanner, INT32_MAX));
}

std::uint64_t literalBits(const Term& literal, Type type)
{
    if (literal.kind == Term::Kind::Double && type == Type::F32)
        return std::bit_cast<std::uint32_t>(static_cast<float>(std::bit_cast<double>(literal.bits)));
    if (literal.kind == Term::Kind::Single && type == Type::F64)
        return std::bit_cast<std::uint64_t>(double{std::bit_cast<float>(static_cast<std::uint32_t>(literal.bits))});
    return sizeOf(type) == 8 ? literal.bits : static_cast<std::uint32_t>(literal.bits);
}

} // namespace warplens::ptx
