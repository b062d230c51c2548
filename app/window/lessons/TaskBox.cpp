#include "app/window/lessons/TaskBox.h"

#include "app/window/lessons/ProseLabel.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

namespace warplens::ui {
namespace {

constexpr QRgb kSuccess = 0x1f9d7a;

lessons::Paragraph prefixed(const std::string& prefix, lessons::Paragraph paragraph)
{
    paragraph.insert(paragraph.begin(), {prefix});
    return paragraph;
}

} // namespace

TaskBox::TaskBox(LessonRun& run, int pixels)
    : m_run(run),
      m_heading(new ProseLabel("Outcome", pixels, QFont::DemiBold)),
      m_details(new ProseLabel("Details", pixels)),
      m_objection(new ProseLabel("Objection", pixels - 1)),
      m_text(new ProseLabel("Conclusion", pixels)),
      m_hint(linkButton("Hint", [&run] { run.showHint(); })),
      m_solution(linkButton("Show a solution", [&run] { run.showSolution(); }))
{
    setName(this, "Task");
    m_objection->setForegroundRole(QPalette::BrightText);
    QVBoxLayout* page = column({m_heading, m_details, m_objection, m_text}, 7);
    page->addLayout(row({nullptr, m_hint, m_solution}, 0));
    page->setContentsMargins(12, 10, 12, 6);
    setLayout(page);
    connect(&run, &LessonRun::changed, this, &TaskBox::refresh);
    refresh();
}

void TaskBox::paintEvent(QPaintEvent*)
{
    const QColor colour = m_isSuccess ? QColor(kSuccess) : theme().accent;
    QPainter painter(this);
    drawBox(painter, rect(), 8, theme().faded(colour, 0.09), theme().faded(colour, 0.45));
}

void TaskBox::refresh()
{
    const lessons::Step& step = m_run.step();
    const bool isWorking = step.goal && !m_run.showsConclusion();
    const bool offersHint = isWorking && !step.goal->hint.empty() && !m_run.work().showsHint;
    setHidden(!step.goal && (!step.question || m_run.hidesAnswer()));
    m_hint->setVisible(offersHint);
    m_solution->setVisible(isWorking && !offersHint);
    m_objection->setPlain(m_run.progress() ? qt(m_run.progress()->objection) : QString());
    m_text->setProse(!isWorking               ? step.conclusion
                     : m_run.work().showsHint ? lessons::Prose{prefixed("Hint: ", step.goal->hint)}
                                              : lessons::Prose());
    if (step.question)
        showAnswer(*step.question);
    else if (step.goal)
        showGoal(*step.goal);
    update();
}

void TaskBox::showAnswer(const lessons::Question& question)
{
    const std::optional<int> choice = m_run.work().choice;
    m_isSuccess = choice == question.rightChoice;
    m_heading->setProse({prefixed(m_isSuccess ? "✓ Right: " : "The answer: ", question.choices[question.rightChoice])});
    m_details->setProse(choice && !m_isSuccess ? lessons::Prose{prefixed("You chose: ", question.choices[*choice])}
                                               : lessons::Prose());
}

void TaskBox::showGoal(const lessons::Goal& goal)
{
    const std::optional<lessons::Progress>& progress = m_run.progress();
    m_isSuccess = m_run.showsConclusion();
    m_heading->setPlain(m_isSuccess        ? "✓ Goal met"
                        : goal.allowsEdits ? "Goal: edit the code"
                                           : "Goal: drag the slider");
    lessons::Prose aims;
    for (std::size_t index = 0; index < goal.aims.size() && !m_isSuccess; ++index)
        aims.push_back({{(progress && progress->aims[index] ? "✓  " : "○  ") + goal.aims[index].text}});
    m_details->setProse(std::move(aims));
}

} // namespace warplens::ui
