#pragma once

#include <algorithm>
#include <vector>

namespace warplens::sketch {

/// Owns objects that never move. Unlike std::deque it allocates rarely, and not at all while it is empty.
template <typename T>
class Pool {
public:
    T& add(T&& object)
    {
        if (m_chunks.empty() || m_chunks.back().size() == m_chunks.back().capacity())
            m_chunks.emplace_back().reserve(std::clamp(m_size, kSmallestChunk, kLargestChunk));
        ++m_size;
        return m_chunks.back().emplace_back(std::move(object));
    }

    std::size_t size() const { return m_size; }
    const T& front() const { return m_chunks.front().front(); }

private:
    static constexpr std::size_t kSmallestChunk = 4;
    static constexpr std::size_t kLargestChunk = 256;

    std::vector<std::vector<T>> m_chunks;
    std::size_t m_size = 0;
};

} // namespace warplens::sketch
