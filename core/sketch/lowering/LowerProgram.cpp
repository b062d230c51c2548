#include "core/base/Wording.h"
#include "core/sketch/lowering/Lowering.h"
#include "core/sketch/lowering/Pruning.h"
#include "core/sketch/syntax/Words.h"
#include "core/source/PastLimits.h"

namespace warplens::sketch {
namespace {

std::vector<std::string> namesOf(const std::vector<const Function*>& functions)
{
    constexpr std::size_t kMostNamed = 12;
    std::vector<std::string> names;
    for (const Function* function : std::span(functions).first(std::min(functions.size(), kMostNamed)))
        names.emplace_back(function->name);
    return names;
}

bool runsOnDevice(const Function* function)
{
    return function->name != "main" &&
           (function->isDevice || std::ranges::any_of(function->tokens, [](const Token& token) {
                return isOneOf(token.text, {"threadIdx", "__shared__", "__syncthreads"});
            }));
}

/// One that declares no variable and no type: a function, a namespace, a `using` or a static_assert.
bool isOtherDeclaration(const Stmt& statement)
{
    return statement.kind >= Stmt::Kind::Function;
}

} // namespace

Lowering::Lowering(Unit& unit, const Source& source, const Settings& settings, const Target& target, Hints hints,
                   std::optional<LineRange> excerpt)
    : m_unit(unit),
      m_source(source),
      m_settings(settings),
      m_target(target),
      m_hints(std::move(hints)),
      m_excerpt(excerpt)
{
    m_fileFrame.body = unit.file;
    for (const DataSetting& data : settings.data)
        m_dataNames.insert(data.name);
}

Program Lowering::run()
{
    const Hints given = m_hints;
    chooseKernel();
    lowerFileScope(m_unit.file->statements);
    if (!m_kernel && m_program.sites.empty() && !m_hasCalled) {
        // A device function that was pasted without its caller.
        const auto last = std::find_if(m_unit.functions.rbegin(), m_unit.functions.rend(), runsOnDevice);
        m_kernel = last == m_unit.functions.rend() ? nullptr : *last;
    }
    if (m_kernel)
        lowerKernel();
    applyDataSettings();
    for (const Parameter& parameter : m_settings.parameters) {
        if (!m_excerpt && !m_parameterValues.contains(parameter.name) &&
            !m_unit.preprocessor.usedParameters().contains(parameter.name))
            checkSettingIsUsed(parameter.name, parameter.valueSpan.isValid() ? parameter.span : Span(), false);
    }
    m_emit.emit({.op = Op::End});
    m_emit.finish();
    pruneUnused(m_program);
    if (auto offsets = m_buffers.properOffsets(); m_hints != given)
        m_hints.offsets.clear();
    else if (!offsets.empty())
        m_hints.offsets = std::move(offsets);
    return std::move(m_program);
}

void Lowering::chooseKernel()
{
    std::vector<const Function*> kernels = m_unit.functions;
    std::erase_if(kernels, [](const Function* function) { return !function->isKernel; });
    if (!m_settings.kernel) {
        if (kernels.size() > 1)
            refuse(kernels[1]->span, fmt::format("the text has {}; choose {} with a line such as '//@ kernel {}'",
                                                 counted(std::ssize(kernels), "kernel"), listed(namesOf(kernels), "or"),
                                                 kernels[0]->name));
        m_kernel = kernels.empty() ? nullptr : kernels[0];
        return;
    }
    const auto& [text, span] = *m_settings.kernel;
    const Expr& name = m_unit.parser.parseKernelName(m_unit.preprocessor.tokensOfSetting(text, span));
    m_kernelPath = name.path;
    for (const std::vector<const Function*>* candidates : {&kernels, &m_unit.functions}) {
        if (const auto found = std::ranges::find(*candidates, name.text, &Function::name); found != candidates->end()) {
            m_kernel = *found;
            return;
        }
    }
    for (const Stmt* statement : m_unit.file->statements) {
        if (statement->unreadable && statement->unreadable->isForDevice)
            noteUnreadable(*statement->unreadable);
    }
    refuse(span, fmt::format("there is no kernel '{}'; {}", name.text,
                             kernels.empty() ? "the text has no __global__ function"
                                             : "the text has " + listed(namesOf(kernels))));
}

void Lowering::lowerFileScope(const std::vector<const Stmt*>& statements)
{
    // Functions come first, so that a fragment may use one that stands below it.
    for (const Stmt* statement : statements) {
        if (statement->function && statement->function->qualifiers.empty())
            declare(*statement);
        else if (statement->unreadable && statement->unreadable->isFunction)
            noteUnreadable(*statement->unreadable);
    }
    for (const Stmt* statement : statements) {
        if (statement->function && statement->function->qualifiers.empty())
            continue;
        if (statement->unreadable)
            noteUnreadable(*statement->unreadable);
        else if (m_kernel)
            lowerBesideKernel(*statement);
        else
            lower(*statement);
    }
}

/// What stands outside a kernel may be host code. It does not run, and its errors count only if the kernel needs it.
void Lowering::lowerBesideKernel(const Stmt& statement)
{
    if (!statement.declaration) {
        if (isOtherDeclaration(statement))
            declare(statement);
        return;
    }
    const Specifiers& specifiers = statement.declaration->specifiers;
    const auto code = catchRefusal([&] { return m_emit.capture([&] { declare(statement); }); });
    if (code && !code->has(Op::Access)) {
        m_emit.append(*code);
        return;
    }
    const Diagnostic error =
        code ? Diagnostic{statement.span, "a kernel can use only constants from outside it; move this into the kernel"}
             : code.error();
    if (specifiers.space == Space::Shared || effort() > kMaxTokens / 2)
        refuse(error.span, error.message, error.kind);
    const auto withdraw = [&](std::string_view name) {
        m_scope->symbols.erase(name);
        m_scope->types.erase(name);
        m_unreadable.emplace(name, error);
    };
    for (const Declarator& declarator : statement.declaration->declarators)
        withdraw(declarator.name);
    if (const Record* record = specifiers.type->record) {
        withdraw(record->name);
        for (const Record::Enumerator& enumerator : record->enumerators)
            withdraw(enumerator.name);
    }
}

void Lowering::noteUnreadable(const Unreadable& item)
{
    const bool isOtherKernel =
        m_kernel && m_settings.kernel && item.isFunction && !std::ranges::contains(item.names, m_kernel->name);
    if ((item.isForDevice && !isOtherKernel) || (!m_kernel && !item.isFunction))
        refuse(item.error.span, item.error.message, item.error.kind);
    for (const std::string_view name : item.names)
        m_unreadable.emplace(name, item.error);
}

void Lowering::lowerKernel()
{
    m_program.name = m_kernel->name;
    const auto at = m_emit.at(m_kernel->span);
    Frame frame{.function = m_kernel, .body = &m_unit.parser.bodyOf(*m_kernel)};
    const Override current(m_frame, &frame);
    const Override scope(m_scope, &newScope(m_scopeOfFunction.at(m_kernel)));
    bindKernelTemplate();
    for (const Declarator& parameter : m_kernel->parameters)
        addKernelArgument(parameter);
    lowerBody(frame);
}

/// A parameter that nothing gives stays undeclared, and so is set or assumed like any other name.
void Lowering::bindKernelTemplate()
{
    const std::vector<TemplateParameter>& parameters = m_kernel->templateParameters;
    const auto arguments = m_kernelPath ? m_kernelPath->arguments : std::vector<TemplateArgument>();
    if (arguments.size() > parameters.size())
        refuse(m_settings.kernel->span,
               fmt::format("'{}' takes {}", m_kernel->name, counted(std::ssize(parameters), "template argument")));
    for (std::size_t at = 0; at < parameters.size(); ++at) {
        const TemplateParameter& parameter = parameters[at];
        const TemplateArgument& argument = at < arguments.size() ? arguments[at] : parameter.fallback;
        if (parameter.valueType && parameterNamed(parameter.name))
            m_scope->symbols[parameter.name].item = parameterValue(parameter.name, resolve(*parameter.valueType));
        else if (argument.type || argument.value)
            bindTemplateArgument(*m_scope, parameter, argument);
    }
}

void Lowering::addKernelArgument(const Declarator& parameter)
{
    const auto at = m_emit.at(parameter.span);
    const bool isReference = parameter.type->kind == TypeSpec::Kind::Reference;
    const CType* type = isReference ? m_types.pointerTo(resolve(*parameter.type)) : parameterType(*parameter.type);
    warplens::Argument argument{.name = std::string(parameter.name),
                                .typeName = nameOf(type),
                                .type = firstScalarOf(type),
                                .bytes = static_cast<int>(std::min<std::int64_t>(type->size, INT32_MAX))};
    const Variable variable = variableFor(parameter, type);
    const Place place = newVariable(variable);
    const bool isGiven = parameterNamed(parameter.name);
    if (!parameter.name.empty() && (type->isPointer() || (type->isNumber() && (!type->isOpen || isGiven)))) {
        const bool hasDefault = parameter.initializer && type->isNumber() && !isGiven;
        const Value value =
            hasDefault ? valueAs(*parameter.initializer, type) : Value{type, openValue(variable, variable.name, type)};
        initialize(place, value);
        argument.buffer = value.leaves[0].buffer;
        if (const auto known = type->isNumber() ? m_emit.known(value.operand()) : std::nullopt)
            argument.bits = known->bits;
    }
    m_program.arguments.push_back(std::move(argument));
    // A reference to a number or a plain struct is as good as its value.
    const CType* referred = type->element;
    if (isReference && !referred->needsMemory)
        m_scope->symbols[parameter.name].item = newVariable(variableFor(parameter, referred));
    else
        m_scope->symbols[parameter.name].item = isReference ? pointee(read(place)) : place;
}

/// Calls, blocks and brackets each have their limit; this one keeps their product from overflowing the stack.
Nesting Lowering::deeper()
{
    return {m_depth, m_emit.span(), "calls, blocks and brackets together", 5 * kMaxNesting};
}

/// Counts what the text would grow by if its calls and copies were written out.
void Lowering::spend(std::int64_t tokens)
{
    m_spentTokens += tokens;
    if (m_spentTokens > kMaxTokens)
        refuseLength(m_emit.span(), "once its calls and copies are written out");
}

} // namespace warplens::sketch
