#include "core/execution/Storage.h"

#include "core/base/Division.h"
#include "core/base/Vectorised.h"

#include <cstring>
#include <limits>

namespace warplens {
namespace {

/// What a block has written to one buffer is forgotten beyond this, so that no loop can use up the memory.
constexpr std::size_t kMostRememberedBytes = std::size_t{32} << 20;

} // namespace

Storage::Storage(const Buffer& buffer, int lanes)
    : m_reader(buffer.contents ? std::make_unique<ContentsReader>(*buffer.contents, lanes) : nullptr),
      m_lanes(lanes),
      m_threadPitch(buffer.space == Space::Local
                        ? roundedUp(buffer.bytes.value_or(std::int64_t{1} << kBufferShift), sizeof(std::uint64_t))
                        : 0)
{
}

void Storage::reset()
{
    m_isForgotten = false;
    if (m_pages.empty())
        return;
    for (const auto& [number, page] : m_pages)
        m_recent[number & (kRecentPages - 1)] = {};
    m_pages.clear();
}

void Storage::forget()
{
    m_hasChanged |= !isBlank();
    reset();
    m_isForgotten = true;
}

inline Storage::Page* Storage::find(std::int64_t place)
{
    const std::int64_t number = place >> kPageShift;
    const Recent& recent = m_recent[number & (kRecentPages - 1)];
    return recent.number == number ? recent.page : lookUp(number);
}

WARPLENS_APART Storage::Page* Storage::lookUp(std::int64_t number)
{
    const auto found = m_pages.find(number);
    return (m_recent[number & (kRecentPages - 1)] = {number, found == m_pages.end() ? nullptr : &found->second}).page;
}

inline bool Storage::fillsPage(const Scalars& scalars) const
{
    if (scalars.lanes != firstLanes(kPageWords) || scalars.size != sizeof(Word) || isPerThread())
        return false;
    std::int64_t differences = 0;
    for (int lane = 0; lane < kPageWords; ++lane)
        differences |= scalars.offsets[lane] ^ ((scalars.offsets[0] & -kPageBytes) + lane * sizeof(Word));
    return differences == 0;
}

WARPLENS_APART Storage::Page& Storage::add(std::int64_t place)
{
    if (m_pages.size() * kPageBytes >= kMostRememberedBytes)
        forget();
    m_pages.try_emplace(place >> kPageShift);
    return *lookUp(place >> kPageShift);
}

bool Storage::locate(const Scalars& scalars, LaneCells& cells)
{
    if (!scalars.isAligned || scalars.lanes == 0 || m_pages.empty())
        return false;
    const LaneMask sought = scalars.areAtOnePlace ? scalars.lanes & -scalars.lanes : scalars.lanes;
    bool isKnown = false;
    withSize(scalars.size, [&, scalars]<typename T>(T) {
        T states = std::numeric_limits<T>::max();
        for (LaneMask left = sought; left != 0; left &= left - 1) {
            const int lane = lowestLane(left);
            const std::int64_t place = placeOf(scalars, lane);
            Page* page = find(place);
            if (page == nullptr) [[unlikely]]
                return;
            cells[lane] = &page->bytes[place & (kPageBytes - 1)];
            states &= loadFrom<T>(&page->states[place & (kPageBytes - 1)]);
        }
        isKnown = states == std::numeric_limits<T>::max();
    });
    if (isKnown && sought != scalars.lanes)
        forAllLanes(m_lanes, [&, cell = cells[lowestLane(sought)]](int lane) { cells[lane] = cell; });
    return isKnown;
}

LaneMask Storage::read(const Scalars& scalars, LaneValues& values)
{
    if (!m_pages.empty() && vectorised([&] { return readWholePage(scalars, values) || readKnown(scalars, values); }))
        return 0;
    const LaneMask unknownBefore =
        showsContents() ? m_reader->read(scalars.offsets, scalars.lanes, scalars.size, scalars.isAligned, values)
                        : scalars.lanes;
    return m_pages.empty() ? unknownBefore : overlayWrites(scalars, unknownBefore, values);
}

/// Returns false unless the scalars fill one page that is known throughout.
inline bool Storage::readWholePage(const Scalars& scalars, LaneValues& values)
{
    const Page* page = fillsPage(scalars) ? find(scalars.offsets[0]) : nullptr;
    if (page == nullptr || !page->isAllKnown())
        return false;
    std::ranges::copy(std::bit_cast<std::array<Word, kPageWords>>(page->bytes), values.begin());
    return true;
}

inline bool Storage::readKnown(const Scalars& scalars, LaneValues& values)
{
    LaneCells cells;
    if (!locate(scalars, cells))
        return false;
    withSize(scalars.size, [&]<typename T>(T) {
        if (scalars.areAtOnePlace)
            forAllLanes(m_lanes,
                        [&, value = loadFrom<T>(cells[lowestLane(scalars.lanes)])](int lane) { values[lane] = value; });
        else
            forEachLane(scalars.lanes, [&](int lane) { values[lane] = loadFrom<T>(cells[lane]); });
    });
    return true;
}

WARPLENS_APART LaneMask Storage::overlayWrites(const Scalars& scalars, LaneMask unknownBefore, LaneValues& values)
{
    LaneMask unknown = 0;
    forEachLane(scalars.lanes, [&](int lane) {
        const std::int64_t place = placeOf(scalars, lane);
        const bool isUntouched = scalars.isAligned && find(place) == nullptr;
        const bool wasKnown = !hasLane(unknownBefore, lane);
        if (!(isUntouched ? wasKnown : overlayBytes(place, scalars.size, wasKnown, values[lane])))
            unknown |= laneBit(lane);
    });
    return unknown;
}

bool Storage::overlayBytes(std::int64_t place, int size, bool isKnown, std::uint64_t& value)
{
    for (int byte = 0; byte < size; ++byte) {
        const Page* page = find(place + byte);
        const auto within = static_cast<int>((place + byte) & (kPageBytes - 1));
        const int state = page != nullptr ? page->states[within] : std::uint8_t{Untouched};
        if (state == Unknown || (state == Untouched && !isKnown))
            return false;
        if (state == Known)
            value = (value & ~(std::uint64_t{0xFF} << 8 * byte)) | std::uint64_t{page->bytes[within]} << 8 * byte;
    }
    return true;
}

template <typename T>
inline void Storage::put(std::int64_t place, T value, bool isKnown)
{
    Page* page = find(place);
    if (page == nullptr) [[unlikely]] {
        if (!isKnown && !showsContents())
            return;
        page = &add(place);
    }
    const auto replace = [&](std::array<std::uint8_t, kPageBytes>& bytes, T fresh) {
        std::uint8_t* at = &bytes[place & (kPageBytes - 1)];
        if (std::memcmp(at, &fresh, sizeof fresh) != 0) {
            std::memcpy(at, &fresh, sizeof fresh);
            m_hasChanged = true;
        }
    };
    replace(page->bytes, isKnown ? value : T{0});
    replace(page->states, std::numeric_limits<T>::max() / 0xFF * (isKnown ? Known : Unknown));
}

void Storage::write(const Scalars& scalars, const LaneValues& values, LaneMask known)
{
    if ((known & scalars.lanes) == 0 && isBlank())
        return;
    m_recent.resize(kRecentPages);
    if (known != scalars.lanes ||
        !vectorised([&] { return writeWholePage(scalars, values) || overwriteKnown(scalars, values); }))
        writeEach(scalars, values, known);
}

/// Returns false unless the scalars fill one page.
inline bool Storage::writeWholePage(const Scalars& scalars, const LaneValues& values)
{
    if (!fillsPage(scalars))
        return false;
    Page* found = find(scalars.offsets[0]);
    Page& page = found != nullptr ? *found : add(scalars.offsets[0]);
    Word differences = page.isAllKnown() ? 0 : 1;
    auto words = std::bit_cast<std::array<Word, kPageWords>>(page.bytes);
    for (int lane = 0; lane < kPageWords; ++lane)
        differences |= std::exchange(words[lane], static_cast<Word>(values[lane])) ^ static_cast<Word>(values[lane]);
    page.bytes = std::bit_cast<decltype(page.bytes)>(words);
    page.states.fill(Known);
    m_hasChanged |= differences != 0;
    return true;
}

inline bool Storage::overwriteKnown(const Scalars& scalars, const LaneValues& values)
{
    LaneCells cells;
    if (!locate(scalars, cells))
        return false;
    withSize(scalars.size, [&]<typename T>(T) {
        noteChange(updateCells<T>(cells, scalars.lanes, [&](T, int lane) { return values[lane]; }));
    });
    return true;
}

WARPLENS_APART void Storage::writeEach(const Scalars& scalars, const LaneValues& values, LaneMask known)
{
    if (!scalars.isAligned)
        return forEachLane(scalars.lanes, [&](int lane) {
            for (int byte = 0; byte < scalars.size; ++byte)
                put(placeOf(scalars, lane) + byte, static_cast<std::uint8_t>(values[lane] >> 8 * byte),
                    hasLane(known, lane));
        });
    withSize(scalars.size, [&, scalars]<typename T>(T) {
        forEachLane(scalars.lanes,
                    [&](int lane) { put(placeOf(scalars, lane), static_cast<T>(values[lane]), hasLane(known, lane)); });
    });
}

} // namespace warplens
