#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/Section.h"

class QTableView;

namespace warplens::ui {

class AccessDelegate;
class AccessModel;

/// The table of accesses, whose formulas can be edited in place.
class AccessesPanel : public Section {
    Q_OBJECT

public:
    explicit AccessesPanel(Session& session, QWidget* parent = nullptr);

    /// Selects the access that many rows further on, wrapping round.
    void selectNeighbour(int rows);
    void editFormula();
    void toggleSorting();

signals:
    void addRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showResult();
    void fitColumns();
    int selectedRow() const;

    Session& m_session;
    AccessModel* m_model;
    AccessDelegate* m_delegate;
    QTableView* m_table;
    QPushButton* m_sort;
    bool m_isShowing = false;
};

} // namespace warplens::ui
