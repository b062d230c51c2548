#include "core/execution/Storage.h"

namespace warplens {

Storage::Storage(const Buffer& buffer, int lanes)
    : m_reader(buffer.contents ? std::make_unique<ContentsReader>(*buffer.contents, lanes) : nullptr),
      m_threadPitch(buffer.space == Space::Local ? buffer.bytes.value_or(std::int64_t{1} << kBufferShift) : 0)
{
}

void Storage::reset()
{
    if (!m_pages.empty())
        m_pages.clear();
    m_lastPage = {kNone, nullptr};
    m_isForgotten = false;
}

void Storage::forget()
{
    reset();
    m_isForgotten = true;
}

Storage::Page* Storage::find(std::int64_t place)
{
    if (const std::int64_t number = place / kPageBytes; number != m_lastPage.first) {
        const auto found = m_pages.find(number);
        m_lastPage = {number, found == m_pages.end() ? nullptr : &found->second};
    }
    return m_lastPage.second;
}

LaneMask Storage::read(const LaneOffsets& offsets, LaneMask lanes, int firstThread, int size, LaneValues& values)
{
    const LaneMask unknown = showsContents() ? m_reader->read(offsets, lanes, size, values) : lanes;
    return m_pages.empty() ? unknown : overlayWrites(offsets, lanes, firstThread, size, values, unknown);
}

LaneMask Storage::overlayWrites(const LaneOffsets& offsets, LaneMask lanes, int firstThread, int size,
                                LaneValues& values, LaneMask unknown)
{
    LaneMask stillUnknown = 0;
    forEachLane(lanes, [&](int lane) {
        const std::int64_t start = placeOf(offsets[lane], firstThread + lane);
        for (int byte = 0; byte < size; ++byte) {
            const Page* page = find(start + byte);
            const auto within = static_cast<int>((start + byte) % kPageBytes);
            const bool isWritten = page != nullptr && hasLane(page->written, within);
            if (isWritten ? !hasLane(page->known, within) : hasLane(unknown, lane))
                stillUnknown |= laneBit(lane);
            if (isWritten)
                values[lane] = (values[lane] & ~(std::uint64_t{0xFF} << 8 * byte)) | std::uint64_t{page->bytes[within]}
                                                                                         << 8 * byte;
        }
    });
    return stillUnknown;
}

void Storage::write(std::int64_t offset, int thread, std::uint8_t byte, bool isKnown)
{
    const std::int64_t place = placeOf(offset, thread);
    Page* page = find(place);
    if (page == nullptr && !isKnown && !showsContents())
        return;
    if (page == nullptr)
        page = m_lastPage.second = &m_pages[place / kPageBytes];
    const auto within = static_cast<int>(place % kPageBytes);
    page->written |= laneBit(within);
    page->known = isKnown ? page->known | laneBit(within) : page->known & ~laneBit(within);
    page->bytes[within] = byte;
}

} // namespace warplens
