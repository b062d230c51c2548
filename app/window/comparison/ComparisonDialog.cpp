#include "app/window/comparison/ComparisonDialog.h"

#include "app/window/MainWindow.h"
#include "app/window/comparison/ComparisonModel.h"
#include "app/window/fixes/SideWork.h"
#include "app/window/panels/Stepper.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QHeaderView>
#include <QMenu>
#include <QStyledItemDelegate>
#include <QTableView>

namespace warplens::ui {
namespace {

constexpr int kRowHeight = 44;

class CellDelegate : public QStyledItemDelegate {
public:
    CellDelegate(const Session& session, ComparisonModel& model)
        : QStyledItemDelegate(&model), m_session(session), m_model(model)
    {
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const bool isChosen =
            m_session.result() && m_session.result()->kernel().launch.gpu == &m_model.gpuAt(index.column());
        painter->fillRect(option.rect, isChosen ? theme().selection : theme().page);
        const QRect rect = option.rect.adjusted(4, 6, -4, -3);
        if (const std::optional<Badge> badge = m_model.badgeAt(index)) {
            drawPill(*painter, {rect.topLeft(), QSize(rect.width(), kPillHeight)}, *badge);
            drawLine(*painter, rect.adjusted(0, kPillHeight, 0, 0), index.data(ComparisonModel::kDetailRole).toString(),
                     textFont(10), theme().muted, Qt::AlignHCenter);
        } else {
            const bool isTrouble = !index.data(Qt::ToolTipRole).toString().isEmpty();
            drawLine(*painter, rect, index.data().toString(), textFont(11), isTrouble ? theme().error : theme().muted,
                     Qt::AlignHCenter);
        }
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        return {pillWidth({index.data().toString().toStdString()}) + 4, kRowHeight};
    }

private:
    const Session& m_session;
    const ComparisonModel& m_model;
};

} // namespace

ComparisonDialog::ComparisonDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      m_session(session),
      m_model(new ComparisonModel(this)),
      m_table(new QTableView),
      m_status(mutedLabel())
{
    setWindowTitle("Compare GPUs");
    setName(m_table, "Comparison");
    m_table->setModel(m_model);
    m_table->setItemDelegate(new CellDelegate(session, *m_model));
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setShowGrid(false);
    m_table->setCornerButtonEnabled(false);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->horizontalHeader()->setFont(textFont(kSmallPixels, QFont::DemiBold));
    m_table->horizontalHeader()->setResizeContentsPrecision(50);
    m_table->verticalHeader()->setFont(codeFont());
    m_table->verticalHeader()->setMaximumWidth(220);
    m_table->verticalHeader()->setTextElideMode(Qt::ElideRight);
    m_table->verticalHeader()->setDefaultSectionSize(kRowHeight);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    setLayout(column({m_status, m_table}, 10));
    layout()->setContentsMargins(16, 14, 16, 14);

    const auto choose = [this](int column) { m_session.document().setSetting("gpu", m_model->gpuAt(column).id); };
    connect(m_table->horizontalHeader(), &QHeaderView::sectionClicked, this, choose);
    connect(m_table, &QTableView::clicked, this, [choose](const QModelIndex& index) { choose(index.column()); });
    connect(&session, &Session::resultChanged, this, &ComparisonDialog::compareAgain);
}

const Comparison* ComparisonDialog::comparison() const
{
    return m_compared && !m_job.isBusy() ? &m_model->comparison() : nullptr;
}

void ComparisonDialog::showEvent(QShowEvent*)
{
    compareAgain();
}

void ComparisonDialog::hideEvent(QHideEvent*)
{
    m_job.cancel();
    m_compared.reset();
}

void ComparisonDialog::compareAgain()
{
    if (!isVisible() || !m_session.result())
        return;
    if (m_session.error()) {
        m_job.cancel();
        m_compared.reset();
        m_status->setText("Stale: the text has an error.");
        return;
    }
    const std::shared_ptr<const Kernel> kernel = m_session.result()->scene.kernel;
    if (std::exchange(m_compared, kernel) == kernel)
        return;
    m_status->setText("Comparing…");
    m_job.run(
        [kernel, loader = m_session.loader()](const std::stop_token& stop) {
            return compare(kernel->source, generations(*kernel->launch.gpu), loader, quickOptions(stop));
        },
        [this](const Expected<Comparison>& comparison) {
            const bool isFirst = m_model->rowCount() == 0;
            m_model->setComparison(comparison.value_or(Comparison()));
            m_table->resizeColumnsToContents();
            const bool isEstimate = std::ranges::any_of(m_model->comparison().columns, &Comparison::Column::isEstimate);
            m_status->setText(QString("The worst request of each access%1, and how the rule for it is known. Click a "
                                      "column to see that GPU in the grids.")
                                  .arg(isEstimate ? " in some of the blocks" : ""));
            if (isFirst)
                fitToTable();
        });
}

void ComparisonDialog::fitToTable()
{
    const QSize table(m_table->verticalHeader()->sizeHint().width() + m_table->horizontalHeader()->length(),
                      m_table->horizontalHeader()->sizeHint().height() + m_table->verticalHeader()->length());
    resize((table + QSize(48, 72)).boundedTo(parentWidget()->size() - QSize(40, 120)));
    move(parentWidget()->geometry().center() - rect().center());
}

void showComparison(MainWindow& window)
{
    auto* dialog = window.findChild<ComparisonDialog*>();
    if (dialog == nullptr)
        dialog = new ComparisonDialog(window.session(), &window);
    dialog->show();
    dialog->raise();
}

void addComparison(MainWindow& window)
{
    const auto open = [&window] { showComparison(window); };
    window.menu(MainWindow::Menu::Tools).addAction("&Compare GPUs", QKeySequence("Ctrl+Shift+G"), &window, open);
    window.stepper().layout()->addWidget(linkButton("Compare GPUs", open));
}

} // namespace warplens::ui
