#include "app/window/lessons/LessonRun.h"

#include "app/window/model/Text.h"
#include "core/lessons/Check.h"
#include "core/load/Load.h"
#include "gpu/measurement/RecordedTimes.h"

namespace warplens::ui {

LessonRun::LessonRun(LessonFile file, QObject* parent)
    : QObject(parent),
      m_file(std::move(file)),
      m_session([](const Source& source) { return loadKernel(source); }),
      m_timings(m_session)
{
    for (const measuring::Recording& recording : m_file.timings)
        m_timings.add(recording, Timings::Origin::Recorded);
    for (const lessons::Step& each : m_file.lesson.steps) {
        const std::optional<std::string> code = keptCode(each);
        m_work.push_back({.code = code, .isRevealed = code.has_value()});
    }
    connect(&m_session, &Session::resultChanged, this, &LessonRun::followResult);
    connect(&m_session.document(), &Document::textChanged, this, &LessonRun::noteEdit);
    startStep();
    if (!m_file.isBuiltIn())
        checkFile();
}

bool LessonRun::showsConclusion() const
{
    return step().goal ? m_progress && m_progress->isMet() : !hidesAnswer();
}

bool LessonRun::isIdle() const
{
    return m_session.isIdle() && !m_judging.isBusy() && !m_checking.isBusy();
}

void LessonRun::goTo(int step)
{
    if (step >= 0 && step < stepCount() && std::exchange(m_step, step) != step)
        startStep();
}

void LessonRun::answer(std::optional<int> choice)
{
    m_work[m_step].choice = choice;
    m_work[m_step].isRevealed = true;
    markDone();
    emit changed();
}

void LessonRun::showHint()
{
    m_work[m_step].showsHint = true;
    emit changed();
}

void LessonRun::showSolution()
{
    m_session.document().replaceText(step().goal->solution);
}

void LessonRun::resetCode()
{
    m_session.document().replaceText(step().code);
}

void LessonRun::turnPage(bool isForward)
{
    if (isForward && hidesAnswer())
        answer({});
    else if (isForward && step().goal && !showsConclusion() && m_session.document().text() != step().goal->solution)
        showSolution();
    else
        goTo(m_step + (isForward ? 1 : -1));
}

void LessonRun::startStep()
{
    m_judging.cancel();
    m_progress.reset();
    m_choosesAccess = true;
    if (!step().question && !step().goal)
        markDone();
    m_session.document().reset(qt(work().code.value_or(step().code)), qt(step().title));
    emit stepChanged();
    emit changed();
}

/// Sliders go back when a step is left, so that its text is true again. What the student wrote is never dropped.
void LessonRun::noteEdit()
{
    const std::string& text = m_session.document().text();
    const bool isOwnWork = lessons::withoutSliderValues(text) != lessons::withoutSliderValues(step().code) &&
                           !(step().goal && text == step().goal->solution);
    m_work[m_step].code = isOwnWork || step().goal ? std::optional(text) : std::nullopt;
    if (isOwnWork || keptCode(step()))
        keepCode(step(), isOwnWork ? std::optional(text) : std::nullopt);
    emit changed();
}

void LessonRun::followResult()
{
    if (m_session.error() && step().goal) {
        m_judging.cancel();
        m_judged.reset();
        m_progress = {std::vector<bool>(step().goal->aims.size()), "The code has an error."};
        emit changed();
    }
    if (m_session.error() || !m_session.isCurrent())
        return;
    const Result& result = *m_session.result();
    if (std::exchange(m_choosesAccess, false)) {
        if (const int access = findAccess(result.kernel().program, result.analysis(), step().shown); access != kNone)
            m_session.selectAccess(access);
    }
    if (step().goal && result.analysis().isComplete() &&
        std::exchange(m_judged, result.scene.analysis) != result.scene.analysis)
        judge();
}

void LessonRun::judge()
{
    m_judging.run(
        [step = step(), scene = m_session.result()->scene](const std::stop_token& stop) {
            return lessons::Judge::forStep(step, stop).and_then([&](const lessons::Judge& judge) {
                return judge.assess(*scene.kernel, *scene.analysis, stop);
            });
        },
        [this](const Expected<lessons::Progress>& progress) {
            m_progress = progress ? *progress
                                  : lessons::Progress{std::vector<bool>(step().goal->aims.size()),
                                                      "This goal cannot be checked: " + progress.error().message};
            if (m_progress->isMet())
                markDone();
            emit changed();
        });
}

void LessonRun::checkFile()
{
    m_checking.run(
        [file = m_file](const std::stop_token& stop) {
            return checkLesson(file.lesson, measuring::recordedTimesIn(file.timings), stop);
        },
        [this](const Expected<std::vector<Diagnostic>>& faults) {
            m_faults = faults.value_or(m_faults);
            emit changed();
        });
}

void LessonRun::markDone()
{
    m_work[m_step].isDone = true;
    if (std::ranges::all_of(m_work, &Work::isDone))
        markFinished(m_file);
}

} // namespace warplens::ui
