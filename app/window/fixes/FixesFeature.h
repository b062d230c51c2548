#pragma once

namespace warplens::ui {

class MainWindow;
class Measuring;

/// Adds the Fixes, Sweep and Baseline panels, the layout explorer and the view of writers, with their menu entries.
void addFixes(MainWindow& window, Measuring& measuring);

} // namespace warplens::ui
