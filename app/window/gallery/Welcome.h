#pragma once

namespace warplens::ui {

class MainWindow;

/// Invites a click, until the user has once taken an offer. It reads no lesson and analyses nothing.
void welcomeNewUser(MainWindow& window);

} // namespace warplens::ui
