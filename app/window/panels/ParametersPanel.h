#pragma once

#include "app/window/model/Session.h"
#include "app/window/widgets/Section.h"

class QGridLayout;

namespace warplens::ui {

/// A slider for each `set` and each assumed value, a field for each value that is a formula, and a choice of data.
class ParametersPanel : public Section {
    Q_OBJECT

public:
    explicit ParametersPanel(Session& session, QWidget* parent = nullptr);

    /// It follows the session by itself. Call this where its rows are needed sooner.
    void showEntries();

private:
    enum class Kind { Slider, Field, Data };
    struct Entry;
    struct Row {
        std::string name;
        Kind kind = Kind::Slider;
        QLabel* label = nullptr;
        QWidget* control = nullptr;
    };

    std::vector<Entry> entries() const;
    const Row& addRow(const Entry& entry);
    void moveRow(const Row& row, int place);
    static void fill(const Row& row, const Entry& entry);
    QWidget* makeSlider(const std::string& name);
    QWidget* makeField(const std::string& name);
    QWidget* makeDataChoice(const std::string& name);

    Session& m_session;
    QGridLayout* m_grid;
    std::vector<Row> m_rows;
};

} // namespace warplens::ui
