#pragma once

namespace warplens::ui {

class MainWindow;
class Measuring;

/// Adds the Measure button, its menu entries, the timings' panel and the export of the matching program.
Measuring& addMeasuring(MainWindow& window);

} // namespace warplens::ui
