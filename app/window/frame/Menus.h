#pragma once

namespace warplens::ui {

class MainWindow;

/// Fills the menus with the window's own commands. A feature adds its entries itself, through `MainWindow::menu`.
void fillMenus(MainWindow& window);

} // namespace warplens::ui
