#include "app/window/desktop/SystemScheme.h"

#include <QApplication>
#include <QSettings>
#include <QStyleHints>
#include <QTimer>

#ifdef QT_DBUS_LIB
#include <QDBusConnection>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QPalette>
#endif

namespace warplens::ui {
namespace {

/// The portal answers after the first picture, which would flash in the wrong theme without its last answer.
constexpr const char* kLastAnswerKey = "appearance/systemWasDark";

bool desktopLooksDark()
{
    const QPalette palette = QApplication::palette();
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness() ||
           qEnvironmentVariable("GTK_THEME").contains("dark", Qt::CaseInsensitive);
}

} // namespace

SystemScheme::SystemScheme(QObject* parent)
    : QObject(parent),
      m_looksDark(desktopLooksDark()),
      m_isDark(QSettings().value(kLastAnswerKey, m_looksDark).toBool())
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const QStyleHints* hints = QApplication::styleHints(); hints->colorScheme() != Qt::ColorScheme::Unknown) {
        m_isDark = hints->colorScheme() == Qt::ColorScheme::Dark;
        connect(hints, &QStyleHints::colorSchemeChanged, this,
                [this](Qt::ColorScheme scheme) { setDark(scheme == Qt::ColorScheme::Dark); });
        return;
    }
#endif
    QTimer::singleShot(0, this, &SystemScheme::askPortal);
}

void SystemScheme::setDark(bool isDark)
{
    QSettings settings;
    isDark == m_looksDark ? settings.remove(kLastAnswerKey) : settings.setValue(kLastAnswerKey, isDark);
    if (std::exchange(m_isDark, isDark) != isDark)
        emit changed();
}

#ifdef QT_DBUS_LIB

namespace {

constexpr const char* kService = "org.freedesktop.portal.Desktop";
constexpr const char* kPath = "/org/freedesktop/portal/desktop";
constexpr const char* kInterface = "org.freedesktop.portal.Settings";
constexpr const char* kGroup = "org.freedesktop.appearance";
constexpr const char* kKey = "color-scheme";

enum Preference { NoPreference, PrefersDark, PrefersLight };

} // namespace

void SystemScheme::askPortal()
{
    qRegisterMetaType<QDBusVariant>(); // Qt 6.4 does not, and then fails to find the slot.
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.connect(kService, kPath, kInterface, "SettingChanged", this,
                SLOT(noticePortalSetting(QString, QString, QDBusVariant)));
    QDBusMessage question = QDBusMessage::createMethodCall(kService, kPath, kInterface, "Read");
    question << kGroup << kKey;
    auto* call = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
    if (!bus.isConnected())
        setDark(m_looksDark);
    connect(call, &QDBusPendingCallWatcher::finished, this, [this, call] {
        const QDBusPendingReply<QDBusVariant> reply = *call;
        noticePortalSetting(kGroup, kKey, reply.isValid() ? reply.value() : QDBusVariant());
    });
}

void SystemScheme::noticePortalSetting(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group != kGroup || key != kKey)
        return;
    // Read wraps the number in two variants, and the signal in one.
    const QVariant inner = value.variant();
    const unsigned preference =
        (inner.canConvert<QDBusVariant>() ? inner.value<QDBusVariant>().variant() : inner).toUInt();
    // GNOME's light setting is "no preference", so a change to that must not fall back on how things looked at the
    // start.
    m_looksDark = m_looksDark && !(m_portalWasDark && preference != PrefersDark);
    m_portalWasDark = preference == PrefersDark;
    setDark(preference == PrefersDark || (preference != PrefersLight && m_looksDark));
}

#else

void SystemScheme::askPortal()
{
    setDark(m_looksDark);
}

#endif

} // namespace warplens::ui
