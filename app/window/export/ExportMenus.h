#pragma once

namespace warplens::ui {

class MainWindow;

/// Adds the export entries to the File menu, and to each view as its context menu.
void addExport(MainWindow& window);

} // namespace warplens::ui
