#pragma once

#include <initializer_list>
#include <random>

namespace warplens::test {

/// Seeded choices for property tests, the same with every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : m_engine(seed) {}

    /// From `low` to `high`, both included.
    int between(int low, int high) { return low + static_cast<int>(m_engine() % (high - low + 1)); }
    bool oneIn(int count) { return between(1, count) == 1; }
    std::uint64_t bits() { return m_engine(); }

    template <typename T>
    T among(std::initializer_list<T> choices)
    {
        return choices.begin()[between(0, static_cast<int>(choices.size()) - 1)];
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace warplens::test
