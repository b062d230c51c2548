#include "core/ptx/Inlining.h"

#include "core/base/Limits.h"
#include "core/ptx/Translation.h"
#include "core/source/PastLimits.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::ptx {
namespace {

bool hasNoEffect(const Mnemonic& mnemonic)
{
    return mnemonic.isAnyOf(
        {"nanosleep", "pmevent", "brkpt", "setmaxnreg", "griddepcontrol", "discard", "applypriority", "stackrestore"});
}

/// Arithmetic whose result may be left unknown, where no translation takes it.
bool isArithmetic(const Mnemonic& mnemonic)
{
    return mnemonic.isAnyOf(
        {"add",      "sub",       "mul",   "mad",     "fma",          "div",        "min",       "max",    "abs",
         "neg",      "rcp",       "sqrt",  "rsqrt",   "sin",          "cos",        "lg2",       "ex2",    "tanh",
         "set",      "setp",      "mov",   "cvt",     "cvta",         "isspacep",   "mma",       "wmma",   "movmatrix",
         "redux",    "txq",       "suq",   "istypep", "createpolicy", "getctarank", "stacksave", "vadd",   "vsub",
         "vabsdiff", "vmin",      "vmax",  "vshl",    "vshr",         "vmad",       "vset",      "vadd2",  "vsub2",
         "vavrg2",   "vabsdiff2", "vmin2", "vmax2",   "vset2",        "vadd4",      "vsub4",     "vavrg4", "vabsdiff4",
         "vmin4",    "vmax4",     "vset4"});
}

/// Under a guard these become a choice between the new and the old value. The others are branched around.
bool canRunInAllLanes(const Mnemonic& mnemonic)
{
    return !mnemonic.has("cc") && mnemonic.isAnyOf({"add", "sub", "mul", "mad", "fma", "min", "max", "and", "or", "xor",
                                                    "not", "shl", "shr", "neg", "abs", "mov", "cvt", "setp", "selp"});
}

class Inliner {
public:
    Inliner(const Module& module, const Target& target, const Locator& locate)
        : m_module(module), m_target(target), m_locate(locate), m_builder(m_graph, target.warpSize)
    {
        m_graph.variableCount = static_cast<int>(module.declarations.size()) + 1;
    }

    Graph run(const Function& entry, Span span)
    {
        Call call{entry, Frame(m_module, m_target, m_builder), Block::kReturn, span};
        for (int index = 0; index < std::ssize(entry.parameters); ++index)
            call.frame.bindKernelParameter(entry.parameters[index], index);
        translateBody(call);
        return std::move(m_graph);
    }

private:
    struct Call {
        const Function& function;
        Frame frame;
        int returnBlock = kNone;
        Span span; ///< Stands for statements that have no place in the user's text.
        std::unordered_map<int, int> blockOfLabel;
    };

    void translateBody(Call& call)
    {
        m_active.push_back(&call.function);
        for (const Statement& statement : call.function.body) {
            if (statement.kind == Statement::Kind::NoUnroll) {
                m_graph.blocks[m_builder.currentBlock()].forbidsUnrolling = true;
                continue;
            }
            if (const Span span = m_locate(statement); span.isValid())
                call.span = span;
            m_builder.setSource(&statement, call.span);
            m_builder.countWork();
            call.frame.enter(statement);
            if (statement.kind == Statement::Kind::Label)
                startBlock(blockOf(call, statement.name, statement));
            else
                translateStatement(call, statement);
        }
        m_builder.jump(call.returnBlock);
        m_active.pop_back();
    }

    void startBlock(int block)
    {
        m_builder.jump(block);
        m_builder.continueIn(block);
    }

    int blockOf(Call& call, std::string_view label, const Statement& statement)
    {
        const int declaration = call.frame.declarationOf(label);
        if (m_module.declarations[declaration].kind != Declaration::Kind::Label)
            refuse(statement.span, fmt::format("'{}' is not a label", label));
        const auto [found, isNew] = call.blockOfLabel.try_emplace(declaration);
        if (isNew)
            found->second = m_builder.newBlock();
        return found->second;
    }

    void leave(Operand guard, int block)
    {
        const int rest = m_builder.newBlock();
        m_builder.branch(guard, block, guard.isAbsent() ? kNone : rest);
        m_builder.continueIn(rest);
    }

    void translateStatement(Call& call, const Statement& statement)
    {
        const Mnemonic& mnemonic = m_mnemonics.try_emplace(statement.name, statement.name).first->second;
        const Operand guard = statement.guard.name.empty() ? Operand() : call.frame.readPredicate(statement.guard);
        const bool selects = !guard.isAbsent() && canRunInAllLanes(mnemonic);
        Translation t(call.frame, statement, mnemonic, selects ? guard : Operand());
        if (mnemonic.is("bra"))
            leave(guard, blockOf(call, t.operand(0).name, statement));
        else if (mnemonic.isAnyOf({"ret", "exit", "trap"}))
            leave(guard, mnemonic.is("ret") ? call.returnBlock : Block::kReturn);
        else if (guard.isAbsent() || selects)
            translateUnguarded(call, statement, t);
        else
            m_builder.when(guard, [&] { translateUnguarded(call, statement, t); });
    }

    void translateUnguarded(Call& call, const Statement& statement, Translation& t)
    {
        if (t.mnemonic.is("call"))
            return translateCall(call, statement, t);
        if (t.mnemonic.is("brx"))
            return jumpByIndex(call, statement, t);
        for (const auto translate :
             {translateInteger, translateConversion, translateChoice, translateFloat, translateBits, translateWarp,
              translateNotModelled, translateMemory, translateMatrix})
            if (translate(t))
                return;
        if (isArithmetic(t.mnemonic))
            t.outUnknown();
        else if (!hasNoEffect(t.mnemonic))
            t.refuse("is not a PTX instruction that WarpLens knows");
    }

    void jumpByIndex(Call& call, const Statement& statement, Translation& t)
    {
        const Operand index = t.in(0, Type::U32);
        const auto& labels = m_module.declarations[call.frame.declarationOf(t.operand(1).name)].initial;
        for (std::size_t at = 0; at < labels.size(); ++at)
            leave(at + 1 < labels.size() ? m_builder.compute(Op::Equal, Type::U32, index, number(at)) : Operand(),
                  blockOf(call, labels[at].name, statement));
    }

    void translateCall(Call& caller, const Statement& statement, Translation& t)
    {
        const int nameAt = t.operand(0).isList() ? 1 : 0;
        const std::vector<Term> results = nameAt == 1 ? t.operand(0).items : std::vector<Term>();
        const std::vector<Term> arguments =
            t.operandCount() > nameAt + 1 ? t.operand(nameAt + 1).items : std::vector<Term>();
        m_builder.fence();
        const auto found = m_module.functionNumbers.find(t.operand(nameAt).name);
        if (found == m_module.functionNumbers.end())
            return callUnseen(t, t.operand(nameAt).name);

        const Function& function = m_module.functions[found->second];
        if (std::ranges::contains(m_active, &function))
            refuse(statement.span, "this call is recursive, and WarpLens follows calls only by inlining them");
        if (std::ssize(m_active) >= kMaxNesting)
            refuseDepth(statement.span, "calls");
        if (arguments.size() != function.parameters.size() || results.size() > function.results.size())
            t.refuse(fmt::format("does not match the parameters of '{}'", function.name));

        Call callee{function, Frame(m_module, m_target, m_builder), m_builder.newBlock(), caller.span};
        for (std::size_t index = 0; index < arguments.size(); ++index)
            bind(caller.frame, arguments[index], callee.frame, function.parameters[index], true);
        for (std::size_t index = 0; index < results.size(); ++index)
            bind(caller.frame, results[index], callee.frame, function.results[index], false);
        translateBody(callee);
        m_builder.continueIn(callee.returnBlock);
        m_builder.setSource(&statement, caller.span);
        m_builder.fence();
    }

    /// Both sides share a .param variable's slots, or the register that takes a result.
    void bind(Frame& caller, const Term& term, Frame& callee, int parameter, bool isArgument)
    {
        const Declaration& declared = m_module.declarations[parameter];
        if (declared.kind == Declaration::Kind::Register) {
            const Type type = unsignedOf(std::min(declared.elementBytes, 8));
            const Register own = m_builder.newRegister(type);
            const auto shared = caller.registerOf(term);
            if (isArgument)
                m_builder.move(own, caller.read(term, type));
            const bool canShare = !isArgument && shared && caller.registerBytes(term) == declared.elementBytes;
            return callee.bindRegister(parameter, canShare ? *shared : own);
        }
        std::shared_ptr<Slots>& slots = caller.slotsOf(caller.declarationOf(term.name));
        if (!slots)
            slots = std::make_shared<Slots>();
        callee.slotsOf(parameter) = slots;
    }

    void callUnseen(Translation& t, std::string_view name)
    {
        if (name == "__assertfail")
            return leave({}, Block::kReturn);
        if (name == "vprintf" || name == "malloc" || name == "free")
            return;
        const bool isIndirect = t.frame.registerBytes({.name = name}) != 0;
        const std::string what = isIndirect ? "a call through a pointer" : fmt::format("a call of {}", name);
        m_graph.racesUnchecked = fmt::format("it makes {}, whose code is not there", what);
        for (const Space space : {Space::Shared, Space::Global})
            m_builder.add({.target = m_builder.addAccess(
                               {.transfer = {.operation = Operation::Store}, .space = space, .notModelled = what})},
                          Step::Role::NotModelled);
    }

    const Module& m_module;
    const Target& m_target;
    const Locator& m_locate;
    Graph m_graph;
    Builder m_builder;
    std::vector<const Function*> m_active;
    NameTable<Mnemonic> m_mnemonics;
};

} // namespace

Graph buildGraph(const Module& module, const Function& entry, const Target& target, const Locator& locate, Span span)
{
    return Inliner(module, target, locate).run(entry, span);
}

} // namespace warplens::ptx
