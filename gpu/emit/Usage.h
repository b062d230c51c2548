#pragma once

#include "core/program/Program.h"

namespace warplens::matching {

/// Which instructions matter, and where their registers are written and read. Arithmetic matters if it reaches an
/// access or a branch.
class Usage {
public:
    struct OfRegister {
        int writes = 0;
        int reads = 0;
        int first = kNone; ///< The instructions that mention it first and last.
        int last = kNone;
        bool isWrittenFirst = false;
        bool staysInBlock = true; ///< No jump leaves or arrives between `first` and `last`.

        /// It has one value, from before anything reads it.
        bool isConstant() const { return writes == 1 && isWrittenFirst; }
    };

    explicit Usage(const Program& program);

    bool matters(int instruction) const { return m_matters[instruction]; }
    const OfRegister& of(Register number) const { return m_registers[number]; }

private:
    void findWhatMatters(const Program& program);
    void count(const Program& program);

    std::vector<bool> m_matters;
    std::vector<OfRegister> m_registers;
};

} // namespace warplens::matching
