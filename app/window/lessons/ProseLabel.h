#pragma once

#include "core/lessons/Prose.h"

#include <QLabel>

namespace warplens::ui {

/// A lesson's text, wrapped. Whatever that holds is escaped, so it stays text. It hides itself while it is empty.
class ProseLabel : public QLabel {
public:
    ProseLabel(const QString& name, int pixels, QFont::Weight weight = QFont::Normal);

    void setProse(lessons::Prose prose);
    void setPlain(const QString& text, lessons::Run::Style style = lessons::Run::Style::Plain);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showProse();

    lessons::Prose m_prose;
};

} // namespace warplens::ui
