#include "gpu/compile/CompilerLog.h"

#include "core/base/Span.h"
#include "core/source/Lexer.h"
#include "core/source/Numbers.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::compile {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;
/// The compiler indents the line that it quotes.
constexpr int kQuoteIndent = 2;

int numberAt(std::string_view text, std::size_t at)
{
    text = text.substr(std::min(at, text.size()));
    return static_cast<int>(parseWholeNumber(text.substr(0, text.find_first_not_of("0123456789"))).value_or(0));
}

/// Reads "file(12): error: message", and says whether the line is of that kind.
bool readHeading(std::string_view line, CompilerError& error)
{
    const std::size_t place = line.find("): ");
    const std::size_t word = std::min(line.find("error"), line.find("Error"));
    if (line.starts_with(' ') || word == kAbsent || line.find(": warning") < word || line.find(": note") < word)
        return false;
    if (const std::size_t open = line.rfind('(', place); place < word && open != kAbsent) {
        error.file = line.substr(0, open);
        error.line = numberAt(line, open + 1);
    }
    const std::size_t colon = line.find(": ", word);
    error.message = trimmed(colon == kAbsent ? line : line.substr(colon + 2));
    return true;
}

} // namespace

CompilerError firstErrorIn(std::string_view log, std::string_view mainFile)
{
    CompilerError error{.message = std::string(lineAround(log, 0))};
    while (!log.empty() && !readHeading(takeLine(log), error)) {
    }
    const std::string inMain = fmt::format(" of {}", mainFile);
    for (std::string_view line = takeLine(log); !line.empty(); line = takeLine(log)) {
        if (trimmed(line) == "^" && error.column == 0)
            error.column = static_cast<int>(line.find('^')) - kQuoteIndent + 1;
        if (const std::size_t at = line.rfind("at line ");
            line.ends_with(inMain) && at != kAbsent && error.lineInMain == 0)
            error.lineInMain = numberAt(line, at + std::string_view("at line ").size());
    }
    return error;
}

std::optional<int> registersIn(std::string_view log, std::string_view entry)
{
    constexpr std::string_view kUsed = "Used ";
    const std::size_t at = log.find(kUsed, log.find(fmt::format("entry function '{}'", entry)));
    return at == kAbsent ? std::nullopt : std::optional(numberAt(log, at + kUsed.size()));
}

} // namespace warplens::compile
