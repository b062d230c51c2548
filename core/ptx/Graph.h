#pragma once

#include "core/ptx/Module.h"

#include <string>

namespace warplens::ptx {

/// An instruction of the Program, with what the passes that follow ptxas need to know of it.
struct Step {
    enum class Role : std::uint8_t {
        Plain,
        Launch,      ///< Moves a constant that only the launch decides, so no compiler could know it.
        Field,       ///< Reads `Graph::fields[target]`.
        Variable,    ///< The address of `Module::declarations[target]`.
        IsInSpace,   ///< Whether the generic address a lies in the `Space` whose number is `target`.
        ToGlobal,    ///< A `Move` that shows a to be a global pointer.
        Fence,       ///< Does nothing, but ptxas moves no access across it.
        NotModelled, ///< `Graph::accesses[target]`, at an address that derives from a.
    };

    Instruction instruction; ///< The target of an `Access` is in `Graph::accesses`.
    Role role = Role::Plain;
    const Statement* statement = nullptr;
    std::vector<Register> alsoReads; ///< The inputs of arithmetic whose result is left unknown.

    bool isAccess() const { return instruction.op == Op::Access; }
    bool hasAddress() const { return isAccess() || role == Role::NotModelled; }
    /// Whether ptxas keeps every access on its own side of the step. A `WarpBarrier` with no mask is only implied.
    bool ordersMemory() const
    {
        const Op op = instruction.op;
        return role == Role::Fence || role == Role::NotModelled || op == Op::Barrier || op == Op::Arrive ||
               (op == Op::WarpBarrier && !instruction.in[0].isAbsent());
    }
};

struct Access {
    Transfer transfer;          ///< A load fills registers that nothing else writes.
    std::optional<Space> space; ///< Absent for a generic address, until its origin is known.
    int origin = kNone;         ///< The variable or field that the address derives from; see `Graph::originOf`.
    std::string_view typeName;  ///< Of the instruction: "f32".
    int elementBytes = 0;       ///< The pieces that ptxas may regroup; 0 if it must leave the access alone.
    bool isReadOnly = false;    ///< ld.global.nc
    bool isGeneric = false;     ///< The instruction names no space.
    bool isSilent = false;      ///< It makes no request.
    std::string notModelled;
    std::string note;
    std::vector<const Statement*> merged; ///< The instructions that became part of it.

    bool isPlainLoad() const { return transfer.operation == Operation::Load && elementBytes != 0; }
};

/// Bytes of a kernel parameter that are read as one value: all of a scalar, or a member of a struct.
struct Field {
    int parameter = 0;
    int offset = 0;
    Type type = Type::U32;
    bool isPointer = false;
};

struct Block {
    static constexpr int kReturn = -2; ///< In place of a successor.

    std::vector<Step> steps;
    Operand condition;     ///< Absent if all lanes go to `next`.
    int next = kReturn;    ///< Where lanes go if the condition holds.
    int otherwise = kNone; ///< Where the others go.
    bool forbidsUnrolling = false;
    bool followsItsBranch = false; ///< It runs inside the loop that its only predecessor leaves for it.
    Span span;                     ///< Of its branch.
};

/// A kernel with its calls inlined. It starts at block 0.
struct Graph {
    std::vector<Block> blocks{1};
    std::vector<bool> isWide; ///< For each register: whether it has 64 bits.
    std::vector<Access> accesses;
    std::vector<Field> fields;
    int variableCount = 0;                            ///< The module's declarations, and one more for the vote counter.
    std::vector<std::pair<int, int>> joinedVariables; ///< Neighbours that one merged access reaches together.
    std::string racesUnchecked;

    int registerCount() const { return static_cast<int>(isWide.size()); }
    /// The variable through which a barrier counts votes.
    int voteCounter() const { return variableCount - 1; }
    /// A variable's origin is the number of its declaration, and the fields follow.
    int originOf(int field) const { return variableCount + field; }
    Access& accessOf(const Step& step) { return accesses[step.instruction.target]; }
    const Access& accessOf(const Step& step) const { return accesses[step.instruction.target]; }

    template <typename Visit>
    void forEachStep(Visit visit) const
    {
        for (const Block& block : blocks)
            for (const Step& step : block.steps)
                visit(step);
    }

    template <typename Visit>
    void forEachInput(const Step& step, Visit visit) const
    {
        for (const Register input : step.alsoReads)
            visit(input);
        for (const Operand& input : step.instruction.in)
            if (input.isRegister())
                visit(input.asRegister());
        if (step.isAccess() && isStore(accessOf(step).transfer.operation))
            forEachPart(step, visit);
    }

    template <typename Visit>
    void forEachResult(const Step& step, Visit visit) const
    {
        if (step.instruction.result != kNone)
            visit(step.instruction.result);
        if (step.isAccess() && !isStore(accessOf(step).transfer.operation))
            forEachPart(step, visit);
    }

    template <typename Visit>
    void forEachPart(const Step& step, Visit visit) const
    {
        for (const Part& part : accessOf(step).transfer.parts)
            if (part.value.isRegister())
                visit(part.value.asRegister());
    }
};

} // namespace warplens::ptx
