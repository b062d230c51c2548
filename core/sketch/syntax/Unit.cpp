#include "core/sketch/syntax/Unit.h"

#include <ranges>

namespace warplens::sketch {
namespace {

void collectFunctions(const std::vector<const Stmt*>& statements, std::vector<const Function*>& functions)
{
    for (const Stmt* statement : statements) {
        if (statement->kind == Stmt::Kind::Namespace)
            collectFunctions(statement->children, functions);
        else if (statement->function && !statement->function->tokens.empty())
            functions.push_back(statement->function);
    }
}

} // namespace

Unit::Unit(std::string_view text, const Settings& settings, const Target& target)
    : text(text), preprocessor(text, settings, target)
{
    std::vector<Token> tokens = preprocessor.run();
    tokenCount = std::ssize(tokens);
    file = &parser.parseFile(std::move(tokens), preprocessor.packing());
    collectFunctions(file->statements, functions);
    // A kernel is most of its text. If its body has an error, lowering meets that again.
    const auto kernels = functions | std::views::filter(&Function::isKernel) | std::ranges::to<std::vector>();
    for (const Function* kernel : kernels)
        if (settings.kernel ? settings.kernel->value.substr(0, settings.kernel->value.find('<')) == kernel->name
                            : kernels.size() == 1)
            std::ignore = catchRefusal([&] { return &parser.bodyOf(*kernel); });
}

Unit::Unit(const Unit& parsed, const Settings& settings)
    : text(parsed.text),
      preprocessor(parsed.preprocessor),
      parser(parsed.parser.continuation()),
      tokenCount(parsed.tokenCount),
      file(parsed.file),
      functions(parsed.functions)
{
    preprocessor.takeParameters(settings);
}

} // namespace warplens::sketch
