#pragma once

#include "core/base/Dim3.h"
#include "core/program/Instruction.h"

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace warplens {

/// What a front end must know of the launch and the GPU. It becomes constants in the Program.
struct Target {
    Dim3 block{32, 1, 1};
    Dim3 grid;
    int warpSize = 32;
    int capability = 90; ///< Ten times the compute capability; 0 on AMD.
};

/// Element i is the value of `result` after `code`, which is arithmetic alone and finds the S32 i in register 0.
struct FormulaData {
    std::vector<Instruction> code;
    int registerCount = 1;
    Operand result; ///< Of the contents' `type`.
};

/// Seeded uniform values: whole numbers from `low` to `high`, both included, or floats between them.
struct RandomData {
    double low = 0;
    double high = 0;
    bool isWhole = true;
    std::uint32_t seed = 0;
};

/// Little-endian bytes, from a file or an initialiser.
using StoredData = std::shared_ptr<const std::vector<std::uint8_t>>;

/// What a buffer holds when each block starts: a run of scalars.
struct Contents {
    Type type = Type::S32;
    std::variant<FormulaData, RandomData, StoredData> source;
};

/// An array, or what a pointer argument points to. Each thread has its own copy of a local one.
struct Buffer {
    std::string name;
    Space space = Space::Global;
    std::int64_t offset = 0;           ///< Where a shared or constant array starts in its space; otherwise 0.
    std::optional<std::int64_t> bytes; ///< Absent where nothing bounds it.
    bool isDynamic = false;            ///< extern __shared__. All such arrays start at the same place.
    int alignment = 16;
    std::string elementName = "float"; ///< As the user spelt it.
    int elementBytes = 4;
    std::vector<std::int64_t> shape; ///< As declared, outermost first; empty for a pointer or a scalar.
    std::optional<Contents> contents;
    std::vector<int> assumptions; ///< Those that every access to it rests on.
    Span span;                    ///< Its name in its declaration, or its first use.
    std::vector<Span> shapeSpans; ///< The text between each pair of brackets of the declaration, where it is known.
};

constexpr int kBufferShift = 44;

/// The 64-bit address of a buffer's first byte. Its low 32 bits are the offset in the buffer's space.
constexpr std::uint64_t addressOf(int buffer, std::int64_t offset)
{
    return (static_cast<std::uint64_t>(buffer + 1) << kBufferShift) + static_cast<std::uint64_t>(offset);
}

/// The buffer that an address derives from, or kNone. An address may lie before the start of its buffer.
constexpr int bufferAt(std::uint64_t address)
{
    return static_cast<int>((address + (std::uint64_t{1} << (kBufferShift - 1))) >> kBufferShift) - 1;
}

struct LoopVariable {
    std::string name;
    Register value = kNone;
    Type type = Type::S32;
};

/// An access as the user wrote it. Several instructions can share one: the pieces of a struct, or unrolled copies.
/// Sites with the same line, column, operation, width and buffer are reported as one.
struct Site {
    Span span;        ///< The whole expression, or the use of the macro that holds it.
    std::string text; ///< What to call it: "tile[tx][ty]".
    Span formula;     ///< The part to edit in place, such as "[tx][ty]"; invalid where there is none.
    Space space = Space::Shared;
    Operation operation = Operation::Load;
    int width = 4;
    /// The buffer that the address derives from, as far as the text shows. A 64-bit address has the last word. For a
    /// 32-bit address, kNone means whichever array lies there.
    int buffer = kNone;
    std::vector<LoopVariable> loopVariables; ///< Of the enclosing loops, outermost first.
    std::vector<int> assumptions;            ///< Those that its address or its execution rests on.
    /// Names the instruction if WarpLens cannot count it. Such a site has no `Access`, and its buffer is left out of
    /// the checks for races and unwritten memory.
    std::string notModelled;
    std::string code; ///< As compiled: its PTX.
    std::string note; ///< As compiled: what became of it, such as "4 loads became one of 16 bytes".
};

/// A condition that the user wrote, for counting how often it splits a warp.
struct Condition {
    Span span;
    std::string text;
};

/// Something that the text leaves open, and what stands in for it.
struct Assumption {
    enum class Kind { Value, Type, Array, Block, Grid, Rule };

    Kind kind = Kind::Value;
    std::string name;
    std::string value; ///< "1024", "int", "shared float"
    std::string message;
    Span span;
};

/// Something used that older GPUs lack. ldmatrix, stmatrix, cp.async and atomics are found from their sites instead.
struct Requirement {
    std::string feature; ///< "double", "shuffles"
    int capability = 0;  ///< Ten times the first compute capability that has it. AMD is taken to have it.
    Span span;
};

/// An argument of the kernel.
struct Argument {
    std::string name;
    std::string typeName;
    Type type = Type::U64;
    int bytes = 8;                     ///< For a struct passed by value, more than the size of `type`.
    int buffer = kNone;                ///< For a pointer.
    std::optional<std::uint64_t> bits; ///< A scalar's value, where it is set or assumed.
    int offset = 0;                    ///< Of a member, in its struct.
    std::vector<Argument> members;     ///< Of a struct passed by value: those that the kernel reads.
};

/// What both front ends produce, and all that the executor runs. Calls are inlined.
///
/// The order of `code` decides where lanes meet again: a warp always runs its lanes that are furthest behind, and lanes
/// at the same instruction run together. So a join must come after everything that leads to it, and a loop must have
/// one backward jump, at its end. Structured code in source order has that shape. The last instruction is `End`.
struct Program {
    std::string name;  ///< The kernel's; empty for a fragment.
    std::string entry; ///< As compiled: the name of its PTX entry.
    std::vector<Instruction> code;
    int registerCount = 0;
    std::vector<std::string> registerNames; ///< The user's variable in each, or empty. It may stop short.
    std::vector<Transfer> transfers;
    std::vector<Buffer> buffers;
    std::vector<Site> sites;
    std::vector<Condition> conditions;
    std::vector<Assumption> assumptions;
    std::vector<Requirement> requirements;
    std::vector<Argument> arguments;
    /// Whole warps may meet at different barrier instructions of one number, as PTX allows and CUDA C++ does not.
    bool barriersMeetByNumber = false;
    /// Why races cannot be judged at all, such as "it synchronises with mbarrier"; otherwise empty.
    std::string racesUnchecked;

    Register newRegister() { return registerCount++; }

    /// Adds a buffer and returns its number. A shared or constant one is placed after those before it, aligned. Add
    /// dynamic arrays last, or call `placeDynamicBuffers` before taking their addresses.
    int addBuffer(Buffer buffer);
    /// Puts every dynamic array after the last static one.
    void placeDynamicBuffers();
    /// Where the last static shared array ends.
    std::int64_t staticSharedBytes() const;
    /// The text has grown by so many bytes, at a place that no code follows on its line.
    void moveSpans(std::uint32_t offset, int growth);
};

} // namespace warplens
