#include "core/sketch/syntax/Words.h"

#include "core/sketch/syntax/Operator.h"
#include "core/source/NameTable.h"

#include <optional>

namespace warplens::sketch {
namespace {

enum class WordKind : std::uint8_t { Type, Qualifier, Other };
using WordList = std::initializer_list<std::string_view>;

// clang-format off
const WordList kTypeKeywords{"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double"};

const WordList kQualifiers{
    "const", "constexpr", "consteval", "volatile", "static", "extern", "inline", "register", "mutable", "explicit",
    "friend", "typedef", "typename", "alignas", "__shared__", "__constant__", "__device__", "__global__", "__host__",
    "__managed__", "__forceinline__", "__noinline__", "__inline__", "__inline", "__restrict__", "__restrict",
    "__volatile__", "__grid_constant__", "__align__", "__builtin_align__", "__attribute__", "__declspec",
    "__launch_bounds__", "__maxnreg__", "__cluster_dims__"};

const WordList kOtherKeywords{
    "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "goto", "struct",
    "class", "union", "enum", "using", "namespace", "template", "operator", "sizeof", "auto", "decltype",
    "static_assert"};
// clang-format on

const NameTable<WordKind> kKeywords = [] {
    NameTable<WordKind> table;
    for (const auto& [words, kind] : {std::pair{kTypeKeywords, WordKind::Type},
                                      {kQualifiers, WordKind::Qualifier},
                                      {kOtherKeywords, WordKind::Other}}) {
        for (const std::string_view word : words)
            table.emplace(word, kind);
    }
    return table;
}();

const NameFilter kKeywordFilter(kKeywords | std::views::keys);

inline std::optional<WordKind> kindOf(std::string_view word)
{
    const auto found = kKeywordFilter.mayHold(word) ? kKeywords.find(word) : kKeywords.end();
    return found == kKeywords.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

bool isTypeKeyword(std::string_view word)
{
    return kindOf(word) == WordKind::Type;
}

bool isQualifier(std::string_view word)
{
    return kindOf(word) == WordKind::Qualifier;
}

bool isKeyword(std::string_view word)
{
    return kindOf(word).has_value();
}

std::vector<std::string_view> allKeywords()
{
    std::vector<std::string_view> words{"alignof", "const_cast", "reinterpret_cast", "static_cast"};
    for (const auto& [word, kind] : kKeywords)
        words.push_back(word);
    return words;
}

bool isAssignment(std::string_view symbol)
{
    return symbol.ends_with('=') && operatorFor(symbol).precedence == 0;
}

} // namespace warplens::sketch
