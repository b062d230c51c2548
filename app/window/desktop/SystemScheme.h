#pragma once

#include <QObject>

#ifdef QT_DBUS_LIB
#include <QDBusVariant>
#endif

namespace warplens::ui {

/// Whether the desktop prefers dark. Make it before the application's palette is replaced.
///
/// Qt tells from version 6.5 on. Before that, the XDG desktop portal is asked, and failing that the desktop's own
/// palette and GTK theme decide.
class SystemScheme : public QObject {
    Q_OBJECT

public:
    explicit SystemScheme(QObject* parent = nullptr);

    bool isDark() const { return m_isDark; }

signals:
    void changed();

#ifdef QT_DBUS_LIB
private slots:
    void noticePortalSetting(const QString& group, const QString& key, const QDBusVariant& value);
#endif

private:
    void askPortal();
    void setDark(bool isDark);

    bool m_looksDark;
    bool m_isDark;
    bool m_portalWasDark = false;
};

} // namespace warplens::ui
