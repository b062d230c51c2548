#pragma once

#include "app/window/builder/Pattern.h"
#include "app/window/model/Session.h"
#include "app/window/widgets/Section.h"

class QButtonGroup;
class QComboBox;
class QLineEdit;

namespace warplens::ui {

class MainWindow;
class ValueSlider;

/// Writes an access into the text by clicks alone, as one undo step. The grids follow each click.
class PatternBuilder : public Section {
    Q_OBJECT

public:
    explicit PatternBuilder(Session& session, QWidget* parent = nullptr);

    void start();

signals:
    void finished();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QButtonGroup* addChoices(QLayout& layout, const QStringList& texts);
    Pattern pattern() const;
    void write(bool resetsAmount);
    void finish(bool keepsText);

    Session& m_session;
    std::optional<std::string> m_original; ///< The text without the new access, while one is being built.
    std::int64_t m_freeSharedBytes = 0;
    bool m_isWriting = false;
    QButtonGroup* m_space;
    QButtonGroup* m_operation;
    QButtonGroup* m_shape;
    QComboBox* m_type;
    QComboBox* m_lanes;
    QLabel* m_amountName;
    ValueSlider* m_amount;
    QLineEdit* m_formula;
};

/// Makes "Add" open the builder, over the panels under the editor.
void addPatternBuilder(MainWindow& window);

} // namespace warplens::ui
