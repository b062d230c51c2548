#pragma once

#include "core/program/Instruction.h"

#include <span>

namespace warplens::sketch {

struct Scalar {
    Operand operand;
    int buffer = kNone; ///< The buffer that it points into, as far as the text shows.
};

/// The scalars of one value. Nearly every value has just one, and that needs no allocation.
class Scalars {
public:
    Scalars() = default;
    Scalars(Operand only, int buffer = kNone) : m_only{only, buffer}, m_size(1) {}
    Scalars(Scalar only) : m_only(only), m_size(1) {}
    Scalars(std::size_t count, Scalar each) : m_only(each), m_size(count), m_several(count > 1 ? count : 0, each) {}

    std::size_t size() const { return m_size; }
    Scalar* begin() { return m_size > 1 ? m_several.data() : &m_only; }
    const Scalar* begin() const { return m_size > 1 ? m_several.data() : &m_only; }
    Scalar* end() { return begin() + m_size; }
    const Scalar* end() const { return begin() + m_size; }
    Scalar& operator[](std::size_t at) { return std::span(begin(), m_size)[at]; }
    const Scalar& operator[](std::size_t at) const { return std::span(begin(), m_size)[at]; }

    Scalars slice(std::size_t first, std::size_t count) const
    {
        Scalars part(count, {});
        for (std::size_t at = 0; at < count; ++at)
            part[at] = (*this)[first + at];
        return part;
    }

private:
    Scalar m_only;
    std::size_t m_size = 0;
    std::vector<Scalar> m_several;
};

} // namespace warplens::sketch
