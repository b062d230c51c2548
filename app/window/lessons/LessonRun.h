#pragma once

#include "app/window/lessons/LessonFile.h"
#include "app/window/measure/Timings.h"
#include "core/lessons/Goal.h"

namespace warplens::ui {

/// A student's way through a lesson. It has a session of its own, so the user's document is never touched.
class LessonRun : public QObject {
    Q_OBJECT

public:
    /// What the student has done in one step.
    struct Work {
        std::optional<std::string> code;
        std::optional<int> choice;
        bool isRevealed = false;
        bool showsHint = false;
        bool isDone = false; ///< Its question was answered, or its goal has been met at some time.
    };

    explicit LessonRun(LessonFile file, QObject* parent = nullptr);

    Session& session() { return m_session; }
    const LessonFile& file() const { return m_file; }
    int stepCount() const { return static_cast<int>(m_work.size()); }
    int stepNumber() const { return m_step; }
    const lessons::Step& step() const { return m_file.lesson.steps[m_step]; }
    const Work& work(int step) const { return m_work[step]; }
    const Work& work() const { return work(m_step); }

    /// Whether the views must stay hidden, as they would give the answer away.
    bool hidesAnswer() const { return step().question && !work().isRevealed; }
    /// Of the step's goal; absent until the code has been judged.
    const std::optional<lessons::Progress>& progress() const { return m_progress; }
    bool showsConclusion() const;
    /// What is wrong with a teacher's file, once it has been checked.
    const std::vector<Diagnostic>& faults() const { return m_faults; }
    /// Whether nothing more will arrive.
    bool isIdle() const;

    void goTo(int step);
    /// With no choice, it only reveals the answer.
    void answer(std::optional<int> choice);
    void showHint();
    /// Each is an edit that can be undone.
    void showSolution();
    void resetCode();
    /// For a clicker: reveals, then solves, then goes on.
    void turnPage(bool isForward);

signals:
    /// Anything above. It also follows `stepChanged`.
    void changed();
    void stepChanged();

private:
    /// Figures beside its lines would squeeze the narrow editor, so only the views get them.
    struct ViewTimings : Timings {
        using Timings::Timings;
        Note noteOnAccess(const Result&, int) const override { return {}; }
    };

    void startStep();
    void noteEdit();
    void followResult();
    void judge();
    void checkFile();
    void markDone();

    LessonFile m_file;
    Session m_session;
    ViewTimings m_timings;
    std::vector<Work> m_work;
    int m_step = 0;
    bool m_choosesAccess = false;
    std::optional<lessons::Progress> m_progress;
    std::shared_ptr<const Analysis> m_judged;
    std::vector<Diagnostic> m_faults;
    Job m_judging;
    Job m_checking;
};

} // namespace warplens::ui
