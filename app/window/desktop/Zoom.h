#pragma once

#include <QObject>

class QMainWindow;
class QMenu;
class QScreen;

namespace warplens::ui {

/// Scales every window of the program, on top of its screen's own factor. Make it before the first window.
class Zoom : public QObject {
public:
    Zoom();

    void addTo(QMenu& viewMenu, QMainWindow& window);

private:
    void step(int direction, QMainWindow& window);
    void change(int percent, QMainWindow& window);
    void scale(QScreen* screen) const;

    int m_percent = 100;
};

} // namespace warplens::ui
