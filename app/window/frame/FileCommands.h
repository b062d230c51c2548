#pragma once

#include "app/window/model/Document.h"
#include "app/window/model/Examples.h"

class QMenu;

namespace warplens::ui {

/// New, open and save, with their dialogs. None of them loses unsaved work without asking.
class FileCommands : public QObject {
public:
    FileCommands(Document& document, QWidget* window);

    void startNew();
    void chooseAndOpen();
    /// Each returns whether it was done.
    bool open(const QString& path);
    bool openText(const QString& text, const QString& title);
    bool save();
    bool saveAs();
    /// Offers to save changes, and returns whether the text may go.
    bool confirmDiscard();

    /// Files with this ending, in lower case, go to `opener` and leave the document alone.
    void addOpener(const QString& suffix, std::function<bool(const QString& path)> opener);
    /// Where a file dialog starts.
    QString startFolder() const;
    /// Shows a sentence on what could not be done.
    void complain(const QString& sentence);

    QMenu* makeRecentMenu();
    QMenu* makeExamplesMenu();

private:
    bool saveTo(const QString& path);
    bool report(const std::expected<void, QString>& outcome);
    bool confirmOverwrite();

    Document& m_document;
    QWidget* m_window;
    QHash<QString, std::function<bool(const QString&)>> m_openers;
};

} // namespace warplens::ui
