#include "core/lessons/Check.h"

#include "core/lessons/Goal.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace warplens::lessons {
namespace {

/// Analyses each text once, since a lesson's figures and steps come back to the same few.
class Attempts {
public:
    struct Entry {
        Expected<Attempt> attempt;
        WorstRequests worstRequests;
    };

    explicit Attempts(const std::stop_token& stop) : m_stop(stop) {}

    /// Valid until the next call.
    Entry& of(const std::string& code)
    {
        if (const auto known = m_entries.find(code); known != m_entries.end())
            return known->second;
        if (m_entries.size() == kMostKept)
            m_entries.clear();
        return m_entries.emplace(code, Entry{analyzeAttempt(code, m_stop)}).first->second;
    }

private:
    static constexpr std::size_t kMostKept = 64;

    const std::stop_token& m_stop;
    std::map<std::string, Entry> m_entries;
};

class StepChecker {
public:
    StepChecker(const Step& step, Attempts& attempts, const RecordedTimes& recorded, const std::stop_token& stop)
        : m_step(step), m_attempts(attempts), m_recorded(recorded), m_stop(stop)
    {
    }

    void checkCode() const
    {
        const Expected<Attempt>& start = m_attempts.of(m_step.code).attempt;
        if (!start) {
            const int line = std::clamp(start.error().span.line, 1, static_cast<int>(m_step.codeLines.size()));
            refuse(m_step.codeLines[line - 1], start.error().message);
        }
        if (findAccess(start->kernel.program, start->analysis, m_step.shown) == kNone)
            refuse(m_step.span, m_step.shown.array.empty()
                                    ? "this step's code has no access to show"
                                    : fmt::format("@show: the code has no such access to `{}`", m_step.shown.array));
    }

    void checkClaim(const Claim& claim) const
    {
        const Span& span = claim.figure.span;
        const std::string& code = claim.isOfSolution ? m_step.goal->solution : m_step.code;
        const double value = at(span, valueOf(claim.figure, subjectOf(withSliders(code, claim.sliders, span), span)));
        if (std::abs(value - claim.number) > 0.5 * std::pow(10, -claim.decimals))
            refuse(span, fmt::format("the text says {:.{}f} for `{}`, but it is {:.4g}", claim.number,
                                     std::min(claim.decimals, 6), claim.figure.name, value));
    }

    void checkGoal() const
    {
        const Goal& goal = *m_step.goal;
        const Judge judge = at(goal.span, Judge::forStep(m_step, m_stop));
        const Subject start = subjectOf(m_step.code, goal.span);
        if (orRefuse(judge.assess(start.kernel, start.analysis, m_stop)).isMet())
            refuse(goal.span, "this goal is met before the student does anything");

        const Subject solved = subjectOf(goal.solution, goal.span, "the solution has an error: ");
        const Progress progress = orRefuse(judge.assess(solved.kernel, solved.analysis, m_stop));
        if (!progress.objection.empty())
            refuse(goal.span, "the solution does not count. " + progress.objection);
        for (std::size_t index = 0; index < goal.aims.size(); ++index) {
            const Aim& aim = goal.aims[index];
            if (!aim.figure.name.empty())
                at(goal.span, valueOf(aim.figure, solved));
            if (!progress.aims[index])
                refuse(goal.span, fmt::format("the solution does not reach `{}`", aim.text));
        }
    }

private:
    /// Refuses at a line of the lesson, in place of one of the code.
    template <typename T>
    static T at(const Span& span, Expected<T> result)
    {
        if (!result)
            refuse(span, result.error().message);
        return std::move(*result);
    }

    /// Valid until the next call. An error in the code is refused at `span`, after `prefix`.
    Subject subjectOf(const std::string& code, const Span& span, const std::string& prefix = {}) const
    {
        auto& [attempt, worstRequests] = m_attempts.of(code);
        if (!attempt)
            refuse(span, prefix + attempt.error().message);
        return {attempt->kernel, attempt->analysis, m_step.shown, worstRequests, m_recorded, m_stop};
    }

    const Step& m_step;
    Attempts& m_attempts;
    const RecordedTimes& m_recorded;
    const std::stop_token& m_stop;
};

} // namespace

Expected<std::vector<Diagnostic>> checkLesson(const Lesson& lesson, const RecordedTimes& recorded,
                                              const std::stop_token& stop)
{
    std::vector<Diagnostic> faults;
    const auto passes = [&](const std::function<void()>& check) {
        const Expected<bool> outcome = catchRefusal([&] {
            if (!stop.stop_requested())
                check();
            return true;
        });
        // Later steps inherit the code, and its errors with it.
        if (!outcome && (faults.empty() || faults.back().span != outcome.error().span ||
                         faults.back().message != outcome.error().message))
            faults.push_back(outcome.error());
        return outcome.has_value();
    };
    Attempts attempts(stop);
    for (const Step& step : lesson.steps) {
        const StepChecker checker(step, attempts, recorded, stop);
        if (!passes([&] { checker.checkCode(); }))
            continue;
        for (const Claim& claim : step.claims)
            passes([&] { checker.checkClaim(claim); });
        if (step.goal)
            passes([&] { checker.checkGoal(); });
    }
    if (stop.stop_requested())
        return cancelled();
    return faults;
}

} // namespace warplens::lessons
