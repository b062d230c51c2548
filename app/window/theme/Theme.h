#pragma once

#include <QColor>
#include <QFont>

namespace warplens::ui {

/// Every colour of the window. The palette is made from it, so widgets follow a change on QEvent::PaletteChange.
struct Theme {
    bool isDark = false;
    QColor page;
    QColor bar; ///< Behind the tool bar and the status bar.
    QColor control;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor emptyCell;
    QColor shadedCell;
    QColor error;
    QColor warning;
    QColor keyword;
    QColor number;
    QColor builtIn;

    static Theme light();
    static Theme dark();

    /// `colour` at that strength over the page.
    QColor faded(const QColor& colour, double strength) const;
};

const Theme& theme();
/// Also sets the application's style, palette and font.
void applyTheme(const Theme& newTheme);

/// The one scale of cost, from 1 to 32. It darkens steadily, so it can be read without telling hues apart.
QColor costColour(double severity);
/// Dark or light, whichever can be read on `fill`.
QColor inkOn(const QColor& fill);
QColor mixed(const QColor& from, const QColor& to, double share);

constexpr int kTextPixels = 13;
constexpr int kSmallPixels = 12;

QFont textFont(int pixels = kTextPixels, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels = kSmallPixels);

} // namespace warplens::ui
