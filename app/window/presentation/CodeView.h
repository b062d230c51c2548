#pragma once

#include <QPlainTextEdit>

namespace warplens::ui {

class Highlighter;

/// Coloured code that cannot be edited and shows no verdicts.
class CodeView : public QPlainTextEdit {
public:
    CodeView(const QString& name, int pixels);

    /// Tints the characters from `begin` up to `end`.
    void setCode(const QString& code, int begin = 0, int end = 0);
    int heightOfLines(int lines) const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void tint();

    Highlighter* m_highlighter;
    QTextCursor m_tinted;
};

} // namespace warplens::ui
