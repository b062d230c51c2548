#include "app/window/model/Document.h"

#include "app/window/model/Text.h"
#include "core/source/Settings.h"

#include <QFileInfo>
#include <QPlainTextDocumentLayout>
#include <QTextBlock>

#include <algorithm>

namespace warplens::ui {
namespace {

bool continuesCharacter(std::string_view text, std::size_t offset)
{
    return offset < text.size() && (static_cast<unsigned char>(text[offset]) & 0xC0) == 0x80;
}

QString withLineFeeds(QString raw)
{
    return raw.replace(QChar::ParagraphSeparator, '\n');
}

/// The smallest single edit of whole characters that turns one text into the other.
TextEdit difference(std::string_view from, std::string_view to)
{
    std::size_t head = std::ranges::mismatch(from, to).in1 - from.begin();
    while (head > 0 && continuesCharacter(from, head))
        --head;
    std::size_t tail =
        std::mismatch(from.rbegin(), from.rend() - head, to.rbegin(), to.rend() - head).first - from.rbegin();
    while (continuesCharacter(from, from.size() - tail))
        --tail;
    return {head, from.size() - tail, std::string(to.substr(head, to.size() - tail - head))};
}

} // namespace

Document::Document()
{
    m_document.setDocumentLayout(new QPlainTextDocumentLayout(&m_document));
    connect(&m_document, &QTextDocument::contentsChanged, this, &Document::noticeChange);
}

Source Document::source() const
{
    return {.text = m_text, .path = m_path.toStdU16String()};
}

QTextCursor Document::cursorOver(const Span& span)
{
    // Counted from the start of its line, since a text can have megabytes before it.
    const std::string_view text = m_text;
    const std::size_t line = text.substr(0, span.begin).rfind('\n') + 1;
    const int start = m_document.findBlockByNumber(span.line - 1).position();
    const auto positionOf = [&](std::size_t offset) {
        return std::min(start + positionAt(text.substr(line), offset - line), m_document.characterCount() - 1);
    };
    QTextCursor cursor(&m_document);
    cursor.setPosition(positionOf(span.begin));
    cursor.setPosition(positionOf(span.end), QTextCursor::KeepAnchor);
    return cursor;
}

void Document::reset(const QString& text, const QString& title)
{
    load({text, {}}, {}, title);
}

std::expected<void, QString> Document::open(const QString& path)
{
    const QFileInfo info(path);
    return readTextFile(path).transform(
        [&](const TextFile& file) { load(file, info.absoluteFilePath(), info.fileName()); });
}

std::expected<void, QString> Document::save(const QString& path)
{
    return writeTextFile(path, {plainText(), m_saved.format}).transform([&] {
        const QFileInfo info(path);
        m_document.setModified(false);
        m_saved.text = plainText();
        m_gestureUndoSteps.reset();
        emit saved();
        if (std::exchange(m_path, info.absoluteFilePath()) == info.absoluteFilePath())
            return;
        m_title = info.fileName();
        emit fileChanged();
        // The ending chooses the mode, and the folder holds the data files.
        emit textChanged();
    });
}

void Document::acceptFile(const TextFile& file, bool takesText)
{
    m_saved = file;
    if (takesText) {
        endGesture();
        replaceText(file.text.toStdString());
    }
    // Qt remembers which undo step is unmodified, and forgets it only when the flag turns from off to on.
    m_document.setModified(false);
    m_document.setModified(plainText() != file.text);
}

void Document::apply(const TextEdit& edit)
{
    if (std::string_view(m_text).substr(edit.begin, edit.end - edit.begin) == edit.replacement)
        return;
    QTextCursor cursor(&m_document);
    cursor.setPosition(positionAt(m_text, edit.begin));
    cursor.setPosition(positionAt(m_text, edit.end), QTextCursor::KeepAnchor);
    const int start = cursor.selectionStart();
    m_isEditing = true;
    if (gestureIsLastEdit())
        cursor.joinPreviousEditBlock();
    else
        cursor.beginEditBlock();
    cursor.insertText(qt(edit.replacement));
    // Qt has its own idea of line ends, so the text takes what was really inserted.
    cursor.setPosition(start, QTextCursor::KeepAnchor);
    m_text.replace(edit.begin, edit.end - edit.begin, withLineFeeds(cursor.selectedText()).toStdString());
    cursor.endEditBlock();
    m_isEditing = false;
    if (m_isInGesture)
        m_gestureUndoSteps = m_document.availableUndoSteps();
    emit textChanged();
}

void Document::replaceText(std::string_view text)
{
    apply(difference(m_text, text));
}

void Document::setSetting(std::string_view keyword, std::string_view value)
{
    apply(editSetting(m_text, keyword, value));
}

void Document::beginGesture()
{
    m_isInGesture = true;
    m_gestureUndoSteps.reset();
}

void Document::endGesture()
{
    m_isInGesture = false;
    m_gestureUndoSteps.reset();
}

void Document::cancelGesture()
{
    const bool canUndo = gestureIsLastEdit();
    endGesture();
    if (canUndo)
        m_document.undo();
}

void Document::load(const TextFile& file, const QString& path, const QString& title)
{
    endGesture();
    m_path = path;
    m_title = title;
    m_saved = file;
    m_isEditing = true;
    m_document.setPlainText(file.text);
    m_document.setModified(false);
    m_isEditing = false;
    m_text = plainText().toStdString();
    emit replaced();
    emit fileChanged();
    emit textChanged();
}

QString Document::plainText() const
{
    // toPlainText() would turn no-break spaces into spaces.
    return withLineFeeds(m_document.toRawText());
}

void Document::noticeChange()
{
    if (m_isEditing)
        return;
    // Highlighting counts as a change of contents too.
    if (std::string text = plainText().toStdString(); text != m_text) {
        m_text = std::move(text);
        emit textChanged();
    }
}

bool Document::gestureIsLastEdit() const
{
    return m_gestureUndoSteps == m_document.availableUndoSteps();
}

} // namespace warplens::ui
