#include "app/window/panels/AccessesPanel.h"

#include "app/window/panels/AccessDelegate.h"
#include "app/window/theme/Painting.h"

#include <QEvent>
#include <QHeaderView>
#include <QTableView>

namespace warplens::ui {
namespace {

constexpr int kRowHeight = 26;
constexpr int kMostVisibleRows = 8;
constexpr int kMeasuredRows = 64;

} // namespace

AccessesPanel::AccessesPanel(Session& session, QWidget* parent)
    : Section("Accesses", parent),
      m_session(session),
      m_model(new AccessModel(this)),
      m_delegate(new AccessDelegate(session, *m_model, this)),
      m_table(new QTableView),
      m_sort(linkButton("Sort by cost", {}))
{
    m_sort->setCheckable(true);
    addHeadingWidget(m_sort);
    addHeadingWidget(pushButton("+ Add", [this] { emit addRequested(); }));

    setName(m_table, "Table of accesses");
    m_table->setModel(m_model);
    m_table->setItemDelegate(m_delegate);
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setShowGrid(false);
    m_table->setMouseTracking(true);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->horizontalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(AccessModel::Formula, QHeaderView::Stretch);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(kRowHeight);
    m_table->viewport()->installEventFilter(this);
    body().addWidget(m_table);

    connect(m_sort, &QPushButton::toggled, this, [this](bool isOn) {
        m_model->setSortsByCost(isOn);
        showResult();
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (!m_isShowing && index.isValid() && index.row() != selectedRow())
            m_session.selectAccess(m_model->accessAt(index.row()));
    });
    const auto edit = [this](const QModelIndex& index) {
        const QModelIndex formula = index.siblingAtColumn(AccessModel::Formula);
        if (m_session.isCurrent() && formula.flags().testFlag(Qt::ItemIsEditable) &&
            m_table->indexWidget(formula) == nullptr)
            m_table->edit(formula);
    };
    connect(m_table, &QTableView::doubleClicked, this, edit);
    connect(m_table, &QTableView::activated, this, edit);
    connect(m_table, &QTableView::entered, this, [this](const QModelIndex& index) {
        m_session.selection().hover(Mark{.lines = {m_model->siteAt(index.row()).span.line}});
    });
    connect(m_delegate, &AccessDelegate::closeEditor, this, &AccessesPanel::showResult, Qt::QueuedConnection);
    connect(&session, &Session::resultChanged, this, &AccessesPanel::showResult);
    connect(&session, &Session::overlayChanged, this, &AccessesPanel::showResult);
    connect(&session.selection(), &Selection::markChanged, m_table->viewport(), qOverload<>(&QWidget::update));
    showResult();
}

void AccessesPanel::selectNeighbour(int rows)
{
    if (const int count = m_model->rowCount(); count > 0)
        m_session.selectAccess(m_model->accessAt((selectedRow() + rows + count) % count));
}

void AccessesPanel::editFormula()
{
    if (selectedRow() != kNone)
        emit m_table->activated(m_model->index(selectedRow(), AccessModel::Formula));
}

void AccessesPanel::toggleSorting()
{
    m_sort->toggle();
}

bool AccessesPanel::eventFilter(QObject*, QEvent* event)
{
    if (event->type() == QEvent::Leave)
        m_session.selection().hover({});
    return false;
}

void AccessesPanel::showResult()
{
    m_isShowing = true;
    const std::shared_ptr<const Result>& result = m_session.result();
    // Sorted by the costs of a glimpse, the rows would jump away and back.
    const bool lacksCosts =
        result && result->analysis().isCutShort() && std::ssize(result->analysis().accesses) == m_model->rowCount();
    if (result && (m_delegate->isEditing() || lacksCosts))
        m_model->refreshRows(result);
    else
        m_model->setResult(result);
    if (!m_delegate->isEditing() && selectedRow() != m_table->currentIndex().row())
        m_table->setCurrentIndex(m_model->index(selectedRow(), AccessModel::Formula));
    m_isShowing = false;

    const int rows = m_model->rowCount();
    m_table->setFixedHeight(kRowHeight * std::min(rows, kMostVisibleRows));
    m_sort->setVisible(rows > 2);
    setHint(rows == 0 ? "none yet" : "double-click to edit");
    fitColumns();
}

void AccessesPanel::fitColumns()
{
    int name = 0;
    int pill = kNarrowestCostPill;
    const Overlay* overlay = m_session.overlay();
    const int note = overlay != nullptr && m_session.result() ? widestNote(*overlay, *m_session.result()) : 0;
    for (int row = 0; row < std::min(m_model->rowCount(), kMeasuredRows); ++row) {
        name = std::max(name, textWidth(m_model->index(row, AccessModel::Name).data().toString(), font()));
        pill = std::max(pill, pillWidth(m_model->result().badge(m_model->accessAt(row))));
    }
    m_table->setColumnWidth(AccessModel::Name, std::min(name, 140) + 16);
    m_table->setColumnWidth(AccessModel::Cost, pill + note + 12);
}

int AccessesPanel::selectedRow() const
{
    return m_model->rowCount() == 0 ? kNone : m_model->rowOf(m_model->result().scene.accessIndex);
}

} // namespace warplens::ui
