#include "gpu/emit/ControlFlow.h"

namespace warplens::matching {
namespace {

class Structurer {
public:
    explicit Structurer(const std::vector<Instruction>& code)
        : m_code(code), m_isTarget(code.size() + 1), m_jumpsBackTo(code.size() + 1)
    {
        for (int at = 0; at < std::ssize(code); ++at) {
            if (!isJump(code[at]))
                continue;
            m_isTarget[code[at].target] = true;
            if (code[at].target <= at)
                m_jumpsBackTo[code[at].target].push_back(at);
        }
    }

    ControlFlow run()
    {
        m_flow.top = scope(0, static_cast<int>(m_code.size()), kNone);
        return std::move(m_flow);
    }

private:
    /// `loopExit` is where a `break` would lead.
    Node::Scope scope(int at, int end, int loopExit)
    {
        Node::Scope result{.end = end};
        while (at < end) {
            addLabel(result, at);
            const std::vector<int>& back = m_jumpsBackTo[at];
            if (!back.empty() && back.back() < end)
                at = addLoop(result, at);
            else if (isJump(m_code[at]))
                at = addJump(result, at, loopExit);
            else
                result.nodes.push_back({Node::Kind::Instruction, at++});
        }
        return result;
    }

    void addLabel(Node::Scope& to, int at)
    {
        if (m_isTarget[at])
            to.nodes.push_back({Node::Kind::Label, at});
        m_isTarget[at] = false;
    }

    int addLoop(Node::Scope& to, int at)
    {
        const int last = m_jumpsBackTo[at].back();
        m_jumpsBackTo[at].pop_back();
        Node loop{Node::Kind::Loop, at, scope(at, last, last + 1)};
        addLabel(loop.body, last);
        // A branch goes back where its predicate is 0, so the loop ends where it holds.
        if (m_code[last].op == Op::Branch)
            loop.body.nodes.push_back({Node::Kind::If, last, {{{Node::Kind::Break, kNone}}, last + 1}});
        loop.body.end = last + 1;
        to.nodes.push_back(std::move(loop));
        return last + 1;
    }

    int addJump(Node::Scope& to, int at, int loopExit)
    {
        const int target = m_code[at].target;
        if (m_code[at].op == Op::Branch && target > at && target <= to.end)
            return addIf(to, at, loopExit);
        if (target == loopExit) {
            to.nodes.push_back({Node::Kind::Break, at});
        } else if (target != at + 1) {
            to.nodes.push_back({Node::Kind::Goto, at});
            m_flow.gotos.push_back({at, target});
        }
        return at + 1;
    }

    int addIf(Node::Scope& to, int at, int loopExit)
    {
        const int otherwise = m_code[at].target;
        const Instruction& last = m_code[otherwise - 1];
        const bool hasElse = last.op == Op::Jump && last.target > otherwise && last.target <= to.end;
        Node node{Node::Kind::If, at, scope(at + 1, hasElse ? otherwise - 1 : otherwise, loopExit)};
        if (hasElse) {
            addLabel(node.body, otherwise - 1);
            node.orElse = scope(otherwise, last.target, loopExit);
        }
        to.nodes.push_back(std::move(node));
        return hasElse ? last.target : otherwise;
    }

    const std::vector<Instruction>& m_code;
    std::vector<bool> m_isTarget;
    std::vector<std::vector<int>> m_jumpsBackTo;
    ControlFlow m_flow;
};

} // namespace

ControlFlow structure(const std::vector<Instruction>& code)
{
    return Structurer(code).run();
}

} // namespace warplens::matching
