#include "gpu/emit/Body.h"

#include "core/program/Arithmetic.h"
#include "gpu/emit/Indices.h"
#include "gpu/emit/Transfers.h"

#include <fmt/format.h>

namespace warplens::matching {
namespace {

class BodyWriter {
public:
    BodyWriter(const Kernel& kernel, const Analysis& analysis, const std::vector<Array>& arrays, Names& names,
               Accessors& accessors)
        : m_kernel(kernel),
          m_code(kernel.program.code),
          m_usage(kernel.program),
          m_flow(structure(m_code)),
          m_variables(kernel.program, m_usage, m_flow, arrays, names),
          m_transfers(kernel.program, analysis, m_usage, m_variables, accessors),
          m_indices(kernel, names),
          m_splits(kernel.program.conditions.size(), true)
    {
        for (const Divergence& divergence : analysis.divergence)
            m_splits[divergence.condition] = divergence.splits > 0 || divergence.isDataDependent;
        for (const ControlFlow::Goto& jump : m_flow.gotos)
            m_labels.emplace(jump.to, "");
        int number = 0;
        for (auto& [at, label] : m_labels)
            label = fmt::format("next{}", ++number);
    }

    std::string run()
    {
        const Statements statements = write(m_flow.top);
        std::string text;
        print(text, m_variables.earlyDeclarations(), 1);
        print(text, statements, 1);
        return m_indices.declarationsFor(text) + text;
    }

private:
    Statements write(const Node::Scope& scope)
    {
        Statements out;
        for (const Node& node : scope.nodes) {
            m_variables.moveTo({&out, node.at, scope.end});
            const std::size_t before = out.size();
            const int quoted = m_quotedLine;
            if (node.kind != Node::Kind::Label && node.kind != Node::Kind::Loop && node.at != kNone)
                quote(m_code[node.at].span, out);
            const std::size_t withQuote = out.size();
            write(node, out);
            // A line is quoted only above code that comes from it.
            if (node.kind == Node::Kind::Instruction && out.size() == withQuote) {
                out.resize(before);
                m_quotedLine = quoted;
            }
        }
        return out;
    }

    void quote(Span span, Statements& out)
    {
        if (!span.isValid() || span.line == m_quotedLine)
            return;
        m_quotedLine = span.line;
        const std::string_view text = m_kernel.source.text;
        // Looking for the ends of a huge line for each of its instructions would take quadratic time.
        auto [quote, isNew] = m_quotes.try_emplace(span.line);
        if (isNew)
            quote->second = fmt::format("{}: {}", span.line, commentText(lineAround(text, span.begin)));
        out.push_back({Statement::Kind::Comment, quote->second});
    }

    void write(const Node& node, Statements& out)
    {
        switch (node.kind) {
        case Node::Kind::Instruction:
            if (m_usage.matters(node.at))
                writeInstruction(node.at, out);
            break;
        case Node::Kind::Label:
            if (m_labels.contains(node.at))
                out.push_back({Statement::Kind::Label, m_labels[node.at]});
            break;
        case Node::Kind::If: writeIf(node, out); break;
        case Node::Kind::Loop: writeLoop(node, out); break;
        case Node::Kind::Break:
        case Node::Kind::Goto: writeLeaving(node, out); break;
        }
    }

    Expression conditionAt(int at) { return m_variables.read(m_code[at].in[0], Type::S32); }

    void writeIf(const Node& node, Statements& out)
    {
        const Expression condition = conditionAt(node.at);
        Statement statement{Statement::Kind::If, condition.text, write(node.body), write(node.orElse)};
        if (statement.body.empty()) {
            statement.text = negated(condition).text;
            std::swap(statement.body, statement.orElse);
        }
        if (!statement.body.empty())
            out.push_back(std::move(statement));
    }

    void writeLoop(const Node& node, Statements& out)
    {
        Statement loop{.kind = Statement::Kind::Loop, .body = write(node.body)};
        for (int at = node.at; at < node.body.end; ++at) {
            const int condition = m_code[at].condition;
            loop.staysRolled |= m_code[at].op == Op::Branch && (condition == kNone || m_splits[condition]);
        }
        const auto endsInLoop = [&](Register number) { return m_usage.of(number).last < node.body.end; };
        if (const Register counter = findLoopHead(out, loop, node.at, endsInLoop); counter != kNone)
            m_variables.retire(counter);
        out.push_back(std::move(loop));
    }

    void writeLeaving(const Node& node, Statements& out)
    {
        const bool breaks = node.kind == Node::Kind::Break;
        Statement leave{.text = breaks ? "break" : "goto " + m_labels[m_code[node.at].target]};
        if (node.at == kNone || m_code[node.at].op == Op::Jump) {
            out.push_back(std::move(leave));
            return;
        }
        const Expression condition = conditionAt(node.at);
        out.push_back({.kind = Statement::Kind::If,
                       .text = negated(condition).text,
                       .body = {leave},
                       .goesOnIf = breaks ? condition.text : ""});
    }

    void writeInstruction(int at, Statements& out)
    {
        const Instruction& instruction = m_code[at];
        switch (instruction.op) {
        case Op::Access: m_transfers.write(at, out); break;
        case Op::Barrier:
        case Op::Arrive:
        case Op::WarpBarrier:
            m_transfers.awaitCopies(out);
            out.push_back({.text = barrier(instruction)});
            break;
        case Op::Exit:
        case Op::End:
            if (at + 1 < std::ssize(m_code))
                out.push_back({.text = "return"});
            break;
        default:
            m_variables.write(instruction.result, resultType(instruction), valueOf(instruction),
                              instruction.op < Op::Shuffle);
        }
    }

    std::string barrier(const Instruction& instruction)
    {
        const auto input = [&](int index) {
            return instruction.in[index].isAbsent() ? "0" : m_variables.read(instruction.in[index], Type::U32).text;
        };
        if (instruction.op == Op::WarpBarrier)
            return fmt::format("__syncwarp({})", instruction.in[0].isAbsent() ? "" : input(0));
        if (instruction.in[1].isAbsent())
            return instruction.in[0].isAbsent() ? "__syncthreads()" : fmt::format("__barrier_sync({})", input(0));
        return fmt::format(R"(asm volatile("bar.{} %0, %1;" :: "r"({}), "r"({})))",
                           instruction.op == Op::Arrive ? "arrive" : "sync", input(0), input(1));
    }

    Expression valueOf(const Instruction& instruction)
    {
        if (instruction.op == Op::ThreadIndex || instruction.op == Op::BlockIndex)
            return m_indices.of(instruction);
        std::array<Expression, 3> in;
        for (int i = 0; i < 3; ++i) {
            if (!instruction.in[i].isAbsent())
                in[i] = m_variables.read(instruction.in[i], inputType(instruction, i));
        }
        if (const auto pointer = pointerArithmetic(instruction, in[0], in[1], in[2]))
            return *pointer;
        return applied(instruction, in[0], in[1], in[2]);
    }

    const Kernel& m_kernel;
    const std::vector<Instruction>& m_code;
    Usage m_usage;
    ControlFlow m_flow;
    Variables m_variables;
    Transfers m_transfers;
    Indices m_indices;
    std::vector<bool> m_splits; ///< For each condition: whether it may part the lanes of a warp.
    std::map<int, std::string> m_labels;
    std::map<int, std::string> m_quotes;
    int m_quotedLine = 0;
};

} // namespace

std::string writeBody(const Kernel& kernel, const Analysis& analysis, const std::vector<Array>& arrays, Names& names,
                      Accessors& accessors)
{
    return BodyWriter(kernel, analysis, arrays, names, accessors).run();
}

} // namespace warplens::matching
