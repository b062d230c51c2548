#include "app/window/desktop/Assets.h"
#include "app/window/desktop/ThemeChoice.h"
#include "app/window/desktop/Zoom.h"
#include "app/window/theme/Theme.h"
#include "tests/support/Files.h"
#include "tests/window/WindowDriver.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QProcess>
#include <QTemporaryDir>

using namespace warplens;
using test::WindowDriver;

namespace {

constexpr const char* kPortalPath = "/org/freedesktop/portal/desktop";
constexpr const char* kSettings = "org.freedesktop.portal.Settings";

} // namespace

/// The desktop portal's settings, on a bus of the test's own.
class Portal : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

public:
    bool start(const QString& address)
    {
        m_bus = QDBusConnection::connectToBus(address, "portal");
        return m_bus.registerObject(kPortalPath, this, QDBusConnection::ExportAllSlots) &&
               m_bus.registerService("org.freedesktop.portal.Desktop");
    }

    void prefer(unsigned scheme)
    {
        m_scheme = scheme;
        m_bus.send(QDBusMessage::createSignal(kPortalPath, kSettings, "SettingChanged")
                   << "org.freedesktop.appearance" << "color-scheme" << QVariant::fromValue(QDBusVariant(scheme)));
    }

public slots:
    // NOLINTNEXTLINE(readability-identifier-naming): the portal's name.
    QDBusVariant Read(const QString&, const QString&) const
    {
        return QDBusVariant(QVariant::fromValue(QDBusVariant(m_scheme)));
    }

private:
    QDBusConnection m_bus{QString()};
    unsigned m_scheme = 1;
};

class DesktopTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheDesktopUntilAThemeIsChosen()
    {
        const QTemporaryDir folder;
        const QString address = "unix:path=" + folder.filePath("bus");
        test::writeTo(folder.filePath("bus.conf"),
                      "<busconfig><listen>" + address.toUtf8() +
                          R"(</listen><policy context="default"><allow own="*"/><allow send_destination="*"/>)"
                          R"(<allow receive_sender="*"/></policy></busconfig>)");
        QProcess daemon;
        daemon.start("dbus-daemon", {"--config-file", folder.filePath("bus.conf"), "--print-address"});
        if (!daemon.waitForReadyRead())
            QSKIP("dbus-daemon is not installed");
        qputenv("DBUS_SESSION_BUS_ADDRESS", address.toUtf8());
        Portal portal;
        QVERIFY(portal.start(address));

        WindowDriver driver;
        ui::ThemeChoice choice;
        choice.addTo(driver.window().menu(ui::MainWindow::Menu::View));
        QTRY_VERIFY(ui::theme().isDark);
        QTRY_COMPARE(driver.window().palette().color(QPalette::Window), ui::Theme::dark().page);
        portal.prefer(0);
        QTRY_VERIFY(!ui::theme().isDark);

        driver.choose("Light");
        portal.prefer(1);
        QTRY_VERIFY(ui::SystemScheme().isDark());
        QVERIFY(!ui::theme().isDark);
        driver.choose("Follow the System");
        QVERIFY(ui::theme().isDark);

        driver.choose("Light");
        const ui::ThemeChoice nextStart;
        QVERIFY(!ui::theme().isDark);
        daemon.terminate();
        daemon.waitForFinished();
    }

    void zoomsInTheSamePixels()
    {
        WindowDriver driver({}, {}, {1200, 720});
        ui::Zoom zoom;
        zoom.addTo(driver.window().menu(ui::MainWindow::Menu::View), driver.window());
        driver.choose("Zoom Out");
        driver.choose("Zoom Out");
        QCOMPARE(driver.window().devicePixelRatio(), 0.75);
        QCOMPARE(driver.window().size(), QSize(1600, 960));
        driver.choose("Actual Size");
        QCOMPARE(driver.window().size(), QSize(1200, 720));
    }

    void hasAnIcon()
    {
        ui::setIcon();
        QCOMPARE(QApplication::windowIcon().pixmap(64).toImage().pixelColor(26, 39), ui::costColour(8));
    }
};

QTEST_MAIN(DesktopTest)
#include "DesktopTest.moc"
