#pragma once

#include "app/window/model/FirstLook.h"
#include "app/window/model/Job.h"

namespace warplens::ui {

/// Takes the first looks at the texts that a slider may make next, between one of its moves and the next.
class Anticipation {
public:
    /// The likeliest value comes first. It holds until the edit after the next.
    void expect(std::string parameter, std::vector<std::int64_t> values);
    /// Looks at what is expected, as variants of this kernel's text, and lets go of other texts.
    void start(const std::shared_ptr<const Kernel>& current, const Look& look, const Loader& loader);
    /// For each edit; it stops the work. It gives null unless this look at this text is ready.
    std::shared_ptr<const Result> take(const Source& source, const Look& look);

private:
    std::string m_parameter;
    std::vector<std::int64_t> m_values;
    bool m_isEditExpected = false;
    Look m_look;
    std::vector<std::shared_ptr<const Result>> m_results; ///< All of `m_look`.
    Job m_job;
};

} // namespace warplens::ui
