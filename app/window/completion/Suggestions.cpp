#include "app/window/completion/Suggestions.h"

#include "app/window/model/Text.h"
#include "core/hardware/Gpu.h"
#include "core/sketch/Vocabulary.h"
#include "core/source/Lexer.h"
#include "core/source/SettingLine.h"

#include <QRegularExpression>

#include <set>

namespace warplens::ui {
namespace {

using Words = std::vector<Suggestion>;

/// With no value, where the place is not one of a few fixed choices.
std::optional<Words> settingChoices(const QString& setting)
{
    Words words;
    const QString keyword = setting.trimmed().toLower();
    if (keyword.isEmpty()) {
        for (const auto& name : settingKeywords())
            words.push_back({qt(name)});
    } else if (keyword == "gpu") {
        for (const Gpu& gpu : allGpus())
            words.push_back({qt(gpu.id), qt(gpu.title())});
    } else if (keyword == "mode") {
        words = {{"written"}, {"compiled"}};
    } else {
        return std::nullopt;
    }
    return words;
}

bool endsInCommentOrString(const std::string& text)
{
    // The letter stands for what is being typed: it lands inside whatever is still open.
    const std::string probe = text + "x";
    Lexer lexer(probe);
    Token last;
    for (Token token = lexer.nextOrComment(); !token.isEnd(); token = lexer.nextOrComment())
        last = token;
    return !last.isName();
}

/// The text's own names come first, as they are the likelier.
Words namesAndBuiltIns(const std::string& text)
{
    std::set<std::string_view> names;
    for (const SettingLine& line : findSettingLines(text)) {
        if (line.keyword == "set" || line.keyword == "data")
            names.insert(splitDefinition(line.value).name);
    }
    for (const Token& token : tokenize(text)) {
        if (token.isName())
            names.insert(token.text);
    }
    for (const SketchWord& builtIn : sketchWords())
        names.erase(builtIn.word);
    Words words;
    for (const std::string_view name : names)
        words.push_back({qt(name)});
    for (const SketchWord& builtIn : sketchWords())
        words.push_back({qt(builtIn.word), qt(builtIn.signature).mid(std::ssize(builtIn.word)), qt(builtIn.help)});
    return words;
}

} // namespace

Suggestions suggestionsAt(const QString& before, const QString& after)
{
    static const QRegularExpression setting(R"(^\s*//\s*@(.*)$)");
    static const QRegularExpression axisOwner(R"(\b(threadIdx|blockIdx|blockDim|gridDim)\.$)");
    qsizetype start = before.size();
    while (start > 0 && isWordLetter(before[start - 1]))
        --start;
    Suggestions suggestions{before.mid(start)};
    const QString head = before.left(start);
    const QString line = head.mid(head.lastIndexOf('\n') + 1);
    const QRegularExpressionMatch inSetting = setting.match(line);
    if (inSetting.hasMatch() ? line.count("//") > 1 : endsInCommentOrString(head.toStdString()))
        return suggestions;

    std::optional<Words> choices = inSetting.hasMatch() ? settingChoices(inSetting.captured(1)) : std::nullopt;
    if (line.contains(axisOwner))
        choices = Words{{"x"}, {"y"}, {"z"}};
    suggestions.isClosedChoice = choices.has_value();
    suggestions.words = choices ? *choices : namesAndBuiltIns((head + " " + after).toStdString());
    suggestions.isWhole = std::ranges::contains(suggestions.words, suggestions.typed, &Suggestion::word);
    std::erase_if(suggestions.words, [&](const Suggestion& one) {
        return !one.word.startsWith(suggestions.typed, Qt::CaseInsensitive) || one.word == suggestions.typed;
    });
    return suggestions;
}

bool isWordLetter(QChar letter)
{
    return letter.isLetterOrNumber() || letter == '_';
}

} // namespace warplens::ui
