#pragma once

#include "core/analysis/Analysis.h"
#include "gpu/emit/Helpers.h"
#include "gpu/emit/Variables.h"

namespace warplens::matching {

/// Writes the loads, stores and atomics of the matching kernel.
class Transfers {
public:
    Transfers(const Program& program, const Analysis& analysis, const Usage& usage, Variables& variables,
              Accessors& accessors);

    /// For the `Access` instruction at `at`.
    void write(int at, Statements& out);

    /// A sketch takes its cp.async to be finished by the time that anything could see it.
    void awaitCopies(Statements& out) const;

private:
    Space spaceOf(const Transfer& transfer, const Expression& address) const;
    bool feedsCopy(int at) const;
    std::string wordsOf(std::span<const Part> parts);
    void unpack(const std::string& words, const Transfer& transfer, Statements& out);
    void writeLocal(const Transfer& transfer, const Expression& address, Statements& out);

    const Program& m_program;
    const Usage& m_usage;
    Variables& m_variables;
    Accessors& m_accessors;
    std::vector<std::optional<Space>> m_siteSpaces; ///< Where each site's requests went.
    bool m_copiesAsynchronously = false;
    std::string m_copySource;
};

} // namespace warplens::matching
