#pragma once

#include "core/fixes/Examination.h"
#include "core/fixes/Revision.h"
#include "core/fixes/Rewrite.h"
#include "core/fixes/Trace.h"

namespace warplens::fixes {

/// A patch that has been shown to change only where elements lie.
struct Proved {
    Patch patch;
    Revision revision;
};

/// Writes layouts into a text, and proves each edit by loading and running the result. Threads can share it.
class Prover {
public:
    /// Runs the original. Check `failure` before anything else.
    explicit Prover(const Original& original);

    const std::optional<Diagnostic>& failure() const { return m_failure; }

    /// The array, with any others that are the same memory.
    std::vector<int> sameMemory(int array) const;
    /// The array, with any others that are reached through the same text and so must take the same layout.
    std::vector<int> sameText(int array) const;
    /// False if a pointer into them goes where it cannot be followed, such as into a library.
    bool isFollowed(const std::vector<int>& arrays) const;
    /// The first of the arrays, with a size that covers them all.
    Buffer described(const std::vector<int>& arrays) const;
    /// The requests to the arrays as they run. Where only the compiler made them wide, it will split them again if a
    /// layout needs that, so they follow in the widths that the text has.
    std::vector<Workload> workloadsOf(const std::vector<int>& arrays) const;

    /// The smallest edit that holds.
    std::optional<Proved> write(const Change& change) const;
    std::optional<Revision> prove(const Patch& patch, std::span<const Change> changes) const;

private:
    bool isTrustworthy(const Rewrite& rewrite, const Change& change) const;

    const Original& m_original;
    Code m_code;
    Examination m_examination;
    Trace m_trace;
    std::map<int, ArrayUses> m_uses; ///< For each shared array.
    std::optional<Diagnostic> m_failure;
};

} // namespace warplens::fixes
