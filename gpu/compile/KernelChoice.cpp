#include "gpu/compile/KernelChoice.h"

#include "core/base/Wording.h"
#include "core/source/DeviceCode.h"
#include "core/source/Lexer.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::compile {
namespace {

std::string_view nameIn(std::string_view expression)
{
    return trimmed(expression.substr(0, expression.find('<')));
}

std::string withValues(std::string_view expression, const Settings& settings)
{
    std::vector<Token> tokens = tokenize(expression);
    for (Token& token : tokens)
        if (const Parameter* parameter = token.isName() ? settings.parameterNamed(token.text) : nullptr)
            token.text = parameter->value;
    return spellingOf(tokens);
}

/// The template's arguments: those that are given, with `set` values for the parameters of the same name.
std::string instanceOf(const WrittenKernel& kernel, std::string_view given, const Settings& settings)
{
    const std::vector<Token> tokens = tokenize(given);
    const std::vector<Tokens> arguments = splitList(between(tokens, 1, tokens.size() - 1));
    const std::vector<Tokens> parameters = splitList(kernel.item->templateParameters);
    std::vector<std::string> texts;
    std::size_t needed = arguments.size();
    bool isChanged = false;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const Tokens parameter = parameters[index];
        const Token* name = declaredName(parameter);
        const std::size_t equals = std::ranges::find(parameter, "=", &Token::text) - parameter.begin();
        if (const Parameter* value = name != nullptr ? settings.parameterNamed(name->text) : nullptr) {
            texts.push_back(value->value);
            needed = std::max(needed, index + 1);
            isChanged = true;
        } else if (index < arguments.size() || equals < parameter.size()) {
            texts.push_back(spellingOf(index < arguments.size() ? arguments[index] : parameter.subspan(equals + 1)));
        } else if (!hasToken(parameter, "...")) {
            refuse(settings.kernel ? settings.kernel->span : kernel.item->name->span,
                   fmt::format("'{0}' is a template; give its arguments <{1}> in a line such as '//@ kernel {0}<...>'",
                               kernel.name, spellingOf(kernel.item->templateParameters)));
        }
    }
    texts.resize(std::min(needed, texts.size()));
    return kernel.name +
           (isChanged || given.empty() ? fmt::format("<{}>", fmt::join(texts, ", ")) : std::string(given));
}

} // namespace

int chooseName(const std::vector<std::string>& names, const Settings& settings, Span span)
{
    constexpr std::size_t kMostListed = 12;
    const std::vector<std::string> some(names.begin(), names.begin() + std::min(names.size(), kMostListed));
    if (!settings.kernel && names.size() > 1)
        refuse(span, fmt::format("the text has {}; choose {} with a line such as '//@ kernel {}'",
                                 counted(std::ssize(names), "kernel"), listed(some, "or"), names.front()));
    if (!settings.kernel)
        return 0;
    const std::string_view wanted = nameIn(settings.kernel->value);
    auto found = std::ranges::find(names, wanted);
    if (found == names.end())
        found = std::ranges::find_if(
            names, [&](const std::string& name) { return name.ends_with(fmt::format("::{}", wanted)); });
    if (found != names.end())
        return static_cast<int>(found - names.begin());
    const std::string closest = closestWord(wanted, names);
    refuse(settings.kernel->span,
           fmt::format("there is no kernel '{}'; {}", wanted,
                       closest.empty() ? "the text has " + listed(some) : fmt::format("did you mean '{}'?", closest)));
}

KernelChoice chooseKernel(const std::vector<const Outline*>& files, const Settings& settings)
{
    const std::set<std::string_view> spellings = spellingsOf(files, {"__global__"});
    std::vector<std::pair<WrittenKernel, const Outline*>> kernels;
    std::vector<std::string> names;
    for (const Outline* file : files) {
        for (WrittenKernel& kernel : findKernels(*file, spellings)) {
            names.push_back(kernel.name);
            kernels.emplace_back(std::move(kernel), file);
        }
    }
    KernelChoice choice{.expression = settings.kernel ? settings.kernel->value : "",
                        .span = settings.kernel ? settings.kernel->span : Span()};
    const bool mayComeFromMacro =
        settings.kernel && spellings.size() > 1 && closestWord(nameIn(choice.expression), names).empty();
    const bool isBeingTyped = names.empty() && hasToken(files.front()->tokens(), "__global__");
    if (mayComeFromMacro || isBeingTyped)
        return choice;
    if (names.empty())
        refuse({0, 0, 1, 1}, "there is no __global__ function to compile; add one, or analyse the text as written");

    const Span first =
        kernels.front().second == files.front() ? kernels.front().first.item->name->span : Span{0, 0, 1, 1};
    std::tie(choice.kernel, choice.file) = std::move(kernels[chooseName(names, settings, first)]);
    std::string arguments = choice.expression.substr(std::min(choice.expression.find('<'), choice.expression.size()));
    const auto instances = findInstances(*files.front(), *choice.kernel);
    if (choice.kernel->item->isTemplate && arguments.empty() && !instances.empty())
        arguments = instances.front().substr(choice.kernel->name.size());
    choice.expression = choice.kernel->item->isTemplate
                            ? instanceOf(*choice.kernel, withValues(arguments, settings), settings)
                            : choice.kernel->name + arguments;
    return choice;
}

} // namespace warplens::compile
