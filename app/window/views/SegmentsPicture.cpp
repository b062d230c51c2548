#include "app/window/views/Pictures.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"

namespace warplens::ui {
namespace {

constexpr int kLineBytes = 128;
constexpr int kSectorBytes = 32;
constexpr int kColumns = kLineBytes / kWordBytes;

class SegmentsPicture : public Picture {
public:
    explicit SegmentsPicture(const Scene& shown) : Picture(shown), m_transactions(scene().step().schedule.transactions)
    {
        Frame& frame = editFrame();
        frame.title = "Segments";
        frame.caption = caption();
        frame.placeholder = "There is no request to show.";
        frame.columns.count = kColumns;
        frame.columns.breakEvery(kSectorBytes / kWordBytes);
        frame.labelsColumns = false;
        frame.largestCell = {44, 27};
        frame.narrowestCell = kReadablePitch;
        frame.keepsAspect = false;
        frame.rows.gap = 4;
        for (int index = 0; index < std::ssize(m_transactions); ++index)
            place(index);
        frame.rows.count = static_cast<int>(m_rows.size());
        const QFontMetrics metrics(textFont(10));
        for (int row = 0; row < frame.rows.count; ++row) {
            frame.labelWidth = std::max(frame.labelWidth, metrics.horizontalAdvance(m_rows[row].label) + 12);
            if (row > 0 && m_rows[row].address > m_rows[row - 1].address + kLineBytes)
                frame.rows.breaks.push_back(row);
        }
    }

    Cell cellAt(QPoint at, const Highlight& highlight) const override
    {
        const Row& row = m_rows[at.y()];
        const int index = row.transactions[at.x()];
        if (index == kNone)
            return {.look = Cell::Look::Plain, .fill = theme().emptyCell.rgb()};
        const WarpStep& step = scene().step();
        const bool waits = highlight.served && index >= *highlight.served;
        const LaneMask lanes = row.lanes[at.x()];
        if (lanes == 0)
            return {.look = Cell::Look::Hatched,
                    .fill = theme().faded(colourOf(step.cost.severity), waits ? 0.06 : 0.2).rgb()};

        Cell cell = servedCell(row.lanes, at.x(), step.cost.severity, waits, highlight);
        const bool sharesBytes = laneCount(lanes) * step.request.width > std::max(kWordBytes, step.request.width);
        if (cell.look == Cell::Look::Plain && sharesBytes)
            cell.look = Cell::Look::Broadcast;
        return cell;
    }

    std::optional<Pointed> pointAt(QPoint at) const override
    {
        if (at.y() < 0 || m_rows[at.y()].transactions[at.x()] == kNone)
            return {};
        const Row& row = m_rows[at.y()];
        if (row.lanes[at.x()] != 0)
            return pointAtLanes(row.lanes[at.x()]);
        const Transaction& transaction = m_transactions[row.transactions[at.x()]];
        const Mark::Bytes bytes = bytesOf(transaction);
        return Pointed{.mark = {.bytes = bytes},
                       .lines = {QString("%1 of bytes %2–%3").arg(unitName()).arg(bytes.begin).arg(bytes.end - 1),
                                 QString("%1 of its %2 bytes are used, by %3")
                                     .arg(transaction.used.count())
                                     .arg(transaction.bytes)
                                     .arg(qt(laneList(transaction.lanes)))}};
    }

    QString rowLabel(int row) const override { return m_rows[row].label; }

    void decorate(QPainter& painter, const GridLayout& layout, const Highlight& highlight) const override
    {
        for (int index = 0; index < std::ssize(m_transactions); ++index) {
            const Transaction& transaction = m_transactions[index];
            const bool isMarked = highlight.mark.bytes == bytesOf(transaction);
            const QRect rect = layout.cellRect(m_places[index], transaction.bytes / kWordBytes).adjusted(-1, -1, 1, 1);
            // A sector shows by the gaps beside it; anything larger needs an outline.
            if ((isMarked || transaction.bytes > kSectorBytes) && rect.intersects(layout.body))
                drawBox(painter, rect, 4, {}, isMarked ? theme().text : theme().muted, isMarked ? 1.8 : 1);
        }
    }

private:
    /// One line of memory. It takes several rows if transactions overlap.
    struct Row {
        std::int64_t address = 0;
        QString label;
        std::array<int, kColumns> transactions{};
        std::array<LaneMask, kColumns> lanes{};
    };

    QString unitName() const { return qt(transactionName(*scene().kernel->launch.gpu, scene().access().space)); }

    QString caption() const
    {
        const Cost& cost = scene().step().cost;
        QString access = qt(nameOf(scene().site().operation)) + " " + qt(scene().access().arrayName(scene().program()));
        if (m_transactions.empty())
            return access;
        return QString("%1: %2 of %3 bytes used, in %4; %5")
            .arg(access, qt(grouped(cost.bytesUsed)), qt(grouped(cost.bytesMoved)),
                 qt(countedTransactions(cost.transactions, *scene().kernel->launch.gpu, scene().access().space)),
                 cost.bytesUsed < cost.bytesMoved ? "hatched bytes are wasted" : "one row a 128-byte line");
    }

    Mark::Bytes bytesOf(const Transaction& transaction) const
    {
        const WarpStep& step = scene().step();
        const int lane = lowestLane(transaction.lanes);
        const std::int64_t begin = transaction.address - step.request.address[lane] + step.offsets[lane];
        return {step.buffers[lane], begin, begin + transaction.bytes};
    }

    void place(int index)
    {
        const Transaction& transaction = m_transactions[index];
        const std::int64_t line = transaction.address & -std::int64_t{kLineBytes};
        const int first = static_cast<int>(transaction.address - line) / kWordBytes;
        const int end = first + transaction.bytes / kWordBytes;
        auto row = std::ranges::find_if(m_rows, [&](const Row& other) {
            return other.address == line &&
                   std::all_of(other.transactions.begin() + first, other.transactions.begin() + end,
                               [](int taken) { return taken == kNone; });
        });
        if (row == m_rows.end()) {
            const std::int64_t offset = bytesOf(transaction).begin - first * kWordBytes;
            row = m_rows.insert(row, Row{.address = line, .label = (offset < 0 ? "" : "+") + qt(grouped(offset))});
            row->transactions.fill(kNone);
        }
        m_places.emplace_back(first, static_cast<int>(row - m_rows.begin()));

        const Request& request = scene().step().request;
        for (int column = first; column < end; ++column) {
            const std::int64_t word = line + column * kWordBytes;
            row->transactions[column] = index;
            forEachLane(transaction.lanes, [&](int lane) {
                if (request.address[lane] < word + kWordBytes && request.address[lane] + request.width > word)
                    row->lanes[column] |= laneBit(lane);
            });
        }
    }

    const std::vector<Transaction>& m_transactions;
    std::vector<Row> m_rows;
    std::vector<QPoint> m_places; ///< The first cell of each transaction.
};

} // namespace

std::unique_ptr<Picture> segmentsPicture(const Scene& scene)
{
    return std::make_unique<SegmentsPicture>(scene);
}

} // namespace warplens::ui
