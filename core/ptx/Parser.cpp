#include "core/base/Limits.h"
#include "core/ptx/Declarations.h"
#include "core/ptx/Module.h"
#include "core/ptx/Terms.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

namespace warplens::ptx {
namespace {

class Parser {
public:
    Parser(std::string_view text, std::optional<std::string_view> onlyEntry) : m_scanner(text), m_onlyEntry(onlyEntry)
    {
        m_module.text = text;
    }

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
            m_scanner.skipThrough("}");
        } else if (m_scanner.accept(".alias")) {
            m_scanner.skipThrough(";");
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
        if (startsDeclaration(m_scanner))
            readDeclarations();
        else if (m_scanner.isAt(".file"))
            readFile();
        else if (m_scanner.accept(".pragma"))
            m_scanner.skipThrough(";");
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

    void readFile()
    {
        m_scanner.take();
        const int number = readInt(m_scanner);
        const std::string_view quoted = m_scanner.expect(Word::Kind::String, "a file name").text;
        m_module.files[number] = quoted.substr(1, quoted.size() - 2);
        while (m_scanner.accept(",") || m_scanner.isAt(Word::Kind::String))
            m_scanner.take();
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
        const Declaration specifiers = readSpecifiers(m_scanner);
        do
            declare(readDeclarator(m_scanner, specifiers));
        while (m_scanner.accept(","));
        m_scanner.expect(";");
    }

    std::vector<int> readParameters()
    {
        std::vector<int> parameters;
        if (!m_scanner.accept("(") || m_scanner.accept(")"))
            return parameters;
        do
            parameters.push_back(declare(readDeclarator(m_scanner, readSpecifiers(m_scanner))));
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
            if (!skipsBodyOf(function))
                readBlock(function, 1);
            m_module.functionNumbers[function.name] = static_cast<int>(m_module.functions.size());
            m_module.functions.push_back(std::move(function));
        }
        closeScope();
    }

    bool skipsBodyOf(const Function& function)
    {
        if (!m_onlyEntry || (function.isEntry ? function.name == *m_onlyEntry : !m_onlyEntry->empty()))
            return false;
        // Where the braces do not match, reading everything finds the fault.
        if (!m_scanner.skipBlock())
            m_onlyEntry.reset();
        return m_onlyEntry.has_value();
    }

    void readTuning(Function& function)
    {
        while (m_scanner.isAt(Word::Kind::Directive)) {
            const std::string_view directive = m_scanner.take().text;
            if (directive == ".pragma")
                m_scanner.skipThrough(";");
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
            refuseDepth(m_scanner.peek().span, "blocks");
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
        m_scanner.skipThrough(";");
    }

    void readLocation()
    {
        const std::array place{readInt(m_scanner), readInt(m_scanner), readInt(m_scanner)};
        Location location{place[0], place[1], place[2]};
        while (m_scanner.accept(",")) {
            if (m_scanner.take().text != "inlined_at") {
                m_scanner.accept(".debug_str");
                readTerm(m_scanner);
                continue;
            }
            const std::array caller{readInt(m_scanner), readInt(m_scanner), readInt(m_scanner)};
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
            m_scanner.skipThrough(";");
        }
        return m_module.declarations[declare(std::move(declaration))].kind == Declaration::Kind::Label;
    }

    Scanner m_scanner;
    std::optional<std::string_view> m_onlyEntry;
    Module m_module;
    int m_scope = 0;
    int m_location = kNone;
    std::map<std::array<int, 3>, int> m_latestAt;
};

} // namespace

Expected<Module> parse(std::string_view text, std::optional<std::string_view> onlyEntry)
{
    return catchRefusal([&] { return Parser(text, onlyEntry).run(); });
}

} // namespace warplens::ptx
