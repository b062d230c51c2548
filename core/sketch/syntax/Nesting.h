#pragma once

#include "core/base/Diagnostic.h"
#include "core/base/Limits.h"
#include "core/source/PastLimits.h"

#include <utility>

namespace warplens::sketch {

/// Counts one level of nesting while it lives, and refuses the level past the limit.
class Nesting {
public:
    Nesting(int& depth, Span span, std::string_view what, int limit = kMaxNesting) : m_depth(depth)
    {
        if (depth >= limit)
            refuseDepth(span, what);
        ++depth;
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --m_depth; }

private:
    int& m_depth;
};

/// Gives a variable another value while it lives.
template <typename T>
class Override {
public:
    Override(T& variable, std::type_identity_t<T> value)
        : m_variable(variable), m_saved(std::exchange(variable, std::move(value)))
    {
    }
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;
    ~Override() { m_variable = std::move(m_saved); }

    const T& saved() const { return m_saved; }

private:
    T& m_variable;
    T m_saved;
};

} // namespace warplens::sketch
