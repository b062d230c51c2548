#include "core/sketch/syntax/Nesting.h"
#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Refusals.h"
#include "core/sketch/syntax/Words.h"

namespace warplens::sketch {

const TypeSpec* Parser::parseRecord()
{
    const Token& keyword = m_in.take();
    Specifiers attributes;
    while (parseQualifier(attributes)) {
    }
    TypeSpec& type = make<TypeSpec>({.span = m_in.peek().span});
    if (!m_in.at("{")) {
        type.name = parsePath(type.path, true);
        declare(type.name, Meaning::Type);
    }
    m_in.accept("final");
    if (!m_in.at("{") && !m_in.at(":"))
        return &type;

    Record& record = make<Record>({.name = type.name, .isUnion = keyword.is("union")});
    if (m_in.accept(":")) {
        m_in.accept("public");
        TypeSpec& base = make<TypeSpec>({.span = m_in.peek().span});
        base.name = parsePath(base.path, true);
        record.base = &base;
        if (!m_in.at("{"))
            refuseConstruct(base.span, "inheritance from anything but one plain struct");
    }
    parseMembers(record);
    while (m_in.at("__attribute__") || m_in.at("__align__"))
        parseQualifier(attributes);
    const auto later = m_packing.upper_bound(keyword.span.begin);
    record.packing = attributes.isPacked ? 1 : later == m_packing.begin() ? 0 : std::prev(later)->second;
    record.alignments = std::move(attributes.alignments);
    type.kind = TypeSpec::Kind::Record;
    type.record = &record;
    return &type;
}

void Parser::parseMembers(Record& record)
{
    const Token& open = m_in.take();
    const Nesting nesting(m_depth, open.span, "blocks");
    const Override name(m_recordName, record.name);
    while (!m_in.at("}") && !m_in.atEnd()) {
        if (m_in.accept(";"))
            continue;
        if (isOneOf(m_in.peek().text, {"public", "private", "protected"})) {
            m_in.take();
            m_in.expect(":", "after the access level");
        } else if (m_in.at("virtual")) {
            refuseConstruct(m_in.peek().span, "virtual functions");
        } else if (m_in.at("using") || m_in.at("static_assert") || m_in.at("...")) {
            record.members.push_back(parseStatement());
        } else {
            record.members.push_back(m_in.at("template") ? parseTemplate(Context::Record)
                                                         : parseDeclaration(Context::Record));
        }
    }
    m_in.close(open);
}

const TypeSpec* Parser::parseEnum()
{
    m_in.take();
    const bool isScoped = m_in.accept("class") || m_in.accept("struct");
    TypeSpec& type = make<TypeSpec>({.span = m_in.peek().span});
    if (m_in.peek().isName()) {
        type.name = m_in.take().text;
        declare(type.name, Meaning::Type);
    }
    if (!type.name.empty() && !m_in.at("{") && !m_in.at(":"))
        return &type;

    const Nesting nesting(m_depth, type.span, "blocks");
    Record& record = make<Record>({.name = type.name, .isScoped = isScoped});
    if (m_in.accept(":"))
        record.base = parseTypeName();
    const Token& open = m_in.peek();
    m_in.expect("{", "before the values of the enum");
    while (!m_in.at("}") && !m_in.accept("...")) {
        const std::string_view name = m_in.expectName("a name for the value").text;
        if (!isScoped)
            declare(name, Meaning::Value);
        record.enumerators.push_back({name, m_in.accept("=") ? parseAssignment() : nullptr});
        if (!m_in.accept(","))
            break;
    }
    m_in.close(open);
    type.kind = TypeSpec::Kind::Enum;
    type.record = &record;
    return &type;
}

} // namespace warplens::sketch
