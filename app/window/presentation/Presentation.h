#pragma once

#include "app/window/model/Session.h"

#include <QGraphicsView>

class QHBoxLayout;
class QLabel;
class QStackedWidget;

namespace warplens::ui {

class MainWindow;
class Slide;
class Stepper;

/// A session on the full screen, driven by keys. It lays out a small page and magnifies it, so that everything grows
/// with the screen and stays sharp. It deletes itself when it is closed.
class Presentation : public QGraphicsView {
    Q_OBJECT

public:
    /// `parent` must be deleted before the session.
    Presentation(Session& session, QWidget* parent);

    /// Puts a lesson's text beside the slide. A clicker's buttons then call `turnPage`.
    void addScript(QWidget* text, QWidget* cover, std::function<void(bool isForward)> turnPage);
    /// Shows the script's cover in place of the slide.
    void setCovered(bool isCovered);
    void start();
    QWidget& page() { return *m_page; }

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;

private:
    void steerSlide(int key, bool isShifted);
    void advance(bool isForward);
    void showNeighbourAccess(int offset);

    Session& m_session;
    QWidget* m_page;
    QHBoxLayout* m_columns;
    QStackedWidget* m_stack;
    Slide* m_slide;
    Stepper* m_stepper;
    QLabel* m_keys;
    std::function<void(bool)> m_turnPage;
    bool m_isBlank = false;
};

void addPresenting(MainWindow& window);

} // namespace warplens::ui
