#include "app/window/presentation/Excerpt.h"

#include "core/source/Lexer.h"

#include <algorithm>
#include <map>

namespace warplens::ui {
namespace {

constexpr std::size_t kMostDeclarations = 2;
/// How far before the access declarations are looked for, so that a large file keeps up with a slider.
constexpr std::size_t kReach = 16 << 10;

std::size_t lineStart(std::string_view text, std::size_t offset)
{
    return lineAround(text, offset).data() - text.data();
}

/// A macro, an array or a variable with a value. A plain pointer tells the audience nothing.
bool declares(const Token& before, const Token& after)
{
    return before.is("define") || ((before.isName() || before.is(",")) && (after.is("=") || after.is("[")));
}

/// Where the lines start that last declare the names in `use`, in the order of the text.
std::vector<std::size_t> declarationsOf(std::string_view use, std::string_view earlier)
{
    const std::vector<Token> used = tokenize(use);
    const std::vector<Token> tokens = tokenize(earlier);
    std::map<std::string_view, std::size_t> lines;
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        const Token& name = tokens[at];
        if (name.isName() && declares(tokens[at - 1], tokens[at + 1]) &&
            std::ranges::contains(used, name.text, &Token::text))
            lines[name.text] = lineStart(earlier, name.span.begin);
    }
    std::vector<std::size_t> starts;
    for (const auto& [name, start] : lines) {
        if (!std::ranges::contains(starts, start))
            starts.push_back(start);
    }
    std::ranges::sort(starts);
    return starts;
}

/// With the lines that backslashes join to it.
std::string joinedLine(std::string_view text, std::size_t start)
{
    std::string joined;
    for (bool goesOn = true; goesOn && start < text.size();) {
        const std::string_view whole = lineAround(text, start);
        std::string_view line = trimmed(whole);
        goesOn = line.ends_with('\\');
        line.remove_suffix(goesOn ? 1 : 0);
        joined += line;
        start += whole.size() + 1;
    }
    return joined;
}

} // namespace

Excerpt excerptAround(std::string_view text, const Span& access)
{
    if (!access.isValid() || access.end > text.size())
        return {};
    const std::size_t start = lineStart(text, access.begin);
    const std::size_t from = start > kReach ? lineStart(text, start - kReach) : 0;
    const std::string_view earlier = text.substr(from, start - from);
    std::vector<std::size_t> declarations = declarationsOf(access.in(text), earlier);
    if (declarations.size() > kMostDeclarations)
        declarations.erase(declarations.begin(), declarations.end() - kMostDeclarations);

    Excerpt excerpt;
    for (const std::size_t declaration : declarations)
        excerpt.text += joinedLine(earlier, declaration) + '\n';
    const std::string_view line = trimmed(lineAround(text, access.begin));
    const std::size_t indent = std::min<std::size_t>(line.data() - text.data(), access.begin);
    excerpt.begin = excerpt.text.size() + access.begin - indent;
    excerpt.text += line;
    excerpt.end = std::min(excerpt.begin + access.end - access.begin, excerpt.text.size());
    return excerpt;
}

} // namespace warplens::ui
