#include "app/window/desktop/ThemeChoice.h"

#include "app/window/theme/Theme.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>

namespace warplens::ui {
namespace {

constexpr const char* kThemeKey = "appearance/theme";

} // namespace

ThemeChoice::ThemeChoice() : m_choice(QSettings().value(kThemeKey).toString().toLower())
{
    if (m_choice != "light" && m_choice != "dark")
        m_choice = "system";
    connect(&m_system, &SystemScheme::changed, this, &ThemeChoice::apply);
    apply();
}

void ThemeChoice::addTo(QMenu& viewMenu)
{
    viewMenu.addSeparator();
    QMenu* menu = viewMenu.addMenu("&Theme");
    auto* group = new QActionGroup(menu);
    for (const auto& [text, name] :
         {std::pair("Follow the &System", "system"), {"&Light", "light"}, {"&Dark", "dark"}}) {
        QAction* action = menu->addAction(text, this, [this, choice = name] {
            m_choice = choice;
            QSettings().setValue(kThemeKey, m_choice);
            apply();
        });
        action->setCheckable(true);
        action->setChecked(m_choice == name);
        group->addAction(action);
    }
}

void ThemeChoice::apply()
{
    const bool isDark = m_choice == "system" ? m_system.isDark() : m_choice == "dark";
    applyTheme(isDark ? Theme::dark() : Theme::light());
}

} // namespace warplens::ui
