#pragma once

#include "app/window/model/TextFile.h"
#include "core/base/Span.h"
#include "core/base/TextEdit.h"
#include "core/source/Source.h"

#include <QTextCursor>
#include <QTextDocument>

namespace warplens::ui {

/// The text, its file and its undo history. Every control changes the analysis by editing it.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    QTextDocument* textDocument() { return &m_document; }
    /// UTF-8 with line feeds: what spans and edits refer to.
    const std::string& text() const { return m_text; }
    QString plainText() const;
    Source source() const;
    /// It selects a span of the present text.
    QTextCursor cursorOver(const Span& span);
    /// Empty until the text has been saved.
    const QString& path() const { return m_path; }
    const QString& title() const { return m_title; }
    bool isModified() const { return m_document.isModified(); }
    /// What the file held when it was last read or written.
    const TextFile& savedFile() const { return m_saved; }

    /// Starts again, with no file and no history.
    void reset(const QString& text, const QString& title);
    std::expected<void, QString> open(const QString& path);
    std::expected<void, QString> save(const QString& path);
    /// Starts again from a file's contents, without reading it.
    void load(const TextFile& file, const QString& path, const QString& title);
    /// Takes note of what the file holds now, and if so asked makes that the text, as one undo step.
    void acceptFile(const TextFile& file, bool takesText);

    /// Each is one undo step, unless a gesture is under way.
    void apply(const TextEdit& edit);
    void replaceText(std::string_view text);
    void setSetting(std::string_view keyword, std::string_view value);

    /// The edits until `endGesture`, such as those of one drag, are one undo step.
    void beginGesture();
    void endGesture();
    /// Ends the gesture and takes its edits back.
    void cancelGesture();
    bool isInGesture() const { return m_isInGesture; }

signals:
    void textChanged();
    /// Another text took this one's place. `textChanged` follows.
    void replaced();
    /// The path or the title.
    void fileChanged();
    void saved();

private:
    void noticeChange();
    bool gestureIsLastEdit() const;

    QTextDocument m_document;
    std::string m_text;
    QString m_path;
    QString m_title;
    TextFile m_saved;
    bool m_isEditing = false; ///< Then `m_text` is kept up without reading the whole document.
    bool m_isInGesture = false;
    std::optional<int> m_gestureUndoSteps; ///< The length of the history after the gesture's latest edit.
};

} // namespace warplens::ui
