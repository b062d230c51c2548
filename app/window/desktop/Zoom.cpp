#include "app/window/desktop/Zoom.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenu>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QWindow>

// Qt's public way to scale, QT_SCALE_FACTOR, is read only at the start. No other file uses its private headers.
#include <private/qhighdpiscaling_p.h>
#include <qpa/qplatformwindow.h>
#include <qpa/qwindowsysteminterface.h>

namespace warplens::ui {
namespace {

constexpr const char* kZoomKey = "appearance/zoom";
constexpr const char* kOwnFactor = "factorBeforeZoom";
constexpr std::array kSteps{75, 90, 100, 110, 125, 150, 175, 200, 250, 300};
constexpr int kMessageMilliseconds = 2500;

/// The window keeps its pixels, and learns how many units they now make.
void refit(QWidget& top)
{
    QWindow* window = top.windowHandle();
    if (window == nullptr || window->handle() == nullptr)
        return;
    QWindowSystemInterface::handleGeometryChange<QWindowSystemInterface::SynchronousDelivery>(
        window, window->handle()->geometry());
    window->handle()->propagateSizeHints();
    if (const QSize size = top.size().expandedTo(top.minimumSize()); size != top.size())
        top.resize(size);
    top.update();
}

} // namespace

Zoom::Zoom()
{
    if (const int saved = QSettings().value(kZoomKey).toInt(); std::ranges::contains(kSteps, saved))
        m_percent = saved;
    for (QScreen* screen : QApplication::screens())
        scale(screen);
    connect(qApp, &QGuiApplication::screenAdded, this, &Zoom::scale);
}

void Zoom::addTo(QMenu& viewMenu, QMainWindow& window)
{
    QAction* in = viewMenu.addAction("Zoom &In", this, [this, &window] { step(1, window); });
    in->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    QAction* out = viewMenu.addAction("Zoom &Out", QKeySequence("Ctrl+-"), this, [this, &window] { step(-1, window); });
    QAction* reset =
        viewMenu.addAction("&Actual Size", QKeySequence("Ctrl+0"), this, [this, &window] { change(100, window); });
    for (QAction* action : {in, out, reset})
        action->setShortcutContext(Qt::ApplicationShortcut);
}

void Zoom::step(int direction, QMainWindow& window)
{
    const std::ptrdiff_t place = std::ranges::find(kSteps, m_percent) - kSteps.begin() + direction;
    const int percent = kSteps[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(kSteps) - 1)];
    const QSize needed = window.minimumSizeHint() * (1.0 * percent / m_percent);
    if (direction > 0 && needed.boundedTo(window.screen()->availableSize()) != needed)
        window.statusBar()->showMessage(QString("Zoom %1%; more would not fit this screen").arg(m_percent),
                                        kMessageMilliseconds);
    else
        change(percent, window);
}

void Zoom::change(int percent, QMainWindow& window)
{
    m_percent = percent;
    QSettings().setValue(kZoomKey, percent);
    for (QScreen* screen : QApplication::screens())
        scale(screen);
    for (QWidget* top : QApplication::topLevelWidgets())
        refit(*top);
    window.statusBar()->showMessage(QString("Zoom %1%").arg(percent), kMessageMilliseconds);
}

void Zoom::scale(QScreen* screen) const
{
    if (!screen->property(kOwnFactor).isValid()) {
        if (m_percent == 100)
            return;
        // Without a screen, Qt gives the factor that all screens share.
        screen->setProperty(kOwnFactor, QHighDpiScaling::factor(screen) / QHighDpiScaling::factor<QScreen>(nullptr));
    }
    QHighDpiScaling::setScreenFactor(screen, screen->property(kOwnFactor).toDouble() * m_percent / 100);
}

} // namespace warplens::ui
