#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {

const Stmt* Parser::parseDeclaration(Context context)
{
    const std::size_t first = m_in.position();
    Declaration& declaration = make<Declaration>({.specifiers = parseSpecifiers()});
    const Specifiers& specifiers = declaration.specifiers;
    if (!specifiers.type)
        return parseFunction(specifiers, nullptr);

    const std::size_t afterSpecifiers = m_in.position();
    bool isConst = false;
    const TypeSpec* result = parsePointers(specifiers.type, isConst);
    if (startsFunction(context) || (specifiers.isKernel && context == Context::File))
        return parseFunction(specifiers, result);
    if (holdsAuto(*result) && m_in.at("["))
        refuseConstruct(m_in.peek().span, "structured bindings");
    m_in.moveTo(afterSpecifiers);

    const bool onlyDefinesType = m_in.at(";") && (specifiers.type->record || m_in.since(first).size() > 1);
    while (!onlyDefinesType && !m_in.accept("...")) {
        Declarator declarator = parseDeclarator(specifiers);
        if (declarator.name.empty())
            m_in.fail(specifiers.type->record ? "';' after the definition" : "a name to declare");
        if (specifiers.isTypedef || context != Context::Record)
            declare(declarator.name, specifiers.isTypedef ? Meaning::Type : Meaning::Value);
        parseInitializer(declarator, context);
        declaration.declarators.push_back(std::move(declarator));
        if (!m_in.accept(","))
            break;
    }
    const Span span = m_in.spanSince(first);
    if (context != Context::Header)
        endStatement();
    return &make<Stmt>({.kind = Stmt::Kind::Declaration, .span = span, .declaration = &declaration});
}

void Parser::parseInitializer(Declarator& declarator, Context context)
{
    const std::size_t first = m_in.position();
    if (context == Context::Record && m_in.at(":"))
        refuseConstruct(m_in.peek().span, "bit-fields");
    if (m_in.accept("=") || m_in.at("{"))
        declarator.initializer = parseAssignment();
    else if (m_in.at("("))
        declarator.initializer =
            finish({.kind = Expr::Kind::Construct, .type = declarator.type, .arguments = parseArguments()}, first);
}

const Stmt* Parser::parseUsing()
{
    const Span keyword = m_in.take().span;
    if (!m_in.at("=", 1)) {
        const auto kind = m_in.accept("namespace") ? Stmt::Kind::UsingNamespace : Stmt::Kind::Using;
        Expr& name = make<Expr>({.kind = Expr::Kind::Name, .span = keyword});
        name.text = parsePath(name.path, false);
        endStatement();
        return &make<Stmt>({.kind = kind, .span = keyword, .expr = &name});
    }
    const Token& name = m_in.expectName("a name for the type");
    m_in.take();
    const TypeSpec* type = parseTypeName();
    endStatement();
    declare(name.text, Meaning::Type);
    const Declaration& declaration =
        make<Declaration>({.specifiers = {.type = type, .isTypedef = true},
                           .declarators = {{.name = name.text, .span = name.span, .type = type}}});
    return &make<Stmt>({.kind = Stmt::Kind::Declaration, .span = keyword, .declaration = &declaration});
}

const Stmt* Parser::parseStaticAssert()
{
    Stmt& assertion = make<Stmt>({.kind = Stmt::Kind::StaticAssert, .span = m_in.take().span});
    if (!m_in.at("(") || m_in.at(")", 1))
        m_in.fail("a condition in brackets after static_assert");
    const Exprs arguments = parseArguments();
    assertion.expr = arguments.front();
    assertion.name = arguments.size() > 1 ? arguments[1]->text : "";
    endStatement();
    return &assertion;
}

const Stmt* Parser::parseTemplate(Context context)
{
    const Span keyword = m_in.take().span;
    if (!m_in.at("<")) {
        // An explicit instantiation adds nothing.
        while (!m_in.atEnd() && !m_in.accept(";"))
            m_in.take();
        return &kEmptyStatement;
    }
    const Stmt* statement = nullptr;
    {
        const NameScope scope(*this);
        const Override parameters(m_templateParameters, parseTemplateParameters());
        if (isOneOf(m_in.peek().text, {"struct", "class", "union", "using"}))
            refuseConstruct(keyword, m_in.at("using") ? "alias templates" : "class templates");
        if (m_templateParameters.empty())
            refuseConstruct(keyword, "template specialisations");
        statement = parseDeclaration(context);
    }
    if (!statement->function)
        refuseConstruct(keyword, "variable templates");
    declare(statement->function->name, Meaning::Template);
    return statement;
}

std::vector<TemplateParameter> Parser::parseTemplateParameters()
{
    const Override inArguments(m_isInTemplateArguments, true);
    const Token& open = m_in.take();
    std::vector<TemplateParameter> parameters;
    while (!m_in.at(">")) {
        TemplateParameter& parameter = parameters.emplace_back();
        if (m_in.at("template"))
            refuseConstruct(m_in.peek().span, "class templates");
        if (!m_in.accept("typename") && !m_in.accept("class"))
            parameter.valueType = parseSpecifiers().type;
        if (m_in.at("..."))
            refuseConstruct(m_in.peek().span, "variadic templates");
        parameter.span = m_in.peek().span;
        if (m_in.peek().isName())
            parameter.name = m_in.take().text;
        declare(parameter.name, parameter.valueType ? Meaning::Value : Meaning::Type);
        if (m_in.accept("="))
            parameter.fallback = parseTemplateArgument();
        if (!m_in.accept(","))
            break;
    }
    m_in.close(open);
    return parameters;
}

/// Tells `name(parameters)` from a variable with the initialiser `name(arguments)`.
bool Parser::startsFunction(Context context) const
{
    const std::size_t open = nameLength(0);
    if (m_in.at("operator") || (open > 0 && m_in.at("::", open) && m_in.at("operator", open + 1)))
        return true;
    if (open == 0 || !m_in.at("(", open) || context == Context::Header)
        return false;
    const Token& after = m_in.peek(m_in.closerOf(open) + 1);
    const bool holdsParameters = m_in.at(")", open + 1) || (startsType(open + 1) && !m_in.at("(", open + 2)) ||
                                 (m_in.peek(open + 1).isName() && m_in.peek(open + 2).isName());
    return context == Context::Record || holdsParameters || !(after.is(";") || after.is(",") || after.isEnd());
}

const Stmt* Parser::parseFunction(const Specifiers& specifiers, const TypeSpec* result)
{
    Function& function = make<Function>({.result = result,
                                         .templateParameters = std::exchange(m_templateParameters, {}),
                                         .isKernel = specifiers.isKernel,
                                         .isDevice = specifiers.space == Space::Global,
                                         .isStatic = specifiers.isStatic});
    parseFunctionName(function);
    if (function.result && meaningOf(function.name) == Meaning::Undeclared)
        declare(function.name, Meaning::Value);
    {
        const NameScope scope(*this);
        parseParameters(function);
        Specifiers trailing;
        while (parseQualifier(trailing) || m_in.accept("noexcept") || m_in.accept("override")) {
        }
        if (m_in.accept("->"))
            function.result = parseTypeName();
    }
    skipFunctionBody(function);
    return &make<Stmt>({.kind = Stmt::Kind::Function, .span = function.span, .function = &function});
}

void Parser::parseFunctionName(Function& function)
{
    while (m_in.peek().isName() && m_in.at("::", 1)) {
        function.qualifiers.push_back(m_in.take().text);
        m_in.take();
    }
    function.span = m_in.peek().span;
    if (m_in.at("~"))
        refuseConstruct(function.span, "destructors");
    if (!m_in.accept("operator")) {
        function.name = m_in.expectName("the function's name").text;
    } else if (m_in.peek().isName()) {
        function.name = "operator";
        function.result = parseTypeName();
    } else if (m_in.at("(") || m_in.at("[")) {
        function.name = m_in.at("(") ? "()" : "[]";
        m_in.close(m_in.take());
    } else {
        function.name = m_in.take().text;
    }
}

void Parser::parseParameters(Function& function)
{
    const Token& open = m_in.peek();
    m_in.expect("(", "before the parameters");
    if (m_in.at("void") && m_in.at(")", 1))
        m_in.take();
    while (!m_in.at(")")) {
        if (m_in.accept("...")) {
            m_in.accept(",");
            continue;
        }
        const Specifiers specifiers = parseSpecifiers();
        if (!specifiers.type)
            m_in.fail("the type of a parameter");
        Declarator& parameter = function.parameters.emplace_back(parseDeclarator(specifiers));
        declare(parameter.name, Meaning::Value);
        if (m_in.accept("="))
            parameter.initializer = parseAssignment();
        if (!m_in.accept(",") && !m_in.at("..."))
            break;
    }
    m_in.close(open);
}

void Parser::skipFunctionBody(Function& function)
{
    if (m_in.accept("="))
        m_in.take();
    if (m_in.accept(";"))
        return;
    const std::size_t first = m_in.position();
    if (m_in.accept(":")) {
        do {
            m_in.expectName("the name of a member");
            if (!m_in.at("(") && !m_in.at("{"))
                m_in.fail("the member's value in brackets");
            m_in.skipBrackets();
        } while (m_in.accept(","));
    }
    if (!m_in.at("{"))
        m_in.fail("'{' to open the body of the function");
    // Only braces count, so that another bracket that is not closed is reported where it stands.
    for (int depth = 0; !m_in.atEnd();) {
        const Token& token = m_in.take();
        depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        if (depth == 0)
            break;
    }
    function.tokens = m_in.since(first);
}

void Parser::parseMemberInitializers(Body& body)
{
    for (bool hasMore = m_in.accept(":"); hasMore; hasMore = m_in.accept(",")) {
        const std::string_view name = m_in.take().text;
        const std::size_t first = m_in.position();
        body.initializers.push_back(
            {name, m_in.at("{") ? parseList(nullptr)
                                : finish({.kind = Expr::Kind::List, .arguments = parseArguments()}, first)});
    }
}

} // namespace warplens::sketch
