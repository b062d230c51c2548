#pragma once

#include "core/lessons/Lesson.h"
#include "core/lessons/Outputs.h"

namespace warplens::lessons {

/// "no conflicts", "no waste", "no extra memory", or a comparison such as "ways of load tile <= 2".
/// Words for the student may follow a colon.
Aim readAim(const Phrase& phrase);

/// A text with the analysis of its whole launch.
struct Attempt {
    Kernel kernel;
    Analysis analysis;
};

/// Lessons are always analysed as written.
Expected<Attempt> analyzeAttempt(std::string code, const std::stop_token& stop = {});

/// How far an attempt has come.
struct Progress {
    std::vector<bool> aims; ///< For each of the goal's, whether it holds.
    /// Why the attempt does not count, as a sentence; empty if it does.
    std::string objection;

    bool isMet() const { return objection.empty() && !std::ranges::contains(aims, false); }
};

/// Judges attempts at one step's goal. An attempt counts only if it still does the job of the step's code. Threads can
/// share it.
class Judge {
public:
    /// It fails if the step's code has an error, or if edits are allowed and its job cannot be told.
    static Expected<Judge> forStep(const Step& step, const std::stop_token& stop = {});

    /// It fails only if it is cancelled.
    Expected<Progress> assess(const Kernel& kernel, const Analysis& analysis, const std::stop_token& stop = {}) const;

private:
    Judge(const Step& step, Attempt start, Outputs outputs);

    bool holds(const Aim& aim, const Subject& subject) const;
    std::string objectionTo(const Subject& subject) const;
    std::string objectionToSliders(const Kernel& kernel) const;
    std::string objectionToEdits(const Subject& subject) const;

    Goal m_goal;
    AccessName m_shown;
    Attempt m_start;
    Outputs m_outputs;
};

} // namespace warplens::lessons
