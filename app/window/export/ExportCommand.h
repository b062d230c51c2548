#pragma once

#include "app/window/export/ExportOptions.h"

namespace warplens::ui {

/// The loader that a window needs for `exportFrom`: it applies the options' settings.
Loader loaderFor(const ExportOptions& options, Loader loader);

/// Waits for the window's text to be analysed, selects what the options ask for and writes the file. A diagnostic's
/// span is in the document's text.
Expected<void> exportFrom(MainWindow& window, const ExportOptions& options);

} // namespace warplens::ui
