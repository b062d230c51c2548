#include "core/sketch/syntax/Unit.h"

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
}

} // namespace warplens::sketch
