#pragma once

#include "core/sketch/syntax/Ast.h"
#include "core/sketch/syntax/Pool.h"
#include "core/sketch/syntax/Preprocessor.h"
#include "core/sketch/syntax/TokenCursor.h"

#include <map>
#include <tuple>

namespace warplens::sketch {

/// How the parsed text uses names, which is all there is to know about those that it never declares.
struct NameUses {
    NameTable<int> subscripts; ///< The most that follow the name.
    NameSet bounds;            ///< Something is tested for being less than it.
};

/// Turns preprocessed tokens into a tree, and owns both. Errors are thrown with `refuse`.
class Parser {
public:
    const Body& parseFile(std::vector<Token> tokens, Packing packing);
    /// Declarations that the file uses without holding them.
    const Body& parseMore(std::vector<Token> tokens);
    const Expr& parseFormula(std::vector<Token> tokens);
    /// `name` or `name<arguments>`.
    const Expr& parseKernelName(std::vector<Token> tokens);
    /// Parses it when it is first asked for.
    const Body& bodyOf(const Function& function);

    /// One that knows all that this one does, but owns only what it parses itself.
    Parser continuation() const;

    const NameUses& uses() const { return m_uses; }

private:
    enum class Meaning : std::uint8_t { Undeclared, Value, Type, Template };
    enum class Context : std::uint8_t { File, Record, Block, Header };
    class NameScope;

    // Parser.cpp: the file, and what names mean
    template <typename Node>
    Node& make(Node&& node = {})
    {
        return std::get<Pool<Node>>(m_nodes).add(std::forward<Node>(node));
    }
    TokenCursor cursorOver(std::vector<Token> tokens);
    void declare(std::string_view name, Meaning meaning);
    Meaning meaningOf(std::string_view name) const;
    void parseItems(std::vector<const Stmt*>& items, bool isEnclosed);
    const Stmt* parseItem();
    const Stmt* skipUnreadable(Diagnostic error);
    const Stmt* parseNamespace();
    void closeBlock(const Token& open);

    // ParseStatements.cpp
    const Stmt* parseStatement();
    const Stmt* parseSubstatement();
    const Stmt* parseBlock();
    const Stmt* parseIf();
    const Stmt* parseFor();
    const Stmt* parseWhileOrSwitch();
    const Stmt* parseDo();
    const Stmt* parseCase();
    const Stmt* parseJump();
    const Stmt* parseSimpleStatement();
    const Stmt* parseHeaderDeclaration();
    void parseCondition(Stmt& statement);
    bool skipLaunch();
    void endStatement();

    // ParseDeclarations.cpp
    const Stmt* parseDeclaration(Context context);
    const Stmt* parseUsing();
    const Stmt* parseStaticAssert();
    const Stmt* parseTemplate(Context context);
    std::vector<TemplateParameter> parseTemplateParameters();
    void parseInitializer(Declarator& declarator, Context context);
    bool startsFunction(Context context) const;
    const Stmt* parseFunction(const Specifiers& specifiers, const TypeSpec* result);
    void parseFunctionName(Function& function);
    void parseParameters(Function& function);
    void skipFunctionBody(Function& function);
    void parseMemberInitializers(Body& body);

    // LookAhead.cpp: tells declarations and casts from expressions, even where types are not declared
    std::size_t nameLength(std::size_t ahead) const;
    std::size_t templateArgumentsLength(std::size_t ahead) const;
    std::string_view lastWordOfName(std::size_t ahead) const;
    bool startsType(std::size_t ahead = 0) const;
    bool startsDeclaration() const;
    bool startsCast() const;

    // ParseTypes.cpp
    bool parseQualifier(Specifiers& specifiers);
    void parseAttribute(Specifiers& specifiers);
    const Expr* parseAlignment();
    Specifiers parseSpecifiers();
    const TypeSpec* parseKeywordType(Specifiers& specifiers);
    const TypeSpec* parseBaseType(Specifiers& specifiers);
    const TypeSpec* parsePointers(const TypeSpec* type, bool& isConst);
    const TypeSpec* parseDimensions(const TypeSpec* element);
    Declarator parseDeclarator(const Specifiers& specifiers);
    const TypeSpec* parseTypeName();
    std::string_view parsePath(const Path*& path, bool isType);
    TemplateArgument parseTemplateArgument();

    // ParseRecords.cpp
    const TypeSpec* parseRecord();
    void parseMembers(Record& record);
    const TypeSpec* parseEnum();

    // ParseExpressions.cpp
    const Expr* finish(const Expr& parts, std::size_t first);
    const Expr* parseExpression();
    const Expr* parseAssignment();
    const Expr* parseBinary(int least);
    const Expr* parseUnary();
    const Expr* parseSizeOf();
    const Expr* parsePostfix();
    const Expr* parseSubscript(const Expr* array, std::size_t first);
    const Expr* parsePrimary();
    const Expr* parseWord();
    const Expr* parseNamedCast();
    const Expr* parseList(const TypeSpec* type);
    Exprs parseArguments();
    void noteChange(const Expr* target);

    TokenCursor m_in;
    std::vector<std::vector<Token>> m_tokens;
    std::tuple<Pool<Expr>, Pool<std::vector<const Expr*>>, Pool<Stmt>, Pool<TypeSpec>, Pool<Path>, Pool<Record>,
               Pool<Declaration>, Pool<Function>, Pool<Unreadable>, Pool<Body>>
        m_nodes;
    std::map<const Function*, const Body*> m_bodies;
    std::vector<NameTable<Meaning>> m_names{1};
    NameUses m_uses;
    Packing m_packing;
    Body* m_body = nullptr;
    std::string_view m_recordName;
    std::vector<TemplateParameter> m_templateParameters; ///< Of the function that comes next.
    int m_depth = 0;
    bool m_isInTemplateArguments = false;
    bool m_mayEndEarly = false; ///< The text is plainly a fragment, so its last braces may be missing.
};

/// The names declared while it lives are forgotten afterwards.
class Parser::NameScope {
public:
    explicit NameScope(Parser& parser) : m_parser(parser) { parser.m_names.emplace_back(); }
    NameScope(const NameScope&) = delete;
    NameScope& operator=(const NameScope&) = delete;
    ~NameScope() { m_parser.m_names.pop_back(); }

private:
    Parser& m_parser;
};

} // namespace warplens::sketch
