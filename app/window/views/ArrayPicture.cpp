#include "app/window/views/Pictures.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"

#include <set>
#include <unordered_map>

namespace warplens::ui {
namespace {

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
            frame.caption += "; padding is hatched";
        findUsers();
        chooseRows();
    }

    Cell cellAt(QPoint at, const Highlight& highlight) const override
    {
        const std::int64_t element = elementAt(at);
        const std::int64_t offset = element * m_buffer->elementBytes;
        const int bank = m_banks.bankOf(m_buffer->offset + offset);
        const auto user = m_rows[at.y()].isTouched ? m_users.find(element) : m_users.end();
        Cell cell;
        // Other warps would cover the whole array, and hide the request.
        if (user != m_users.end() && (user->second.lanes != 0 || !isShared() || !exists(element))) {
            cell = laneCell(user->second.thread, highlight);
            cell.text = numberText(user->second.thread % scene().lanes());
        } else if (exists(element)) {
            const bool isPadding = element < std::ssize(scene().padding) && scene().padding[element];
            const bool isShaded = (isShared() ? (m_buffer->offset + offset) >> m_banks.rowShift : offset / 32) % 2 == 1;
            cell = {.look = isPadding ? Cell::Look::Hatched : Cell::Look::Quiet,
                    .fill = (isShaded ? theme().shadedCell : theme().emptyCell).rgb()};
        } else {
            return cell;
        }
        if (isShared())
            cell.text = numberText(bank);
        const Mark& mark = highlight.mark;
        if (mark.bank)
            cell.isMarked = isShared() && bank == *mark.bank;
        else if (mark.bytes)
            cell.isMarked = mark.bytes->overlap(scene().access().buffer, offset, m_buffer->elementBytes);
        else if (user != m_users.end())
            cell.isMarked =
                highlight.threads[user->second.thread] ||
                std::ranges::any_of(user->second.others, [&](int thread) { return highlight.threads[thread]; });
        return cell;
    }

    std::optional<Pointed> pointAt(QPoint at) const override
    {
        if (at.y() < 0)
            return {};
        const std::int64_t element = elementAt(at);
        const std::int64_t offset = element * m_buffer->elementBytes;
        const Mark mark{.bytes = Mark::Bytes{scene().access().buffer, offset, offset + m_buffer->elementBytes}};
        if (const auto user = m_users.find(element); user != m_users.end()) {
            Pointed pointed = pointAtThread(user->second.thread);
            pointed.mark = mark;
            if (!user->second.others.empty())
                pointed.lines.append("and " + qt(counted(std::ssize(user->second.others), "more thread")));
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
    struct User {
        int thread = 0;     ///< One of the selected warp, if any is.
        LaneMask lanes = 0; ///< In the selected warp.
        std::vector<int> others;
    };

    struct Row {
        std::int64_t index = 0;
        bool isTouched = false;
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

    void findUsers()
    {
        scene().forEachThread([&](int thread, const WarpStep& step, int lane) {
            if (step.buffers[lane] != scene().access().buffer)
                return;
            const std::int64_t first = floorDivide(step.offsets[lane], m_buffer->elementBytes);
            const std::int64_t last = floorDivide(step.offsets[lane] + step.request.width - 1, m_buffer->elementBytes);
            for (std::int64_t element = first; element <= last; ++element) {
                const auto [entry, isNew] = m_users.try_emplace(element, User{.thread = thread});
                User& user = entry->second;
                const bool isSelected = &step == &scene().step();
                if (!isNew)
                    user.others.push_back(isSelected && user.lanes == 0 ? std::exchange(user.thread, thread) : thread);
                user.lanes |= isSelected ? laneBit(lane) : 0;
            }
        });
    }

    void chooseRows()
    {
        std::set<std::int64_t> touched;
        for (const auto& [element, user] : m_users)
            touched.insert(floorDivide(element, m_rowLength));
        const Extent& extent = scene().analysis->extents[scene().access().buffer];
        const std::int64_t elements = elementCount().value_or((extent.end - 1) / m_buffer->elementBytes + 1);
        const bool isWhole = scene().isOnChip() && elements <= kMostUnfoldedElements;
        const std::int64_t wholeRows =
            isWhole ? std::max<std::int64_t>(0, (elements + m_rowLength - 1) / m_rowLength) : 0;

        for (auto row = touched.begin(); row != touched.end() && *row < 0; ++row)
            addRow({*row, true});
        for (std::int64_t row = 0; row < wholeRows; ++row)
            addRow({row, touched.contains(row)});
        for (auto row = touched.lower_bound(wholeRows); row != touched.end(); ++row)
            addRow({*row, true});

        Frame& frame = editFrame();
        frame.columns.count = static_cast<int>(m_rowLength);
        frame.rows.count = static_cast<int>(m_rows.size());
        frame.rows.gap = 4;
        if (!m_rows.empty())
            frame.labelWidth = 10 + 7 * static_cast<int>(std::max({ArrayPicture::rowLabel(0).size(),
                                                                   ArrayPicture::rowLabel(frame.rows.count - 1).size(),
                                                                   qsizetype{2}}));
        for (const auto& [element, user] : m_users) {
            const std::int64_t index = floorDivide(element, m_rowLength);
            const auto row = std::ranges::lower_bound(m_rows, index, {}, &Row::index) - m_rows.begin();
            if (user.lanes != 0)
                frame.home |= QRect(static_cast<int>(element - index * m_rowLength), static_cast<int>(row), 1, 1);
        }
    }

    void addRow(Row row)
    {
        const bool startsPlane = m_hasRows && m_buffer->shape.size() > 2 && row.index % planeRows() == 0;
        if (!m_rows.empty() && (startsPlane || row.index != m_rows.back().index + 1))
            editFrame().rows.breaks.push_back(static_cast<int>(m_rows.size()));
        m_rows.push_back(row);
    }

    const Buffer* m_buffer = nullptr;
    BankLayout m_banks;
    bool m_hasRows = false; ///< Whether the rows are the declared ones.
    std::int64_t m_rowLength = 1;
    std::vector<Row> m_rows;
    std::unordered_map<std::int64_t, User> m_users; ///< By element.
};

} // namespace

std::unique_ptr<Picture> arrayPicture(const Scene& scene)
{
    return std::make_unique<ArrayPicture>(scene);
}

} // namespace warplens::ui
