#pragma once

#include "app/window/editor/LineVerdicts.h"
#include "app/window/model/Session.h"

#include <QPlainTextEdit>

namespace warplens::ui {

class Highlighter;

/// The text, with line numbers, a verdict beside each line with an access, and errors underlined.
class Editor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit Editor(Session& session, QWidget* parent = nullptr);

    /// The verdict beside a line, counted from 1.
    std::optional<Badge> badgeOn(int line) const;
    /// Puts the caret at the start of a span of the present text.
    void goTo(const Span& span);

    /// It gets pasted and dropped text, and inserts it.
    void setPasteHandler(std::function<void(const QString&)> handler) { m_paste = std::move(handler); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    void showResult();
    void showMark();
    void repaintLines();
    void revealLine(int line);
    void placeMargins();
    /// Fills the background of each line in `dirty`, and then calls `draw` with the line's first row.
    void paintLines(QPainter& painter, const QRect& dirty, int width,
                    const std::function<void(const QTextBlock&, const QRect&)>& draw);
    void paintMargin(QWidget& margin, const QRect& dirty);
    void paintVerdict(QPainter& painter, const QRect& line, int access) const;
    void selectAccessAtCaret();
    QString toolTipAt(QPoint position) const;
    QColor backgroundOf(const QTextBlock& block) const;

    Session& m_session;
    Highlighter* m_highlighter;
    QWidget* m_numbers;
    QWidget* m_pills;
    LineVerdicts m_verdicts;
    std::function<void(const QString&)> m_paste;
    std::vector<int> m_revealedLines;
    std::vector<int> m_markedLines;
};

} // namespace warplens::ui
