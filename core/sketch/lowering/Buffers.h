#pragma once

#include "core/program/Program.h"
#include "core/sketch/lowering/Value.h"

#include <span>

namespace warplens::sketch {

/// One scalar of an initialiser.
struct InitialPart {
    std::int64_t offset = 0;
    const CType* type = nullptr;
    Scalar value;
};

/// Adds the arrays of a sketch to its program, and lays them out.
class Buffers {
public:
    /// `offsets` is what `properOffsets` gave in an earlier pass, if anything.
    Buffers(Program& program, std::vector<std::int64_t> offsets)
        : m_program(program), m_plannedOffsets(std::move(offsets))
    {
    }

    /// Fills in what `type` says of the buffer, and gives the place where it starts.
    Place add(Buffer buffer, const CType* type);
    Buffer& operator[](int buffer) { return m_program.buffers[buffer]; }
    const CType* typeOf(int buffer) const { return m_types[buffer]; }

    /// Where each buffer belongs by the order of the declarations; empty if all of them lie there already.
    std::vector<std::int64_t> properOffsets() const;

private:
    Program& m_program;
    std::vector<std::int64_t> m_plannedOffsets;
    std::vector<std::int64_t> m_usedOffsets;
    std::vector<const CType*> m_types;
    int m_laidOut = 0;
};

/// Absent unless all the parts are constants. Bytes that no part covers are 0.
std::optional<Contents> constantContents(const CType* type, std::span<const InitialPart> parts);

/// The type of the first scalar in an object.
Type firstScalarOf(const CType* type);

} // namespace warplens::sketch
