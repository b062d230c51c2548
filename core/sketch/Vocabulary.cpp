#include "core/sketch/Vocabulary.h"

#include "core/sketch/lowering/BuiltinVariables.h"
#include "core/sketch/lowering/Intrinsics.h"
#include "core/sketch/lowering/Library.h"
#include "core/sketch/syntax/BuiltinTypes.h"
#include "core/sketch/syntax/Parser.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/Lexer.h"

namespace warplens {
namespace {

using namespace sketch;
using Kind = SketchWord::Kind;

SketchWord wordOf(const LibraryEntry& entry)
{
    SketchWord word{.word = std::string(entry.name), .kind = Kind::Type, .help = std::string(entry.help)};
    Parser parser;
    if (const Function* function = parser.parseMore(tokenize(entry.source)).statements.front()->function) {
        std::vector<std::string_view> parameters;
        std::ranges::transform(function->parameters, std::back_inserter(parameters), &Declarator::name);
        word.kind = Kind::Function;
        word.signature = fmt::format("{}({})", entry.name, fmt::join(parameters, ", "));
    }
    return word;
}

std::vector<SketchWord> collectWords()
{
    std::vector<SketchWord> words;
    for (const std::string_view keyword : allKeywords()) {
        if (!findBuiltinType(keyword))
            words.push_back({std::string(keyword), isTypeKeyword(keyword) ? Kind::Type : Kind::Keyword});
    }
    for (const auto& [name, type] : builtinTypes()) {
        if (isIdentifier(name))
            words.push_back({name, Kind::Type});
    }
    for (const auto& [name, help] : kBuiltinVariables)
        words.push_back({std::string(name), help.empty() ? Kind::Keyword : Kind::Variable, "", std::string(help)});
    for (const Intrinsic& intrinsic : allIntrinsics()) {
        if (!intrinsic.help.empty())
            words.push_back({intrinsic.name, Kind::Function,
                             fmt::format("{}({})", intrinsic.name, intrinsic.parameters), std::string(intrinsic.help)});
    }
    std::ranges::transform(libraryEntries(), std::back_inserter(words), wordOf);
    std::ranges::sort(words, {}, &SketchWord::word);
    return words;
}

} // namespace

const std::vector<SketchWord>& sketchWords()
{
    static const std::vector<SketchWord> words = collectWords();
    return words;
}

} // namespace warplens
