#include "app/window/views/Pictures.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "core/base/Division.h"
#include "core/base/Wording.h"

#include <algorithm>

namespace warplens::ui {
namespace {

constexpr int kSectorShift = 5;
constexpr std::int64_t kLongestRow = 1024;
constexpr std::int64_t kMostUnfoldedElements = 1 << 18;

std::int64_t floorDivide(std::int64_t value, std::int64_t divisor)
{
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// An array of one dimension is wrapped at one round of the banks, or one line. Of a global or a very large array only
/// the rows that the block touches are shown.
class ArrayPicture : public Picture {
public:
    explicit ArrayPicture(const Scene& shown) : Picture(shown)
    {
        Frame& frame = editFrame();
        frame.title = qt(shown.access().arrayName(shown.program()));
        frame.placeholder = "No element is known to be touched.";
        if (shown.access().buffer == kNone)
            return;
        m_buffer = &shown.program().buffers[shown.access().buffer];
        m_banks = bankLayoutOf(*shown.kernel->launch.gpu, shown.site().operation);
        m_hasRows = m_buffer->shape.size() > 1 && m_buffer->shape.back() <= kLongestRow;
        const int roundBytes = isShared() ? m_banks.banks << m_banks.bankShift : 128;
        m_rowLength = m_hasRows ? m_buffer->shape.back()
                                : std::clamp(roundBytes / m_buffer->elementBytes, 1, isShared() ? 64 : 32);
        m_rowLength = std::max<std::int64_t>(1, std::min(m_rowLength, elementCount().value_or(m_rowLength)));
        frame.caption = isShared() ? "each element's bank" : "the lane that " + verb() + " each element";
        if (!shown.padding.empty())
            frame.caption = "banks; padding is hatched";
        findTouches();
        chooseRows();
    }

    Cell cellAt(QPoint at, const Highlight& highlight) const override
    {
        const std::int64_t element = elementAt(at);
        const std::int64_t offset = element * m_buffer->elementBytes;
        const int bank = m_banks.bankOf(m_buffer->offset + offset);
        const Touches touches = touchesAt(at);
        Cell cell;
        // Other warps would cover the whole array, and hide the request.
        if (!touches.empty() && (!touches.front().isByOtherWarp || !isShared() || !exists(element))) {
            cell = laneCell(touches.front().thread, highlight);
        } else if (exists(element)) {
            cell = {.look = isPadding(element) ? Cell::Look::Hatched : Cell::Look::Quiet,
                    .fill = (stripeOf(element) % 2 == 1 ? theme().shadedCell : theme().emptyCell).rgb()};
        } else {
            return cell;
        }
        if (isShared() || !touches.empty())
            cell.text = numberText(isShared() ? bank : touches.front().thread % scene().lanes());
        const Mark& mark = highlight.mark;
        if (mark.bank)
            cell.isMarked = isShared() && bank == *mark.bank;
        else if (mark.bytes)
            cell.isMarked = mark.bytes->overlap(scene().access().buffer, offset, m_buffer->elementBytes);
        else
            cell.isMarked =
                std::ranges::any_of(touches, [&](const Touch& touch) { return highlight.threads[touch.thread]; });
        return cell;
    }

    int runAt(QPoint at, const Highlight& highlight) const override
    {
        const std::int64_t first = elementAt(at);
        const Touches ofRow = m_rows[at.y()].touches;
        const auto touch = std::ranges::lower_bound(ofRow, first, {}, &Touch::element);
        const std::int64_t end = touch != ofRow.end() ? touch->element : first - at.x() + m_rowLength;
        const auto traitsOf = [&](std::int64_t element) {
            const std::int64_t offset = element * m_buffer->elementBytes;
            const Mark& mark = highlight.mark;
            return std::tuple(exists(element), isPadding(element), stripeOf(element),
                              mark.bank == m_banks.bankOf(m_buffer->offset + offset),
                              mark.bytes && mark.bytes->overlap(mark.bytes->buffer, offset, m_buffer->elementBytes));
        };
        const auto traits = traitsOf(first);
        std::int64_t element = first + 1;
        while (element < end && traitsOf(element) == traits)
            ++element;
        return static_cast<int>(element - first);
    }

    std::optional<Pointed> pointAt(QPoint at) const override
    {
        if (at.y() < 0)
            return {};
        const std::int64_t element = elementAt(at);
        const std::int64_t offset = element * m_buffer->elementBytes;
        const Mark mark{.bytes = Mark::Bytes{scene().access().buffer, offset, offset + m_buffer->elementBytes}};
        if (const Touches touches = touchesAt(at); !touches.empty()) {
            Pointed pointed = pointAtThread(touches.front().thread);
            pointed.mark = mark;
            if (touches.size() > 1)
                pointed.lines.append("and " + qt(counted(std::ssize(touches) - 1, "more thread")));
            return pointed;
        }
        if (!exists(element))
            return {};
        QString place = "byte " + numberText(offset + m_buffer->offset);
        if (isShared())
            place += " → bank " + numberText(m_banks.bankOf(m_buffer->offset + offset));
        return Pointed{.mark = mark,
                       .lines = {qt(elementText(*m_buffer, offset)) + " · not touched in this step", place}};
    }

    QString rowLabel(int row) const override
    {
        const std::int64_t index = m_rows[row].index;
        if (!m_hasRows)
            return numberText(index * m_rowLength);
        if (m_buffer->shape.size() == 2 || index < 0)
            return numberText(index);
        return numberText(index / planeRows()) + ", " + numberText(index % planeRows());
    }

private:
    /// A thread reaches an element. Those of the selected warp sort first.
    struct Touch {
        std::int64_t element = 0;
        bool isByOtherWarp = false;
        int thread = 0;

        auto operator<=>(const Touch&) const = default;
    };
    using Touches = std::span<const Touch>;

    struct Row {
        std::int64_t index = 0;
        Touches touches;
    };

    bool isShared() const { return m_buffer->space == Space::Shared; }
    std::int64_t planeRows() const { return std::max<std::int64_t>(1, m_buffer->shape[m_buffer->shape.size() - 2]); }
    std::int64_t elementAt(QPoint at) const { return m_rows[at.y()].index * m_rowLength + at.x(); }
    bool exists(std::int64_t element) const
    {
        return element >= 0 && (!m_buffer->bytes || element * m_buffer->elementBytes < *m_buffer->bytes);
    }

    std::optional<std::int64_t> elementCount() const
    {
        return m_buffer->bytes ? std::optional(*m_buffer->bytes / m_buffer->elementBytes) : std::nullopt;
    }

    bool isPadding(std::int64_t element) const
    {
        return element >= 0 && element < std::ssize(scene().padding) && scene().padding[element];
    }

    /// Rounds of the banks, or sectors, are shaded in turn.
    std::int64_t stripeOf(std::int64_t element) const
    {
        const std::int64_t offset = element * m_buffer->elementBytes;
        return isShared() ? m_banks.rowOf(m_buffer->offset + offset) : offset >> kSectorShift;
    }

    Touches touchesAt(QPoint at) const
    {
        return std::ranges::equal_range(m_rows[at.y()].touches, elementAt(at), {}, &Touch::element);
    }

    void findTouches()
    {
        scene().forEachThread([&](int thread, const WarpStep& step, int lane) {
            if (step.buffers[lane] != scene().access().buffer)
                return;
            const std::int64_t first = floorDivide(step.offsets[lane], m_buffer->elementBytes);
            const std::int64_t last = floorDivide(step.offsets[lane] + step.request.width - 1, m_buffer->elementBytes);
            for (std::int64_t element = first; element <= last; ++element)
                m_touches.push_back({element, &step != &scene().step(), thread});
        });
        std::ranges::sort(m_touches);
    }

    void chooseRows()
    {
        const Extent& extent = scene().analysis->extents[scene().access().buffer];
        const std::int64_t elements = elementCount().value_or((extent.end - 1) / m_buffer->elementBytes + 1);
        const bool isWhole = scene().isOnChip() && elements <= kMostUnfoldedElements;
        const std::int64_t wholeRows = isWhole ? dividedUp(elements, m_rowLength) : 0;
        std::int64_t next = 0;
        for (auto touch = m_touches.begin(); touch != m_touches.end();) {
            const std::int64_t index = floorDivide(touch->element, m_rowLength);
            for (; next < std::min(index, wholeRows); ++next)
                addRow({next});
            const auto end = std::ranges::lower_bound(m_touches, (index + 1) * m_rowLength, {}, &Touch::element);
            addRow({index, {std::exchange(touch, end), end}});
            next = std::max(next, index + 1);
        }
        for (; next < wholeRows; ++next)
            addRow({next});

        Frame& frame = editFrame();
        frame.columns.count = static_cast<int>(m_rowLength);
        frame.rows.count = static_cast<int>(m_rows.size());
        frame.rows.gap = 4;
        if (!m_rows.empty())
            frame.labelWidth = 10 + 7 * static_cast<int>(std::max({ArrayPicture::rowLabel(0).size(),
                                                                   ArrayPicture::rowLabel(frame.rows.count - 1).size(),
                                                                   qsizetype{2}}));
    }

    void addRow(Row row)
    {
        const bool startsPlane = m_hasRows && m_buffer->shape.size() > 2 && row.index % planeRows() == 0;
        if (!m_rows.empty() && (startsPlane || row.index != m_rows.back().index + 1))
            editFrame().rows.breaks.push_back(static_cast<int>(m_rows.size()));
        for (const Touch& touch : row.touches) {
            if (!touch.isByOtherWarp)
                editFrame().home |= QRect(static_cast<int>(touch.element - row.index * m_rowLength),
                                          static_cast<int>(m_rows.size()), 1, 1);
        }
        m_rows.push_back(row);
    }

    const Buffer* m_buffer = nullptr;
    BankLayout m_banks;
    bool m_hasRows = false; ///< Whether the rows are the declared ones.
    std::int64_t m_rowLength = 1;
    std::vector<Row> m_rows;
    std::vector<Touch> m_touches; ///< Sorted.
};

} // namespace

std::unique_ptr<Picture> arrayPicture(const Scene& scene)
{
    return std::make_unique<ArrayPicture>(scene);
}

} // namespace warplens::ui
