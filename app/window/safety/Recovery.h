#pragma once

#include "app/window/safety/Draft.h"

#include <QThreadPool>
#include <QTimer>

namespace warplens::ui {

class Document;
class MainWindow;
class NoticeList;

/// Keeps a draft of the unsaved text on disk, and offers the drafts that ended programs have left. A draft goes only
/// when its text has been saved, or when the user gives it up.
class Recovery : public QObject {
public:
    Recovery(MainWindow& window, const QString& folder);
    ~Recovery() override;

    static QString usualFolder();

private:
    struct Found {
        std::unique_ptr<DraftFile> file;
        Draft draft;
    };

    void findAbandoned();
    void showNotices();
    void restore(std::size_t index);
    void discard(std::size_t index);
    void keepDraft();
    Draft draft() const;

    MainWindow& m_window;
    Document& m_document;
    QString m_folder;
    NoticeList* m_notices;
    std::vector<Found> m_found;
    QString m_failure;
    DraftFile m_own;
    QTimer m_delay;
    QThreadPool m_writer; ///< One thread, so that a removal cannot overtake a write.
};

} // namespace warplens::ui
