#include "app/window/views/Pictures.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "core/base/Wording.h"

namespace warplens::ui {
namespace {

class BanksPicture : public Picture {
public:
    explicit BanksPicture(const Scene& shown) : Picture(shown), m_isConstant(shown.access().space == Space::Constant)
    {
        Frame& frame = editFrame();
        frame.title = m_isConstant ? "Passes" : "Banks";
        frame.caption = m_isConstant ? "constant memory serves one address in a pass"
                                     : "one row a wavefront; the number is the lane served";
        frame.placeholder = "There is no request to show.";
        frame.columns.count = m_isConstant ? 1 : shown.step().schedule.layout.banks;
        frame.labelsColumns = !m_isConstant;
        frame.largestCell = {m_isConstant ? 360 : 52, 24};
        frame.narrowestCell = kReadablePitch;
        frame.keepsAspect = false;
        addRows();
    }

    Cell cellAt(QPoint at, const Highlight& highlight) const override
    {
        const std::vector<LaneMask>& banks = m_rows[at.y()].banks;
        const LaneMask lanes = banks[at.x()];
        if (lanes == 0)
            return {.look = Cell::Look::Plain, .fill = theme().emptyCell.rgb()};

        const bool waits = highlight.served && at.y() >= *highlight.served;
        Cell cell = servedCell(banks, at.x(), scene().step().schedule.severity[lowestLane(lanes)], waits, highlight);
        if (cell.look == Cell::Look::Plain && laneCount(lanes) > 1)
            cell.look = Cell::Look::Broadcast;
        cell.isMarked = cell.isMarked && !highlight.mark.bank; // A marked bank is outlined as a whole.
        if (m_isConstant)
            cell.text = elementOf(lowestLane(lanes)) + " for " + qt(laneList(lanes));
        return cell;
    }

    std::optional<Pointed> pointAt(QPoint at) const override
    {
        if (at.y() >= 0 && m_rows[at.y()].banks[at.x()] != 0)
            return pointAtLanes(m_rows[at.y()].banks[at.x()]);
        if (m_isConstant)
            return {};
        LaneMask lanes = 0;
        int wavefronts = 0;
        for (const Row& row : m_rows) {
            lanes |= row.banks[at.x()];
            wavefronts += row.banks[at.x()] != 0 ? 1 : 0;
        }
        const std::string load = lanes == 0 ? "idle in this request"
                                            : "serves " + laneList(lanes) + " in " + counted(wavefronts, "wavefront");
        return Pointed{.mark = {.bank = at.x()}, .lines = {"bank " + numberText(at.x()), qt(load)}};
    }

    QString rowLabel(int row) const override { return numberText(row + 1); }
    QString groupLabel(int row) const override { return m_rows[row].phase; }

    void decorate(QPainter& painter, const GridLayout& layout, const Highlight& highlight) const override
    {
        if (const auto bank = highlight.mark.bank; bank && *bank < frame().columns.count && !m_isConstant) {
            const QRect column = layout.cellRect({*bank, 0}) | layout.cellRect({*bank, frame().rows.count - 1});
            drawBox(painter, column.adjusted(-1, -1, 1, 1), 4, {}, theme().text, 1.8);
        }
    }

private:
    struct Row {
        std::vector<LaneMask> banks;
        QString phase; ///< On a phase's first row, if there are several.
    };

    void addRows()
    {
        Frame& frame = editFrame();
        const std::vector<Phase>& phases = scene().step().schedule.phases;
        const bool splitsWords = std::ranges::any_of(phases, [](const Phase& phase) { return phase.word > 0; });
        const QFontMetrics metrics(textFont(10));
        for (const Phase& phase : phases) {
            const int first = static_cast<int>(m_rows.size());
            for (const Wavefront& wavefront : phase.wavefronts) {
                Row& row = m_rows.emplace_back(Row{.banks = std::vector<LaneMask>(frame.columns.count)});
                for (const BankCell& cell : wavefront.cells)
                    row.banks[cell.bank] |= cell.lanes;
            }
            if (phase.wavefronts.empty() || phases.size() == 1)
                continue;
            if (first > 0)
                frame.rows.breaks.push_back(first);
            m_rows[first].phase = qt(laneList(phase.lanes)) + (splitsWords ? ", word " + numberText(phase.word) : "");
            frame.labelWidth = std::max(frame.labelWidth, metrics.horizontalAdvance(m_rows[first].phase) + 30);
        }
        frame.rows.count = static_cast<int>(m_rows.size());
        if (phases.size() > 1 && !m_isConstant)
            frame.caption += "; only lanes of one phase can conflict";
    }

    QString elementOf(int lane) const
    {
        const WarpStep& step = scene().step();
        return step.buffers[lane] == kNone
                   ? "byte " + numberText(step.request.address[lane])
                   : qt(elementText(scene().program().buffers[step.buffers[lane]], step.offsets[lane]));
    }

    bool m_isConstant;
    std::vector<Row> m_rows;
};

} // namespace

std::unique_ptr<Picture> banksPicture(const Scene& scene)
{
    return std::make_unique<BanksPicture>(scene);
}

} // namespace warplens::ui
