#include "app/window/pasting/Pasting.h"

#include "app/window/MainWindow.h"
#include "app/window/editor/Editor.h"
#include "app/window/frame/FileCommands.h"
#include "app/window/model/Text.h"
#include "app/window/pasting/MentionNotices.h"
#include "core/base/Wording.h"
#include "core/load/Load.h"
#include "core/sketch/Pasting.h"
#include "core/sketch/StatedLaunch.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>

namespace warplens::ui {
namespace {

/// A verdict for the default block would mislead, where the post says which it uses.
std::string withStatedLaunch(std::string text)
{
    const Expected<Settings> settings = readSettings({.text = text});
    const StatedLaunch stated = launchStatedIn(text);
    if (settings && stated.block && !settings->block)
        text = applyEdits(text, {editSetting(text, "block", shapeSetting(*stated.block))});
    if (settings && stated.grid && !settings->grid)
        text = applyEdits(text, {editSetting(text, "grid", shapeSetting(*stated.grid))});
    return text;
}

void paste(MainWindow& window, QString pasted)
{
    Session& session = window.session();
    Document& document = session.document();
    Editor& editor = window.editor();
    const std::string text = pasted.replace("\r\n", "\n").replace('\r', '\n').toStdString();
    if (!pasted.trimmed().contains('\n') || modeOf(document.source(), session.settings()) != Mode::Written) {
        editor.insertPlainText(pasted);
        return;
    }

    const std::string sketch = postAsSketch(text);
    const bool standsAlone = sketch != text || pasted.contains("__global__");
    const bool isUntouchedExample =
        document.path().isEmpty() && !document.isModified() && !editor.document()->isUndoAvailable();
    if (standsAlone && isUntouchedExample)
        document.reset({}, "Untitled");
    const QTextCursor cursor = editor.textCursor();
    if (cursor.selectionEnd() - cursor.selectionStart() + 1 < editor.document()->characterCount()) {
        editor.insertPlainText(qt(sketch));
        return;
    }
    session.selection().reset();
    editor.insertPlainText(qt(withStatedLaunch(sketch)));
}

} // namespace

void addPasting(MainWindow& window)
{
    window.editor().setPasteHandler([&window](const QString& text) { paste(window, text); });
    window.addUnderVerdict(new MentionNotices(window.session()));
    window.menu(MainWindow::Menu::File)
        .addAction("New from the &Clipboard", QKeySequence("Ctrl+Shift+V"), &window, [&window] {
            if (window.files().openText({}, "Untitled"))
                paste(window, QApplication::clipboard()->text());
        });
}

} // namespace warplens::ui
