#include "core/sketch/syntax/Words.h"

#include <unordered_map>
#include <unordered_set>

namespace warplens::sketch {
namespace {

using WordSet = std::unordered_set<std::string_view>;

// clang-format off
const WordSet kTypeKeywords{"void", "bool", "char", "short", "int", "long", "signed", "unsigned", "float", "double"};

const WordSet kQualifiers{
    "const", "constexpr", "consteval", "volatile", "static", "extern", "inline", "register", "mutable", "explicit",
    "friend", "typedef", "typename", "alignas", "__shared__", "__constant__", "__device__", "__global__", "__host__",
    "__managed__", "__forceinline__", "__noinline__", "__inline__", "__inline", "__restrict__", "__restrict",
    "__volatile__", "__grid_constant__", "__align__", "__builtin_align__", "__attribute__", "__declspec",
    "__launch_bounds__", "__maxnreg__", "__cluster_dims__"};

const WordSet kOtherKeywords{
    "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "goto", "struct",
    "class", "union", "enum", "using", "namespace", "template", "operator", "sizeof", "auto", "decltype",
    "static_assert"};
// clang-format on

} // namespace

bool isTypeKeyword(std::string_view word)
{
    return kTypeKeywords.contains(word);
}

bool isQualifier(std::string_view word)
{
    return kQualifiers.contains(word);
}

bool isKeyword(std::string_view word)
{
    return kOtherKeywords.contains(word) || isTypeKeyword(word) || isQualifier(word);
}

std::vector<std::string_view> allKeywords()
{
    std::vector<std::string_view> words{"alignof", "const_cast", "reinterpret_cast", "static_cast"};
    for (const WordSet* set : {&kTypeKeywords, &kQualifiers, &kOtherKeywords})
        words.insert(words.end(), set->begin(), set->end());
    return words;
}

int precedenceOf(std::string_view symbol)
{
    static const std::unordered_map<std::string_view, int> levels{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = levels.find(symbol);
    return found == levels.end() ? 0 : found->second;
}

bool isAssignment(std::string_view symbol)
{
    return symbol.ends_with('=') && precedenceOf(symbol) == 0;
}

} // namespace warplens::sketch
