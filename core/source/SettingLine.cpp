#include "core/source/SettingLine.h"

#include "core/base/Wording.h"
#include "core/source/Lexer.h"

#include <optional>

namespace warplens {
namespace {

std::string_view withoutSeparator(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with(":="))
        text.remove_prefix(1);
    return text.starts_with('=') || text.starts_with(':') ? trimmed(text.substr(1)) : text;
}

std::string_view withoutTrailingComment(std::string_view text)
{
    Lexer lexer(text);
    for (Token token = lexer.nextOrComment(); !token.isEnd(); token = lexer.nextOrComment()) {
        if (token.kind == Token::Kind::Comment || token.is("#")) {
            text = text.substr(0, token.span.begin);
            break;
        }
    }
    text = trimmed(text);
    return text.ends_with(';') ? trimmed(text.substr(0, text.size() - 1)) : text;
}

/// Code formatters turn `//@` into `// @`, which is also how documentation comments such as `// @param` start.
bool looksLikeSetting(const SettingLine& line)
{
    const std::string& keyword = line.keyword;
    if (keyword == "set" || keyword == "data")
        return line.value.contains('=');
    if (keyword == "block" || keyword == "grid" || keyword == "shared" || keyword == "registers")
        return line.value.find_first_of("0123456789(") == 0;
    return keyword == "gpu" ||
           ((keyword == "mode" || keyword == "kernel") && isIdentifier(line.value.substr(0, line.value.find('<'))));
}

std::optional<SettingLine> readSettingLine(const Token& comment)
{
    const std::string_view body = trimmed(comment.text.substr(2));
    // Doxygen marks groups with //@{ and //@}.
    if (!comment.text.starts_with("//") || !body.starts_with('@') || body.starts_with("@{") || body.starts_with("@}"))
        return {};
    const std::string_view content = withoutTrailingComment(body.substr(1));
    if (content.empty())
        return {};
    const std::string_view keyword = content.substr(0, Lexer(content).next().span.end);
    SettingLine line{.comment = comment.text,
                     .span = comment.span,
                     .keyword = lowerCase(keyword),
                     .keywordText = keyword,
                     .value = withoutSeparator(content.substr(keyword.size()))};
    if (!comment.text.starts_with("//@") && !looksLikeSetting(line))
        return {};
    return line;
}

/// Where the last @ stands that follows //, or 0. PTX has an @ on many lines, and is too long to be split needlessly.
std::size_t lastPossibleMark(std::string_view text)
{
    std::size_t last = 0;
    for (std::size_t from = 0, at = 0; (at = text.find('@', from)) != std::string_view::npos; from = at + 1) {
        const std::string_view before = text.substr(from, at - from);
        if (trimmed(before.substr(before.rfind('\n') + 1)).ends_with("//"))
            last = at;
    }
    return last;
}

} // namespace

Span SettingLine::spanOf(std::string_view part) const
{
    const auto offset = static_cast<std::uint32_t>(part.data() - comment.data());
    return {span.begin + offset, span.begin + offset + static_cast<std::uint32_t>(part.size()), span.line,
            span.column + characterCount(comment.substr(0, offset))};
}

const std::vector<std::string>& settingKeywords()
{
    static const std::vector<std::string> keywords{"mode",      "gpu",     "kernel", "block", "grid", "shared",
                                                   "registers", "include", "define", "set",   "data"};
    return keywords;
}

std::vector<SettingLine> findSettingLines(std::string_view text)
{
    std::vector<SettingLine> lines;
    const std::size_t lastMark = lastPossibleMark(text);
    Lexer lexer(text);
    for (Token token = lexer.nextOrComment(); !token.isEnd() && token.span.begin < lastMark;
         token = lexer.nextOrComment()) {
        if (token.kind != Token::Kind::Comment)
            continue;
        if (auto line = readSettingLine(token))
            lines.push_back(std::move(*line));
    }
    return lines;
}

Definition splitDefinition(std::string_view text)
{
    Lexer lexer(text);
    Token token = lexer.next();
    std::size_t end = token.isName() ? token.span.end : 0;
    // A member of a struct that is passed by value: params.width.
    for (token = lexer.next(); end > 0 && token.is("."); token = lexer.next())
        end = lexer.next().span.end;
    Definition definition{.name = text.substr(0, end), .count = text.substr(end, 0)};

    std::string_view rest = trimmed(text.substr(end));
    if (const std::size_t close = rest.substr(0, rest.find('=')).rfind(']');
        rest.starts_with('[') && close != std::string_view::npos) {
        definition.count = trimmed(rest.substr(1, close - 1));
        rest.remove_prefix(close + 1);
    }
    definition.value = rest = withoutSeparator(rest);
    definition.range = rest.substr(rest.size());

    lexer = Lexer(rest);
    for (token = lexer.next(); !token.isEnd(); token = lexer.next()) {
        if (token.followsSpace && lowerCase(token.text) == "in") {
            definition.value = trimmed(rest.substr(0, token.span.begin));
            definition.range = trimmed(rest.substr(token.span.end));
            break;
        }
    }
    return definition;
}

} // namespace warplens
