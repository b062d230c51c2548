#pragma once

class QString;
class QTextDocument;

namespace warplens::ui {

/// Fills a document with Markdown in the theme's type and colours, with an anchor at each heading.
void typeset(QTextDocument& document, const QString& markdown);

} // namespace warplens::ui
