#pragma once

namespace warplens::ui {

class MainWindow;

/// The choice of mode and kernel, the argument form, the PTX of the selected access, and the compiler's registers.
void addCompiledMode(MainWindow& window);

/// Ends the process at once if NVRTC is at work, since it cannot be stopped. For when the windows are gone.
void leaveCompilerBehind();

} // namespace warplens::ui
