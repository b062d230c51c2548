#pragma once

#include <QSyntaxHighlighter>

namespace warplens::ui {

/// Colours CUDA C++ and the `//@` settings. It works on half-typed text, a line at a time.
class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override;
};

} // namespace warplens::ui
