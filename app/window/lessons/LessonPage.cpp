#include "app/window/lessons/LessonPage.h"

#include "app/window/editor/Editor.h"
#include "app/window/lessons/LessonCard.h"
#include "app/window/lessons/QuestionPage.h"
#include "app/window/lessons/TimingPanel.h"
#include "app/window/model/Text.h"
#include "app/window/panels/ParametersPanel.h"
#include "app/window/panels/Stepper.h"
#include "app/window/panels/VerdictPanel.h"
#include "app/window/presentation/CodeView.h"
#include "app/window/presentation/Presentation.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/NoticeList.h"

#include <QSplitter>
#include <QStackedWidget>

namespace warplens::ui {
namespace {

constexpr int kLessonPixels = 14;
constexpr int kEditorHeight = 280; ///< It keeps the sliders near the code.
constexpr std::size_t kMostFaults = 3;

QWidget* holding(QLayout* layout)
{
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QStackedWidget* stacked(QWidget* answer, QWidget* cover)
{
    auto* stack = new QStackedWidget;
    stack->addWidget(answer);
    stack->addWidget(cover);
    return stack;
}

} // namespace

LessonPage::LessonPage(LessonRun& run, QWidget* footer)
    : m_run(run),
      m_faults(new NoticeList("Faults")),
      m_plainCode(new CodeView("Code", kTextPixels)),
      m_code(stacked(makeCodePane(), m_plainCode)),
      m_views(stacked(makeViews(), new QuestionPage(run)))
{
    m_plainCode->document()->setDocumentMargin(14);
    m_faults->setContentsMargins(8, 8, 8, 0);
    QWidget* text = holding(column({m_faults, new LessonCard(run, kLessonPixels, {18, 16, 16, 8}), footer}, 0));
    text->setMinimumWidth(280);
    m_code->setMinimumWidth(300);
    auto* panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    for (QWidget* pane : std::initializer_list<QWidget*>{text, m_code, m_views})
        panes->addWidget(pane);
    panes->setStretchFactor(2, 1);
    panes->setSizes({320, 390, 570});
    setLayout(row({panes}));
    connect(&run, &LessonRun::changed, this, &LessonPage::refresh);
    refresh();
}

void LessonPage::present()
{
    auto* presentation = new Presentation(m_run.session(), m_views);
    auto* code = new CodeView("Code", kLessonPixels);
    presentation->addScript(new LessonCard(m_run, kLessonPixels, {0, 0, 4, 0}),
                            holding(column({code, new QuestionPage(m_run)}, 0)),
                            [this](bool isForward) { m_run.turnPage(isForward); });
    const auto cover = [this, presentation, code] {
        const QString text = qt(m_run.step().code).trimmed();
        code->setCode(text);
        code->setMaximumHeight(code->heightOfLines(static_cast<int>(text.count('\n')) + 1));
        presentation->setCovered(m_run.hidesAnswer());
    };
    connect(&m_run, &LessonRun::changed, presentation, cover);
    cover();
    presentation->start();
}

QWidget* LessonPage::makeCodePane()
{
    auto* editor = new Editor(m_run.session());
    auto* sliders = new ParametersPanel(m_run.session());
    QVBoxLayout* pane = column({editor, sliders, new TimingPanel(m_run), nullptr}, 0);
    editor->setMaximumHeight(kEditorHeight);
    pane->setStretchFactor(editor, 1);
    return holding(pane);
}

QWidget* LessonPage::makeViews()
{
    auto* stage = new Stage(m_run.session());
    QVBoxLayout* views = column({new VerdictPanel(m_run.session()), new Stepper(m_run.session()), stage}, 8);
    views->setStretchFactor(stage, 1);
    views->setContentsMargins(16, 12, 10, 6);
    return holding(views);
}

void LessonPage::refresh()
{
    m_plainCode->setCode(qt(m_run.step().code));
    for (QStackedWidget* stack : {m_code, m_views})
        stack->setCurrentIndex(m_run.hidesAnswer() ? 1 : 0);
    std::vector<Notice> notices;
    for (const Diagnostic& fault : std::span(m_run.faults()).first(std::min(m_run.faults().size(), kMostFaults)))
        notices.push_back({Notice::Tone::Warning, faultText(m_run.file().path, fault)});
    m_faults->setNotices(std::move(notices));
}

} // namespace warplens::ui
