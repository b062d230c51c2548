#include "core/ptx/Declarations.h"

#include "core/ptx/Mnemonic.h"
#include "core/ptx/Terms.h"

#include <bit>

namespace warplens::ptx {
namespace {

constexpr std::int64_t kLargestVariable = std::int64_t{1} << 40;

std::optional<Declaration::Kind> stateSpaceNamed(std::string_view directive)
{
    using enum Declaration::Kind;
    static const NameTable<Declaration::Kind> kSpaces{{".reg", Register},  {".param", Parameter}, {".shared", Shared},
                                                      {".global", Global}, {".const", Constant},  {".local", Local},
                                                      {".tex", Other}};
    const auto found = kSpaces.find(directive);
    return found == kSpaces.end() ? std::nullopt : std::optional(found->second);
}

void flatten(Term term, std::vector<Term>& into)
{
    if (!term.isList())
        into.push_back(std::move(term));
    else
        for (Term& item : term.items)
            flatten(std::move(item), into);
}

} // namespace

bool startsDeclaration(const Scanner& scanner)
{
    return stateSpaceNamed(scanner.peek().text).has_value();
}

Declaration readSpecifiers(Scanner& scanner)
{
    const auto space = stateSpaceNamed(scanner.peek().text);
    if (!space)
        scanner.refuseHere(".param");
    scanner.take();
    Declaration declaration{.kind = *space, .alignment = 0};
    int lanes = 1;
    while (scanner.isAt(Word::Kind::Directive)) {
        const std::string_view word = scanner.take().text.substr(1);
        if (word == "align")
            declaration.alignment = static_cast<int>(std::bit_ceil<std::uint64_t>(readCount(scanner, 1 << 20)));
        else if (word == "attribute")
            scanner.skipThrough(")");
        else if (word == "v2" || word == "v4")
            lanes = word[1] - '0';
        else if (bitsOfType(word) != 0)
            declaration.typeName = word;
        declaration.isPointer |= word == "ptr";
    }
    if (declaration.typeName.empty())
        scanner.refuseHere("a type such as .b32");
    declaration.elementBytes = (bitsOfType(declaration.typeName) + 7) / 8;
    declaration.bytes = declaration.elementBytes * lanes;
    declaration.alignment = std::max(declaration.alignment, declaration.elementBytes * lanes);
    return declaration;
}

Declaration readDeclarator(Scanner& scanner, Declaration declaration)
{
    const Word name = scanner.expect(Word::Kind::Name, "a name");
    declaration.name = name.text;
    declaration.span = name.span;
    if (scanner.accept("<")) {
        declaration.familySize = readInt(scanner);
        scanner.expect(">");
    }
    for (; scanner.accept("["); scanner.expect("]")) {
        declaration.isArray = true;
        const std::int64_t unit = std::max<std::int64_t>(declaration.bytes.value_or(1), 1);
        if (scanner.isAt("]"))
            declaration.bytes.reset();
        else if (const std::int64_t count = readCount(scanner, kLargestVariable / unit); declaration.bytes)
            *declaration.bytes *= count;
    }
    if (scanner.accept("="))
        flatten(readTerm(scanner), declaration.initial);
    if (!declaration.bytes && !declaration.initial.empty())
        declaration.bytes = std::ssize(declaration.initial) * declaration.elementBytes;
    return declaration;
}

} // namespace warplens::ptx
