#pragma once

namespace warplens::ui {

/// Gives the application its icon. Call it once there is an application.
void setIcon();

/// Where the program carries fonts beside it, as the archive does, makes them known. Call it before any text is drawn.
void addBundledFonts();

} // namespace warplens::ui
