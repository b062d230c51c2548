#pragma once

#include "app/window/model/Job.h"
#include "core/load/Kernel.h"

namespace warplens::ui {

/// Loads the texts that a slider may make next, between one of its moves and the next.
class Anticipation {
public:
    /// The likeliest value comes first.
    void expect(std::string parameter, std::vector<std::int64_t> values);
    /// Loads what was last expected, as variants of this kernel's text, and lets go of other texts.
    void start(const std::shared_ptr<const Kernel>& current, const Loader& loader);
    /// Stops the loading. It gives null if this text was not among those loaded.
    std::shared_ptr<const Kernel> take(const Source& source);

private:
    std::string m_parameter;
    std::vector<std::int64_t> m_values;
    std::vector<std::shared_ptr<const Kernel>> m_kernels;
    Job m_job;
};

} // namespace warplens::ui
