#pragma once

#include "core/base/Memory.h"
#include "core/source/Outline.h"

#include <set>

namespace warplens {

struct AccessText {
    Span span;
    std::string text;
    Span formula; ///< Its subscripts, if the statement has just this one access of the kind.
};

/// The compiler says only which statement an access comes from. This finds the access in it.
class AccessFinder {
public:
    /// `arrays` are the names of all of the kernel's buffers.
    AccessFinder(const Outline& outline, std::set<std::string, std::less<>> arrays);

    /// `place` is anywhere on the statement's first line.
    AccessText find(Span place, std::string_view array, Operation operation) const;

private:
    Tokens statementAt(Span place) const;

    const Outline& m_outline;
    std::set<std::string, std::less<>> m_arrays;
    std::set<std::string_view> m_pointers;
};

} // namespace warplens
