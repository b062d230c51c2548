#pragma once

#include "core/load/Kernel.h"

namespace warplens {

/// What the compiled front end makes of a text.
struct Compiled {
    Program program;
    std::string ptx;
    std::optional<Dim3> requiredBlock; ///< From `.reqntid`. The program is lowered for it if no block is set.
    std::vector<std::string> notes;
    std::optional<int> registers; ///< For each thread, once ptxas has been asked.
};

/// Compiles and lowers a `.cu` or `.ptx` text. `gpu` provides it, since `core` knows nothing of NVRTC.
using CompiledFrontEnd = std::function<Expected<Compiled>(const Source&, const Settings&, const Target&)>;

/// Refuses a text that is too long or is not UTF-8.
void checkText(std::string_view text, std::int64_t maxBytes);

/// The override, else the setting, else what the file's ending says.
Mode modeOf(const Source& source, const Settings& settings);

/// Reads the settings, checks the launch against the GPU and lowers the text.
Expected<Kernel> loadKernel(const Source& source, const CompiledFrontEnd& compile = {});

/// As `loadKernel` in half the time, for a text that a slider has made of a sketch's. It gives null for any other text,
/// and for one with an error. For `excerpt`, see `ParsedSketch::lower`.
std::shared_ptr<const Kernel> loadVariant(const Kernel& earlier, const Source& source,
                                          std::optional<LineRange> excerpt = {});

} // namespace warplens
