#pragma once

#include "app/window/model/Session.h"
#include "core/analysis/Comparison.h"

#include <QDialog>

class QLabel;
class QTableView;

namespace warplens::ui {

class ComparisonModel;
class MainWindow;

/// The text on every generation of GPU, side by side. It follows the text while it is open.
class ComparisonDialog : public QDialog {
    Q_OBJECT

public:
    ComparisonDialog(Session& session, QWidget* parent);

    /// Null until it is that of the text as it stands.
    const Comparison* comparison() const;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void compareAgain();
    void fitToTable();

    Session& m_session;
    ComparisonModel* m_model;
    QTableView* m_table;
    QLabel* m_status;
    std::shared_ptr<const Kernel> m_compared;
    Job m_job;
};

void showComparison(MainWindow& window);
void addComparison(MainWindow& window);

} // namespace warplens::ui
