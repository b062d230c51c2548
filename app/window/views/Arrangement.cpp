#include "app/window/views/Arrangement.h"

#include "app/window/views/PicturePainter.h"

namespace warplens::ui {
namespace {

constexpr int kGap = 10;
constexpr int kNarrowestView = 190;
constexpr int kLowestView = 80; ///< A heading and a few rows.
constexpr int kLowArray = 100;
constexpr QSize kRoomyCell(19, 19);
constexpr QSize kLowCell(15, 15);
constexpr QSize kReadableCell(kReadablePitch, kReadablePitch + 1);

/// The threads and the array, which share what the request leaves.
class LowerPair {
public:
    LowerPair(const StagePictures& pictures, int width, int leastHeight)
        : m_threads(pictures.threads), m_array(pictures.array), m_width(width), m_isStacked(stacks(leastHeight))
    {
    }

    /// To show every row readably.
    int neededHeight() const
    {
        const int threads = sizeAtPitch(m_threads, kLowCell).height();
        const int array = sizeAtPitch(m_array, kLowCell).height();
        return std::min(wantedHeight(),
                        m_isStacked ? (isOneStrip() ? naturalHeight(m_threads, m_width) : threads) + kGap + array
                                    : std::max(threads, array));
    }

    int wantedHeight() const
    {
        if (m_isStacked)
            return naturalHeight(m_threads, m_width) + kGap + naturalHeight(m_array, m_width);
        const int left = threadsWidth();
        return std::max(naturalHeight(m_threads, left), naturalHeight(m_array, m_width - left - kGap));
    }

    void place(const QRect& area, Arrangement& places) const
    {
        places.threads = places.array = area;
        if (m_isStacked) {
            places.threads.setHeight(threadsHeight(area.height() - kGap));
            places.array.setTop(places.threads.bottom() + 1 + kGap);
        } else {
            places.threads.setWidth(threadsWidth());
            places.array.setLeft(places.threads.right() + 1 + kGap);
        }
    }

private:
    bool isOneStrip() const { return m_threads.frame().rows.count <= 2; }

    bool fitSideBySide(QSize cell) const
    {
        return sizeAtPitch(m_threads, cell).width() + sizeAtPitch(m_array, cell).width() + kGap <= m_width;
    }

    bool stacks(int height) const
    {
        if (fitSideBySide(kRoomyCell))
            return false;
        // Wide pictures of a few rows read better one above the other, as long as that cuts neither off.
        const int threads = sizeAtPitch(m_threads, kLowCell).height() + kGap;
        const int array = sizeAtPitch(m_array, kRoomyCell).height();
        if (fitSideBySide(kReadableCell))
            return threads + array <= height;
        // Some rows with their numbers tell more than all rows without.
        const bool gainsNumbers = sizeAtPitch(m_array, kReadableCell).width() <= m_width ||
                                  threadsWidth() < sizeAtPitch(m_threads, kReadableCell).width();
        return threads + std::min(kLowArray, array) <= height || (gainsNumbers && 2 * kLowestView + kGap <= height);
    }

    int threadsHeight(int room) const
    {
        const int roomy = naturalHeight(m_threads, m_width);
        const int low = sizeAtPitch(m_threads, kLowCell).height();
        const int array = sizeAtPitch(m_array, kLowCell).height();
        if (roomy + array <= room || isOneStrip())
            return roomy;
        return std::min(low, std::max(room - array, room / 2));
    }

    /// In proportion to the columns, but so that the threads keep their numbers if only one of the two can.
    int threadsWidth() const
    {
        const int room = m_width - kGap;
        const int threads = sizeAtPitch(m_threads, kReadableCell).width();
        const int array = sizeAtPitch(m_array, kReadableCell).width();
        if (std::abs(threads - array) < 40 && 2 * std::max(threads, array) <= room)
            return room / 2;
        const int fair = static_cast<int>(std::int64_t{room} * threads / (threads + array));
        const int wanted = threads + kNarrowestView <= room ? std::max(fair, threads) : fair;
        return std::max(std::min(wanted, room - kNarrowestView), std::min(kNarrowestView + 60, room / 2));
    }

    const Picture& m_threads;
    const Picture& m_array;
    int m_width;
    bool m_isStacked;
};

} // namespace

void RequestHeights::include(const Picture& request, int width)
{
    roomy = std::max(roomy, naturalHeight(request, width));
    tight = std::max(tight, sizeAtPitch(request, kReadableCell).height());
}

Arrangement arrange(const StagePictures& pictures, QSize size, RequestHeights request)
{
    const int width = size.width();
    const int height = size.height();
    // Whatever the others need, the request is shown whole if it can be, and else gets half.
    const int share = request.tight <= height * 3 / 5 ? std::max(request.tight, height / 3) : height / 2;
    const LowerPair lower(pictures, width, height - std::min(request.roomy, share) - kGap);
    const int needed = lower.neededHeight();
    const int top = std::min(request.roomy, std::max(share, height - kGap - needed));
    Arrangement places{.request = {0, 0, width, top}};
    QRect area(0, top + kGap, width, height - top - kGap);

    const int strip = pictures.companion != nullptr ? naturalHeight(*pictures.companion, width) : 0;
    const int stripRoom = std::min({strip, area.height() - needed - kGap, height / 5});
    if (strip > 0 && stripRoom >= std::min(strip, kLowestView + kGap)) {
        area.setHeight(std::min(lower.wantedHeight(), area.height() - stripRoom - kGap));
        places.companion = QRect(area.bottomLeft() + QPoint(0, kGap), QPoint(width - 1, height - 1));
    }
    lower.place(area, places);
    return places;
}

} // namespace warplens::ui
