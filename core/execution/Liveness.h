#pragma once

#include "core/execution/Plan.h"
#include "core/program/Dependences.h"

namespace warplens {

/// Which values a run needs, and which may differ from block to block.
class Liveness {
public:
    Liveness(const Program& program, const Flow& flow, const Targets& targets, const Plan::Reported& reported,
             std::span<const Register> pinned);

    bool isReported(const Transfer& transfer) const;
    bool needs(const Instruction& instruction) const;
    /// Whether an access must fill this part, or fetch its value.
    bool needs(int transfer, const Part& part) const;
    bool needsContents(int transfer) const;
    bool followsBlock(const Instruction& instruction) const;

private:
    void markNeeds(const Instruction& instruction);
    bool watchesValues(const Transfer& transfer) const;

    const Program& m_program;
    const Targets& m_targets;
    const Plan::Reported& m_reported;
    Dependences m_dependences;
    Dependences::Marks m_needed;
    Dependences::Marks m_followsBlock;
};

} // namespace warplens
