#pragma once

#include "app/window/model/Document.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace warplens::ui {

class MainWindow;
class NoticeList;

/// Follows the document's file on disk. It reloads only a text without unsaved edits, and always as an undo step.
class Reloader : public QObject {
public:
    explicit Reloader(MainWindow& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void watch();
    void check();
    void offerBoth(const TextFile& file);

    Document& m_document;
    NoticeList* m_notices;
    QFileSystemWatcher m_watcher;
    QTimer m_delay;
};

} // namespace warplens::ui
