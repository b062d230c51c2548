#pragma once

#include "app/window/desktop/SystemScheme.h"

class QMenu;

namespace warplens::ui {

/// Applies the theme that the user chose, or else the desktop's, and keeps it applied.
class ThemeChoice : public QObject {
public:
    ThemeChoice();

    void addTo(QMenu& viewMenu);

private:
    void apply();

    SystemScheme m_system;
    QString m_choice;
};

} // namespace warplens::ui
