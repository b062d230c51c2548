#include "app/window/theme/Theme.h"

#include "app/window/theme/FlatStyle.h"

#include <QApplication>
#include <QToolTip>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace warplens::ui {
namespace {

/// Shaping takes a third of a frame, and its ligatures would disguise operators such as <= and ->. Scripts that need it
/// are shaped all the same.
constexpr auto kPlainLetters = QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping);

Theme& currentTheme()
{
    static Theme current = Theme::light();
    return current;
}

QPalette paletteOf(const Theme& colours)
{
    QPalette palette(colours.control, colours.page);
    const std::initializer_list<std::pair<QPalette::ColorRole, QColor>> roles{
        {QPalette::Base, colours.page},        {QPalette::AlternateBase, colours.bar},
        {QPalette::WindowText, colours.text},  {QPalette::Text, colours.text},
        {QPalette::ButtonText, colours.text},  {QPalette::PlaceholderText, colours.muted},
        {QPalette::Highlight, colours.accent}, {QPalette::HighlightedText, colours.onAccent},
        {QPalette::Link, colours.accent},      {QPalette::Mid, colours.border},
        {QPalette::ToolTipBase, colours.text}, {QPalette::ToolTipText, colours.page},
        {QPalette::BrightText, colours.error}};
    for (const auto& [role, colour] : roles)
        palette.setColor(role, colour);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::Link})
        palette.setColor(QPalette::Disabled, role, colours.faded(colours.muted, 0.6));
    return palette;
}

} // namespace

Theme Theme::light()
{
    return {.page = 0xffffff,
            .bar = 0xf6f7f9,
            .control = 0xffffff,
            .border = 0xdde1e7,
            .text = 0x1c2430,
            .muted = 0x626c7c,
            .accent = 0x2563eb,
            .onAccent = 0xffffff,
            .selection = 0xe3ecfd,
            .emptyCell = 0xf4f5f8,
            .shadedCell = 0xe7ebf2,
            .error = 0xc62839,
            .warning = 0x9a6200,
            .keyword = 0x6d3fc0,
            .number = 0x0b7285,
            .builtIn = 0x1d56c9};
}

Theme Theme::dark()
{
    return {.isDark = true,
            .page = 0x171b22,
            .bar = 0x1e232c,
            .control = 0x262c37,
            .border = 0x363e4c,
            .text = 0xe4e8ef,
            .muted = 0x98a2b3,
            .accent = 0x6ea0ff,
            .onAccent = 0x0f1420,
            .selection = 0x223352,
            .emptyCell = 0x20252e,
            .shadedCell = 0x2b323e,
            .error = 0xff7b86,
            .warning = 0xf0b955,
            .keyword = 0xc3a1ff,
            .number = 0x6fd3e0,
            .builtIn = 0x8db4ff};
}

QColor Theme::faded(const QColor& colour, double strength) const
{
    return mixed(page, colour, strength);
}

const Theme& theme()
{
    return currentTheme();
}

void applyTheme(const Theme& newTheme)
{
    currentTheme() = newTheme;
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
        QApplication::setFont(textFont());
    }
    QApplication::setPalette(paletteOf(newTheme));
    QToolTip::setPalette(QApplication::palette());
}

QColor costColour(double severity)
{
    constexpr std::array<QRgb, 6> kStops{0xbfe5dc, 0xfde3a0, 0xfbb36b, 0xee7b54, 0xcc4459, 0x8a1f5c};
    if (severity <= 1)
        return kStops.front();
    // Any waste at all must look different from none.
    const double place = std::clamp(std::log2(severity), 0.9, 5.0);
    const int below = std::min(static_cast<int>(place), 4);
    return mixed(kStops[below], kStops[below + 1], place - below);
}

QColor inkOn(const QColor& fill)
{
    return qGray(fill.rgb()) > 135 ? QColor(0x1c2430) : QColor(0xf4f6fa);
}

QColor mixed(const QColor& from, const QColor& to, double share)
{
    const auto between = [share](int a, int b) { return qRound(a + (b - a) * share); };
    return {between(from.red(), to.red()), between(from.green(), to.green()), between(from.blue(), to.blue())};
}

QFont textFont(int pixels, QFont::Weight weight)
{
    // A copy knows its font engine, which a new font has to look up.
    thread_local std::map<std::pair<int, QFont::Weight>, QFont> fonts;
    const auto [entry, isNew] = fonts.try_emplace({pixels, weight});
    QFont& font = entry->second;
    if (isNew) {
        font = QFont({"Inter", "Segoe UI", "Helvetica Neue", "DejaVu Sans"}, -1, weight);
        font.setStyleHint(QFont::SansSerif, kPlainLetters);
        font.setHintingPreference(QFont::PreferVerticalHinting);
        font.setPixelSize(pixels);
    }
    return font;
}

QFont codeFont(int pixels)
{
    QFont font({"JetBrains Mono NL", "JetBrains Mono", "Consolas", "Menlo", "DejaVu Sans Mono"});
    font.setStyleHint(QFont::Monospace, kPlainLetters);
    font.setPixelSize(pixels);
    return font;
}

} // namespace warplens::ui
