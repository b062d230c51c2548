#pragma once

#include "core/base/Memory.h"
#include "core/base/Span.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace warplens {

/// Arithmetic uses the six types of 32 and 64 bits. The smaller ones appear only in memory and in `Convert`; in a
/// register they are extended to 32 bits (integers by their signedness, F16 and BF16 as their bits).
enum class Type : std::uint8_t { U8, S8, U16, S16, U32, S32, U64, S64, F16, BF16, F32, F64 };

constexpr int sizeOf(Type type)
{
    static constexpr std::array kSizes{1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8};
    return kSizes[static_cast<std::size_t>(type)];
}

constexpr bool isFloat(Type type)
{
    return type >= Type::F16;
}

constexpr bool isSigned(Type type)
{
    return type == Type::S8 || type == Type::S16 || type == Type::S32 || type == Type::S64;
}

/// Holds 32 or 64 bits in each lane, whichever its writers give it; every writer and reader of one register must agree
/// on that size. It may be written any number of times, and is unknown until it is. Predicates are 32 bits: 0 or 1.
using Register = std::int32_t;
constexpr int kNone = -1;

struct Operand {
    enum class Kind : std::uint8_t { Absent, Register, Constant, Unknown };

    Kind kind = Kind::Absent;
    std::uint64_t bits = 0; ///< The register's number, or the constant; a 32-bit reader takes the low half.

    static constexpr Operand of(Register number) { return {Kind::Register, static_cast<std::uint64_t>(number)}; }
    static constexpr Operand constant(std::uint64_t bits) { return {Kind::Constant, bits}; }
    static constexpr Operand unknown() { return {Kind::Unknown, 0}; }

    bool isAbsent() const { return kind == Kind::Absent; }
    bool isRegister() const { return kind == Kind::Register; }
    bool isConstant() const { return kind == Kind::Constant; }
    Register asRegister() const { return static_cast<Register>(bits); }
    bool operator==(const Operand&) const = default;
};

/// The inputs are called a, b and c. Inputs and result have the instruction's `type` unless a comment says otherwise.
enum class Op : std::uint8_t {
    Move,
    Assume,  ///< A `Move` whose value rests on `Program::assumptions[target]`.
    Convert, ///< From `from` to `type`. Integers wrap. Floats become integers by `rounding`, saturating; NaN gives 0.
    Select,  ///< a ? b : c, where a is a predicate.
    Index,   ///< The 64-bit a + b * c, where b has `type` and c is a 64-bit constant.
    Add,
    Subtract,
    Multiply,
    MultiplyHigh,
    Divide, ///< Integer division by zero gives an unknown value.
    Remainder,
    Minimum,
    Maximum,
    Absolute,
    And, ///< A known 0 decides the result even if the other input is unknown.
    Or,
    Xor,
    ShiftLeft,    ///< b has 32 bits. Counts past the type's width shift everything out.
    ShiftRight,   ///< Arithmetic for signed types.
    PopCount,     ///< The result has 32 bits.
    LeadingZeros, ///< The result has 32 bits.
    ReverseBits,
    MultiplyAdd, ///< Floats only: the fused a * b + c.
    SquareRoot,
    Round, ///< A float to a whole float, by `rounding`.
    Equal, ///< Comparisons give a predicate. With a NaN only `NotEqual` holds.
    NotEqual,
    Less,
    LessOrEqual,

    ThreadIndex, ///< U32 along the axis `target`: 0, 1 or 2. Axis 3 is the flat index in the block.
    BlockIndex,  ///< U32 along the axis `target`.
    Shuffle,     ///< The value of a in lane b (32 bits, modulo the warp size); unknown if that lane is idle.
    Ballot,      ///< The U64 mask of the active lanes whose predicate a holds.
    Match,       ///< The U64 mask of the active lanes whose a equals this lane's.
    Reduce,      ///< `combine` over a in the active lanes that the U64 mask b names.

    Access,      ///< `Program::transfers[target]` at the address a, which has `type`. See `Transfer`.
    Barrier,     ///< Number a (0 if absent), for b threads (the whole block if absent).
    Arrive,      ///< Counts towards barrier a, for b threads, without waiting.
    WarpBarrier, ///< __syncwarp, for the lanes in the 32-bit mask a.
    Jump,        ///< To instruction `target`.
    Branch,      ///< Lanes whose predicate a is 0 go to instruction `target`; the others go on.
    Exit,        ///< An early exit: the lanes count as having reached every later barrier.
    End,         ///< The normal end. A thread that ends while others wait at a barrier has missed that barrier.
};

enum class Rounding : std::uint8_t { TowardZero, Nearest, Down, Up };

struct Instruction {
    Op op = Op::Move;
    Type type = Type::U32;
    Register result = kNone;
    std::array<Operand, 3> in{};
    int target = kNone;
    Type from = Type::U32;
    Rounding rounding = Rounding::TowardZero;
    Op combine = Op::Add;
    /// C's rules apply: signed overflow, division by zero and a shift count outside the type's width are undefined.
    /// They are then reported, and the result is unknown.
    bool isChecked = false;
    bool isProvisional = false; ///< It rests on an assumption; `settleAssumptions` sets this.
    int condition = kNone;      ///< For a `Branch` that the user wrote: its place in `Program::conditions`.
    Span span;
};

enum class AtomicOp : std::uint8_t {
    Add,
    Exchange,
    CompareAndSwap,
    Minimum,
    Maximum,
    And,
    Or,
    Xor,
    Increment,
    Decrement
};

/// The arithmetic by which an atomic combines its operand with memory, if it is that simple.
constexpr std::optional<Op> combinerOf(AtomicOp atomic)
{
    switch (atomic) {
    case AtomicOp::Add: return Op::Add;
    case AtomicOp::Minimum: return Op::Minimum;
    case AtomicOp::Maximum: return Op::Maximum;
    case AtomicOp::And: return Op::And;
    case AtomicOp::Or: return Op::Or;
    case AtomicOp::Xor: return Op::Xor;
    default: return std::nullopt;
    }
}

/// One scalar among the bytes that a lane loads or stores.
struct Part {
    int offset = 0;
    Type type = Type::U32;
    Operand value; ///< The register that a load fills, or what a store writes.
};

/// What an `Access` does. Stored bytes that no part describes become unknown.
///
/// A 64-bit address is `addressOf` a buffer plus an offset, so it names its own buffer. A 32-bit address, or a 64-bit
/// one that names no buffer, is an offset in the space of the site.
///
/// An atomic has one part: its type, and the register (if any) for the old value. Its operand is the instruction's b;
/// compare-and-swap compares with b and writes c.
struct Transfer {
    int site = kNone; ///< kNone for a table in registers, which makes no request.
    Operation operation = Operation::Load;
    int width = 4;             ///< Bytes for each lane: 1, 2, 4, 8 or 16.
    int matrices = 0;          ///< For ldmatrix and stmatrix. Only the first 8 * matrices lanes take part.
    bool isTransposed = false; ///< ldmatrix or stmatrix with .trans.
    std::int64_t offset = 0;   ///< Added to the address.
    std::vector<Part> parts;
    AtomicOp atomic = AtomicOp::Add;
    /// Bit n: byte n is moved only because the compiler widened the load, so no finding may come from it.
    std::uint16_t spareBytes = 0;
};

} // namespace warplens
