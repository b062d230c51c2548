#include "gpu/measurement/MemoryInstruction.h"

#include <fmt/format.h>

#include <algorithm>

namespace warplens::measuring {
namespace {

std::string dataSuffix(int width)
{
    return width > 4 ? fmt::format("v{}.b32", width / 4) : width == 4 ? "b32" : fmt::format("u{}", 8 * width);
}

std::string additionSuffix(Type type, int width)
{
    if (width == 16)
        return "v4.f32";
    if (type == Type::F16 || type == Type::BF16)
        return fmt::format("noftz.{}{}", type == Type::F16 ? "f16" : "bf16", width == 4 ? "x2" : "");
    return fmt::format("{}{}", isFloat(type) && sizeOf(type) == width ? 'f' : 'u', 8 * width);
}

std::string atomicSuffix(AtomicOp atomic, Type type, int width)
{
    const int bits = 8 * width;
    const char sign = isSigned(type) || isFloat(type) ? 's' : 'u';
    switch (atomic) {
    case AtomicOp::Add: return "add." + additionSuffix(type, width);
    case AtomicOp::Exchange: return fmt::format("exch.b{}", bits);
    case AtomicOp::CompareAndSwap: return fmt::format("cas.b{}", bits);
    case AtomicOp::Minimum: return fmt::format("min.{}{}", sign, bits);
    case AtomicOp::Maximum: return fmt::format("max.{}{}", sign, bits);
    case AtomicOp::And: return fmt::format("and.b{}", bits);
    case AtomicOp::Or: return fmt::format("or.b{}", bits);
    case AtomicOp::Xor: return fmt::format("xor.b{}", bits);
    case AtomicOp::Increment: return "inc.u32";
    case AtomicOp::Decrement: break;
    }
    return "dec.u32";
}

} // namespace

int MemoryInstruction::registers() const
{
    return isMatrix(operation) ? matrices : isScalarAtomic() ? 1 : std::max(1, width / 4);
}

int MemoryInstruction::registerBits() const
{
    return isScalarAtomic() ? 8 * width : 32;
}

std::string MemoryInstruction::opcode() const
{
    const std::string_view place = space == Space::Constant ? "const" : nameOf(space);
    if (isAsyncCopy())
        return fmt::format("cp.async.{}.shared.global", operation == Operation::AsyncCopy ? "ca" : "cg");
    if (isAtomic(operation))
        return fmt::format("{}.{}.{}", returnsValue ? "atom" : "red", place, atomicSuffix(atomic, atomicType, width));
    const std::string_view verb = isLoad(operation) ? "ld" : "st";
    if (isMatrix(operation))
        return fmt::format("{}matrix.sync.aligned.m8n8.x{}{}.shared.b16", verb, matrices, isTransposed ? ".trans" : "");
    return fmt::format("{}{}.{}.{}", verb, space == Space::Shared ? ".volatile" : "", place, dataSuffix(width));
}

MemoryInstruction instructionOf(const Transfer& transfer, Space space)
{
    MemoryInstruction instruction{.space = space,
                                  .operation = transfer.operation,
                                  .width = transfer.width,
                                  .matrices = transfer.matrices,
                                  .isTransposed = transfer.isTransposed};
    if (isAtomic(transfer.operation) && !transfer.parts.empty()) {
        const Part& part = transfer.parts.front();
        const bool swaps = transfer.atomic == AtomicOp::Exchange || transfer.atomic == AtomicOp::CompareAndSwap;
        instruction.atomic = transfer.atomic;
        instruction.atomicType = part.type;
        instruction.returnsValue =
            swaps || (part.value.isRegister() && transfer.operation != Operation::AtomicIncrement);
    }
    return instruction;
}

} // namespace warplens::measuring
