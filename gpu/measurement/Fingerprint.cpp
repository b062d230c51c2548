#include "gpu/measurement/Fingerprint.h"

#include "gpu/measurement/Hash.h"

#include <fmt/format.h>

#include <bit>
#include <sstream>

namespace warplens::measuring {
namespace {

void add(Hash& hash, Operand operand)
{
    hash.add(operand.kind, operand.bits);
}

void add(Hash& hash, const std::vector<Instruction>& code)
{
    hash.add(code.size());
    for (const Instruction& instruction : code) {
        hash.add(instruction.op, instruction.type, instruction.result, instruction.target, instruction.from,
                 instruction.rounding, instruction.combine);
        for (const Operand input : instruction.in)
            add(hash, input);
    }
}

void add(Hash& hash, const Transfer& transfer)
{
    hash.add(transfer.operation, transfer.width, transfer.matrices, transfer.isTransposed, transfer.offset,
             transfer.atomic);
    for (const Part& part : transfer.parts) {
        hash.add(part.offset, part.type);
        add(hash, part.value);
    }
}

void add(Hash& hash, const Contents& contents)
{
    hash.add(contents.type, contents.source.index());
    if (const auto* formula = std::get_if<FormulaData>(&contents.source)) {
        add(hash, formula->code);
        add(hash, formula->result);
    } else if (const auto* random = std::get_if<RandomData>(&contents.source)) {
        hash.add(std::bit_cast<std::uint64_t>(random->low), std::bit_cast<std::uint64_t>(random->high), random->isWhole,
                 random->seed);
    } else if (const auto& stored = std::get<StoredData>(contents.source)) {
        hash.addBytes({reinterpret_cast<const char*>(stored->data()), stored->size()});
    }
}

/// The Program leaves out arithmetic that reaches no address, but that takes time too.
void addPtx(Hash& hash, const std::string& ptx)
{
    std::istringstream lines(ptx);
    for (std::string line; std::getline(lines >> std::ws, line);) {
        const bool isPosition = line.starts_with(".loc\t") || line.starts_with(".loc ") || line.starts_with(".file");
        if (!isPosition && !line.starts_with("//"))
            hash.addBytes(line);
    }
}

} // namespace

std::string fingerprintOf(const Kernel& kernel)
{
    const Program& program = kernel.program;
    Hash hash;
    for (const Dim3 shape : {kernel.launch.block, kernel.launch.grid})
        hash.add(shape.x, shape.y, shape.z);
    add(hash, program.code);
    for (const Transfer& transfer : program.transfers)
        add(hash, transfer);
    for (const Buffer& buffer : program.buffers) {
        hash.add(buffer.space, buffer.offset, buffer.bytes.value_or(-1));
        if (buffer.contents)
            add(hash, *buffer.contents);
    }
    for (const Argument& argument : program.arguments)
        hash.add(argument.buffer, argument.bits.value_or(0));
    addPtx(hash, kernel.ptx);
    return fmt::format("{:016x}", hash.value());
}

} // namespace warplens::measuring
