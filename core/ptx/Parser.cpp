#include "core/base/Limits.h"
#include "core/base/Wording.h"
#include "core/ptx/Mnemonic.h"
#include "core/ptx/Module.h"
#include "core/ptx/Terms.h"
#include "core/source/NameTable.h"

#include <fmt/format.h>

#include <bit>

namespace warplens::ptx {
namespace {

constexpr std::int64_t kLargestVariable = std::int64_t{1} << 40;
constexpr std::int64_t kLargestInt = std::numeric_limits<int>::max();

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

class Parser {
public:
    explicit Parser(std::string_view text) : m_scanner(text) { m_module.text = text; }

    Module run()
    {
        while (!m_scanner.isAt(Word::Kind::End))
            readModuleDirective();
        return std::move(m_module);
    }

private:
    void readModuleDirective()
    {
        if (m_scanner.isAt(".entry") || m_scanner.isAt(".func"))
            return readFunction();
        if (m_scanner.accept(".address_size")) {
            if (!m_scanner.accept("64"))
                m_scanner.refuseHere("64, since only 64-bit PTX is read");
        } else if (m_scanner.isAt(".version") || m_scanner.isAt(".target")) {
            skipLine();
        } else if (m_scanner.accept(".section")) {
            skipThrough("}");
        } else if (m_scanner.accept(".alias")) {
            skipThrough(";");
        } else if (!readCommonDirective() && !m_scanner.accept(";")) {
            m_scanner.refuseHere("a PTX directive such as .version or .entry");
        }
    }

    /// One that may stand inside a function or outside.
    bool readCommonDirective()
    {
        if (!m_scanner.isAt(Word::Kind::Directive))
            return false;
        for (const std::string_view linkage : {".visible", ".extern", ".weak", ".common"})
            if (m_scanner.accept(linkage))
                return true;
        if (stateSpaceNamed(m_scanner.peek().text))
            readDeclarations();
        else if (m_scanner.isAt(".file"))
            readFile();
        else if (m_scanner.accept(".pragma"))
            skipThrough(";");
        else
            return false;
        return true;
    }

    void skipLine()
    {
        const int line = m_scanner.peek().span.line;
        m_scanner.take();
        while (m_scanner.peek().span.line == line && !m_scanner.isAt(Word::Kind::End) &&
               !m_scanner.isAt(Word::Kind::Directive))
            m_scanner.take();
    }

    void skipThrough(std::string_view closer)
    {
        while (!m_scanner.isAt(closer) && !m_scanner.isAt(Word::Kind::End))
            m_scanner.take();
        m_scanner.expect(closer);
    }

    int readInt() { return static_cast<int>(readCount(m_scanner, kLargestInt)); }

    void readFile()
    {
        m_scanner.take();
        const int number = readInt();
        const std::string_view quoted = m_scanner.expect(Word::Kind::String, "a file name").text;
        m_module.files[number] = quoted.substr(1, quoted.size() - 2);
        while (m_scanner.accept(",") || m_scanner.isAt(Word::Kind::String))
            m_scanner.take();
    }

    /// The state space, type and attributes that the names of one declaration share.
    Declaration readSpecifiers()
    {
        const auto space = stateSpaceNamed(m_scanner.peek().text);
        if (!space)
            m_scanner.refuseHere(".param");
        m_scanner.take();
        Declaration declaration{.kind = *space, .alignment = 0};
        int lanes = 1;
        while (m_scanner.isAt(Word::Kind::Directive)) {
            const std::string_view word = m_scanner.take().text.substr(1);
            if (word == "align")
                declaration.alignment = static_cast<int>(std::bit_ceil<std::uint64_t>(readCount(m_scanner, 1 << 20)));
            else if (word == "attribute")
                skipThrough(")");
            else if (word == "v2" || word == "v4")
                lanes = word[1] - '0';
            else if (bitsOfType(word) != 0)
                declaration.typeName = word;
            declaration.isPointer |= word == "ptr";
        }
        if (declaration.typeName.empty())
            m_scanner.refuseHere("a type such as .b32");
        declaration.elementBytes = (bitsOfType(declaration.typeName) + 7) / 8;
        declaration.bytes = declaration.elementBytes * lanes;
        declaration.alignment = std::max(declaration.alignment, declaration.elementBytes * lanes);
        return declaration;
    }

    int readDeclarator(Declaration declaration)
    {
        const Word name = m_scanner.expect(Word::Kind::Name, "a name");
        declaration.name = name.text;
        declaration.span = name.span;
        if (m_scanner.accept("<")) {
            declaration.familySize = readInt();
            m_scanner.expect(">");
        }
        for (; m_scanner.accept("["); m_scanner.expect("]")) {
            declaration.isArray = true;
            const std::int64_t unit = std::max<std::int64_t>(declaration.bytes.value_or(1), 1);
            if (m_scanner.isAt("]"))
                declaration.bytes.reset();
            else if (const std::int64_t count = readCount(m_scanner, kLargestVariable / unit); declaration.bytes)
                *declaration.bytes *= count;
        }
        if (m_scanner.accept("="))
            flatten(readTerm(m_scanner), declaration.initial);
        if (!declaration.bytes && !declaration.initial.empty())
            declaration.bytes = std::ssize(declaration.initial) * declaration.elementBytes;
        return declare(std::move(declaration));
    }

    int declare(Declaration declaration)
    {
        const int number = static_cast<int>(m_module.declarations.size());
        m_module.scopes[m_scope].names[declaration.name] = number;
        m_module.declarations.push_back(std::move(declaration));
        return number;
    }

    void readDeclarations()
    {
        const Declaration specifiers = readSpecifiers();
        do
            readDeclarator(specifiers);
        while (m_scanner.accept(","));
        m_scanner.expect(";");
    }

    std::vector<int> readParameters()
    {
        std::vector<int> parameters;
        if (!m_scanner.accept("(") || m_scanner.accept(")"))
            return parameters;
        do
            parameters.push_back(readDeclarator(readSpecifiers()));
        while (m_scanner.accept(","));
        m_scanner.expect(")");
        return parameters;
    }

    void openScope()
    {
        m_module.scopes.push_back({.parent = m_scope});
        m_scope = static_cast<int>(m_module.scopes.size()) - 1;
    }

    void closeScope() { m_scope = m_module.scopes[m_scope].parent; }

    void readFunction()
    {
        Function function{.isEntry = m_scanner.take().text == ".entry"};
        openScope();
        function.results = readParameters();
        const Word name = m_scanner.expect(Word::Kind::Name, "the function's name");
        function.name = name.text;
        function.span = name.span;
        function.parameters = readParameters();
        readTuning(function);
        m_location = kNone;
        if (!m_scanner.accept(";")) {
            readBlock(function, 1);
            m_module.functionNumbers[function.name] = static_cast<int>(m_module.functions.size());
            m_module.functions.push_back(std::move(function));
        }
        closeScope();
    }

    void readTuning(Function& function)
    {
        while (m_scanner.isAt(Word::Kind::Directive)) {
            const std::string_view directive = m_scanner.take().text;
            if (directive == ".pragma")
                skipThrough(";");
            Dim3 shape;
            for (int axis = 0; axis < 3 && m_scanner.isAt(Word::Kind::Number); ++axis, m_scanner.accept(","))
                shape[axis] = std::max<std::int64_t>(readCount(m_scanner, 1 << 20), 1);
            if (directive == ".reqntid")
                function.requiredBlock = shape;
            else if (directive == ".maxntid")
                function.largestBlock = shape;
        }
    }

    void readBlock(Function& function, int depth)
    {
        if (depth > kMaxNesting)
            refuse(m_scanner.peek().span, fmt::format("blocks are nested more than {} deep", kMaxNesting));
        m_scanner.expect("{");
        openScope();
        while (!m_scanner.accept("}")) {
            if (m_scanner.isAt("{"))
                readBlock(function, depth + 1);
            else if (m_scanner.accept(".loc"))
                readLocation();
            else if (m_scanner.accept(".pragma"))
                readPragma(function);
            else if (!m_scanner.accept(";") && !readCommonDirective())
                readStatement(function);
        }
        closeScope();
    }

    void readPragma(Function& function)
    {
        if (m_scanner.isAt("\"nounroll\""))
            function.body.push_back({.kind = Statement::Kind::NoUnroll});
        skipThrough(";");
    }

    void readLocation()
    {
        const std::array place{readInt(), readInt(), readInt()};
        Location location{place[0], place[1], place[2]};
        while (m_scanner.accept(",")) {
            if (m_scanner.take().text != "inlined_at") {
                m_scanner.accept(".debug_str");
                readTerm(m_scanner);
                continue;
            }
            const std::array caller{readInt(), readInt(), readInt()};
            const auto known = m_latestAt.find(caller);
            location.inlinedAt = known != m_latestAt.end() ? known->second : add({caller[0], caller[1], caller[2]});
        }
        m_location = m_latestAt[place] = add(location);
    }

    int add(Location location)
    {
        m_module.locations.push_back(location);
        return static_cast<int>(m_module.locations.size()) - 1;
    }

    void readStatement(Function& function)
    {
        Statement statement{.scope = m_scope, .location = m_location, .span = m_scanner.peek().span};
        if (m_scanner.accept("@")) {
            statement.guard.isNegated = m_scanner.accept("!");
            statement.guard.name = m_scanner.expect(Word::Kind::Name, "a predicate").text;
        }
        statement.name = m_scanner.expect(Word::Kind::Name, "an instruction").text;
        if (m_scanner.accept(":")) {
            if (!readLabel(statement))
                return;
            statement.kind = Statement::Kind::Label;
        } else {
            statement.operands = readTerms(m_scanner, ";");
            statement.span.end = m_scanner.expect(";").span.end;
        }
        function.body.push_back(std::move(statement));
    }

    /// Declares the label, and says whether it marks a place in the code.
    bool readLabel(const Statement& label)
    {
        if (m_module.scopes[m_scope].names.contains(label.name))
            refuse(label.span, fmt::format("'{}' is already defined", label.name));
        Declaration declaration{.kind = Declaration::Kind::Label, .name = label.name, .span = label.span};
        if (m_scanner.accept(".branchtargets")) {
            declaration.kind = Declaration::Kind::Targets;
            declaration.initial = readTerms(m_scanner, ";");
        } else if (m_scanner.accept(".callprototype") || m_scanner.accept(".calltargets")) {
            declaration.kind = Declaration::Kind::Other;
            skipThrough(";");
        }
        return m_module.declarations[declare(std::move(declaration))].kind == Declaration::Kind::Label;
    }

    Scanner m_scanner;
    Module m_module;
    int m_scope = 0;
    int m_location = kNone;
    std::map<std::array<int, 3>, int> m_latestAt;
};

} // namespace

Expected<Module> parse(std::string_view text)
{
    return catchRefusal([&] { return Parser(text).run(); });
}

} // namespace warplens::ptx
