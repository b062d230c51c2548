#pragma once

#include <algorithm>
#include <vector>

namespace warplens::sketch {

/// Owns objects that never move. Unlike std::deque it allocates rarely, and not at all while it is empty.
template <typename T>
class Pool {
public:
    template <typename From = T>
    T& add(From&& object)
    {
        if (m_size++ == m_capacity) [[unlikely]]
            grow();
        return m_chunks.back().emplace_back(std::forward<From>(object));
    }

    std::size_t size() const { return m_size; }
    const T& front() const { return m_chunks.front().front(); }

private:
    static constexpr std::size_t kSmallestChunk = 4;
    static constexpr std::size_t kLargestChunk = 256;

    [[gnu::noinline]] void grow()
    {
        const std::size_t added = std::clamp(m_capacity, kSmallestChunk, kLargestChunk);
        m_chunks.emplace_back().reserve(added);
        m_capacity += added;
    }

    std::vector<std::vector<T>> m_chunks;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace warplens::sketch
