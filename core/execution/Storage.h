#pragma once

#include "core/execution/Data.h"

#include <numeric>
#include <unordered_map>
#include <utility>

namespace warplens {

/// One scalar in each of some lanes.
struct Scalars {
    const LaneOffsets& offsets;
    LaneMask lanes = 0;
    int firstThread = 0; ///< That of lane 0.
    int size = 4;
    bool isAligned = true;      ///< Every offset is a multiple of the size.
    bool areAtOnePlace = false; ///< If not set, they still may be.
};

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

    /// Each thread has its own copy of a local buffer.
    bool isPerThread() const { return m_threadPitch != 0; }

    /// Reads each lane's scalar into the low bytes of its value. It returns the lanes that are unknown.
    LaneMask read(const Scalars& scalars, LaneValues& values);
    /// Lanes write in order. Those that are not `known` make their bytes unknown.
    void write(const Scalars& scalars, const LaneValues& values, LaneMask known);
    /// Succeeds if the block has written known values to all the scalars, which can then be changed in place.
    bool locate(const Scalars& scalars, LaneCells& cells);
    /// After a change in place.
    void noteChange(bool hasChanged) { m_hasChanged |= hasChanged; }
    /// It stays the same for as long as no write changes anything.
    std::uint64_t version() { return m_version += std::exchange(m_hasChanged, false) ? 1 : 0; }

private:
    using Word = std::uint32_t;

    static constexpr int kPageShift = 7;
    static constexpr int kPageBytes = 1 << kPageShift;
    static constexpr int kPageWords = kPageBytes / sizeof(Word);
    static constexpr int kRecentPages = 256;

    enum State : std::uint8_t { Untouched = 0, Unknown = 1, Known = 0xFF };

    struct Page {
        std::array<std::uint8_t, kPageBytes> bytes{};
        std::array<std::uint8_t, kPageBytes> states{};

        bool isAllKnown() const
        {
            return std::accumulate(states.begin(), states.end(), std::uint8_t{Known}, std::bit_and()) == Known;
        }
    };

    struct Recent {
        std::int64_t number = INT64_MIN;
        Page* page = nullptr;
    };

    bool showsContents() const { return m_reader != nullptr && !m_isForgotten; }
    std::int64_t placeOf(const Scalars& scalars, int lane) const
    {
        return scalars.offsets[lane] + (scalars.firstThread + lane) * m_threadPitch;
    }
    Page* find(std::int64_t place);
    Page* lookUp(std::int64_t number);
    /// Whether they are the words of one page in order, as in most coalesced accesses.
    bool fillsPage(const Scalars& scalars) const;
    Page& add(std::int64_t place);
    bool readWholePage(const Scalars& scalars, LaneValues& values);
    bool readKnown(const Scalars& scalars, LaneValues& values);
    LaneMask overlayWrites(const Scalars& scalars, LaneMask unknownBefore, LaneValues& values);
    /// Returns false if the value stays or becomes unknown.
    bool overlayBytes(std::int64_t place, int size, bool isKnown, std::uint64_t& value);
    bool writeWholePage(const Scalars& scalars, const LaneValues& values);
    bool overwriteKnown(const Scalars& scalars, const LaneValues& values);
    void writeEach(const Scalars& scalars, const LaneValues& values, LaneMask known);
    template <typename T>
    void put(std::int64_t place, T value, bool isKnown);

    std::unique_ptr<ContentsReader> m_reader;
    int m_lanes;
    std::int64_t m_threadPitch;
    bool m_isForgotten = false;
    bool m_hasChanged = false;
    std::uint64_t m_version = 0;
    std::unordered_map<std::int64_t, Page> m_pages;
    std::vector<Recent> m_recent; ///< A cache of `m_pages`, by the low bits of the number.
};

} // namespace warplens
