#pragma once

#include <QDialog>

class QLineEdit;
class QListWidget;
class QTextBrowser;
class QUrl;

namespace warplens::ui {

class MainWindow;

/// The manual, with a search over all its pages.
class HelpWindow : public QDialog {
    Q_OBJECT

public:
    explicit HelpWindow(QWidget* parent);

    /// Follows a link such as "hardware.md#terms".
    void goTo(const QUrl& link);
    /// Lists the pages that have the words, and marks them.
    void search(const QString& words);

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showPage();
    void filterPages();
    void markMatches();
    void goToNextMatch();

    QLineEdit* m_search;
    QListWidget* m_pages;
    QTextBrowser* m_page;
};

void addHelp(MainWindow& window);

} // namespace warplens::ui
