#pragma once

namespace warplens::ui {

class MainWindow;

/// Makes the editor take whole forum posts, and offers the GPU and the launch that a text mentions.
void addPasting(MainWindow& window);

} // namespace warplens::ui
