#pragma once

namespace warplens::ui {

class MainWindow;

/// Installs each feature that lives in a folder of its own, through the window's public places.
void addFeatures(MainWindow& window);

} // namespace warplens::ui
