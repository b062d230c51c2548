#pragma once

#include "app/window/model/Session.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;

namespace warplens::ui {

/// A field for each argument of a compiled kernel: a scalar's `set`, or the `data` behind a pointer.
class ArgumentForm : public QWidget {
    Q_OBJECT

public:
    explicit ArgumentForm(Session& session, QWidget* parent = nullptr);

    bool hasRows() const { return !m_rows.empty(); }
    /// Whether the result rests on an assumed argument, or on data that nobody described.
    bool lacksInput() const;

private:
    struct Row {
        Argument argument;
        QLineEdit* field = nullptr;
    };

    void showArguments();
    void addRow(const Argument& argument);
    void showValue(const Row& row);
    void take(const Row& row);
    std::int64_t reachedElements(const Argument& pointer) const;

    Session& m_session;
    QGridLayout* m_grid;
    std::vector<Row> m_rows;
};

} // namespace warplens::ui
