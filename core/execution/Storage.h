#pragma once

#include "core/execution/Data.h"

#include <unordered_map>

namespace warplens {

/// What one block sees in one buffer: the initial contents, under its own writes. Each byte is known or not.
class Storage {
public:
    Storage(const Buffer& buffer, int lanes);

    /// Back to the initial contents.
    void reset();
    /// Something unknown may have been written anywhere.
    void forget();
    /// Whether nothing in it is known, so that loads and unknown stores have nothing to do.
    bool isBlank() const { return m_pages.empty() && !showsContents(); }

    /// Reads `size` bytes at each lane's offset into the low bytes of its value. It returns the lanes that are unknown.
    LaneMask read(const LaneOffsets& offsets, LaneMask lanes, int firstThread, int size, LaneValues& values);
    void write(std::int64_t offset, int thread, std::uint8_t byte, bool isKnown);

private:
    static constexpr int kPageBytes = 64;

    struct Page {
        std::uint64_t written = 0; ///< A bit for each byte.
        std::uint64_t known = 0;
        std::array<std::uint8_t, kPageBytes> bytes{};
    };

    bool showsContents() const { return m_reader != nullptr && !m_isForgotten; }
    /// Each thread has its own copy of a local buffer.
    std::int64_t placeOf(std::int64_t offset, int thread) const { return offset + thread * m_threadPitch; }
    Page* find(std::int64_t place);
    LaneMask overlayWrites(const LaneOffsets& offsets, LaneMask lanes, int firstThread, int size, LaneValues& values,
                           LaneMask unknown);

    std::unique_ptr<ContentsReader> m_reader;
    std::int64_t m_threadPitch;
    bool m_isForgotten = false;
    std::unordered_map<std::int64_t, Page> m_pages;
    std::pair<std::int64_t, Page*> m_lastPage{kNone, nullptr};
};

} // namespace warplens
