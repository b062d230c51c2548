#pragma once

#include "app/window/model/Result.h"

#include <QTextBlock>
#include <QTextCursor>

namespace warplens::ui {

/// Ties a result's accesses to the lines of its text. The ties move with their lines through later edits, so verdicts
/// stay in place while the text has an error.
class LineVerdicts {
public:
    /// The result must be that of the document's present text, or null.
    void attach(std::shared_ptr<const Result> result, const QTextDocument& document);

    const Result* result() const { return m_result.get(); }
    /// The costliest access on the line, or kNone.
    int accessOn(const QTextBlock& block) const;
    /// That of the selected access; invalid if there is none.
    QTextBlock selectedLine() const { return m_selected.block(); }
    /// One width for all pills. It does not shrink until the result is null, so that the text does not wrap anew.
    int pillWidth() const { return m_pillWidth; }

private:
    std::shared_ptr<const Result> m_result;
    int m_generation = 0; ///< The ties of earlier results stay on their lines, but are ignored.
    int m_pillWidth = 0;
    QTextCursor m_selected;
};

} // namespace warplens::ui
