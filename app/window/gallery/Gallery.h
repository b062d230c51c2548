#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QListView;

namespace warplens::ui {

class GalleryModel;
class MainWindow;

/// The examples and the lessons as cards, with a search. A click opens one.
class Gallery : public QDialog {
    Q_OBJECT

public:
    enum class Shelf { Examples, Lessons };

    Gallery(MainWindow& window, Shelf shelf);

    const GalleryModel& model() const { return *m_model; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeCards();
    void showShelf(Shelf shelf);
    void showMatches();
    void openExhibit(const QModelIndex& index);
    void chooseLessonFile();

    MainWindow& m_window;
    GalleryModel* m_model;
    QPushButton* m_examples;
    QPushButton* m_lessons;
    QLineEdit* m_search;
    QListView* m_cards;
    QLabel* m_count;
};

void showGallery(MainWindow& window, Gallery::Shelf shelf);
void addGallery(MainWindow& window);

} // namespace warplens::ui
