#include "app/window/presentation/Slide.h"

#include "app/window/model/Text.h"
#include "app/window/panels/ParametersPanel.h"
#include "app/window/panels/VerdictPanel.h"
#include "app/window/presentation/CodeView.h"
#include "app/window/presentation/Excerpt.h"
#include "app/window/presentation/Playback.h"
#include "app/window/theme/Theme.h"
#include "app/window/views/Pictures.h"
#include "app/window/views/Stage.h"
#include "app/window/widgets/PanelColumn.h"

#include <QCoreApplication>
#include <QSlider>
#include <QStackedWidget>

namespace warplens::ui {
namespace {

constexpr int kVerdictPixels = 20;
constexpr int kFormulaPixels = 15;
constexpr int kSlidersWidth = 250;
constexpr int kSliderHeight = 33;

} // namespace

Slide::Slide(Session& session)
    : m_session(session),
      m_formula(new CodeView("Formula", kFormulaPixels)),
      m_parameters(new ParametersPanel(session)),
      m_sliders(new PanelColumn),
      m_grids(new QStackedWidget),
      m_single(new GridView(session, "Single grid", nullptr)),
      m_timing(plainLabel()),
      m_playback(plainLabel())
{
    auto* verdict = new VerdictPanel(session);
    verdict->findChild<QLabel*>("Verdict")->setFont(textFont(kVerdictPixels, QFont::DemiBold));
    m_grids->addWidget(new Stage(session));
    m_grids->addWidget(m_single);
    m_grids->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_timing->setObjectName("Timing");
    m_timing->setWordWrap(true);
    m_playback->setObjectName("Playback");
    m_playback->setFont(textFont(15, QFont::DemiBold));
    m_playback->setForegroundRole(QPalette::Link);
    m_playback->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QVBoxLayout* page = column({verdict, makeTop(), m_grids, m_timing, m_playback}, 4);
    page->setStretchFactor(m_grids, 1);
    setLayout(page);

    connect(&session, &Session::shownChanged, this, &Slide::showResult);
    connect(&session, &Session::overlayChanged, this, &Slide::showFooter);
    connect(&session.selection(), &Selection::markChanged, this, &Slide::showFooter);
    showResult();
}

void Slide::moveSlider(bool isUp)
{
    if (QSlider* slider = currentSlider())
        slider->triggerAction(isUp ? QSlider::SliderSingleStepAdd : QSlider::SliderSingleStepSub);
}

void Slide::chooseNextSlider()
{
    ++m_slider;
    showResult();
}

void Slide::showNextGrid()
{
    // On a magnified page, a grid that is hidden under the pointer is not told that the pointer has left it.
    QEvent leave(QEvent::Leave);
    for (GridView* grid : findChildren<GridView*>())
        QCoreApplication::sendEvent(grid, &leave);
    m_shownGrids = m_shownGrids == Grids::Array ? Grids::All : static_cast<Grids>(static_cast<int>(m_shownGrids) + 1);
    showSingleGrid(m_session.shownScene());
}

QWidget* Slide::makeTop()
{
    m_parameters->hideHeading();
    m_sliders->add(m_parameters);
    m_sliders->setFixedWidth(kSlidersWidth);
    m_formula->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_formula->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_formula->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* top = new QWidget;
    top->setLayout(row({m_formula, m_sliders}, 12));
    return top;
}

QSlider* Slide::currentSlider() const
{
    const QList<QSlider*> sliders = m_sliders->findChildren<QSlider*>();
    return sliders.isEmpty() ? nullptr : sliders[m_slider % sliders.size()];
}

void Slide::showResult()
{
    showFormula(m_session.shownScene());
    showSingleGrid(m_session.shownScene());
    showFooter();
    m_parameters->showEntries();
    const auto sliders = static_cast<int>(m_sliders->findChildren<QSlider*>().size());
    m_sliders->setVisible(sliders > 0);
    m_sliders->setFixedHeight(kSliderHeight * std::min(sliders, 2));
    if (QSlider* slider = currentSlider()) {
        slider->setFocus();
        m_sliders->ensureWidgetVisible(slider, 0, kSliderHeight / 2);
    }
}

void Slide::showFormula(const Scene* scene)
{
    const Excerpt excerpt =
        scene != nullptr ? excerptAround(scene->kernel->source.text, scene->site().span) : Excerpt();
    const QString code = qt(excerpt.text);
    m_formula->setCode(code, positionAt(excerpt.text, excerpt.begin), positionAt(excerpt.text, excerpt.end));
    m_formula->setFixedHeight(m_formula->heightOfLines(static_cast<int>(code.count('\n')) + 1));
}

void Slide::showSingleGrid(const Scene* scene)
{
    const bool isSingle = scene != nullptr && m_shownGrids != Grids::All;
    m_grids->setCurrentIndex(isSingle ? 1 : 0);
    m_single->setPicture(!isSingle                        ? nullptr
                         : m_shownGrids == Grids::Request ? requestPicture(*scene)
                         : m_shownGrids == Grids::Threads ? threadsPicture(*scene)
                                                          : arrayPicture(*scene));
}

void Slide::showFooter()
{
    const Scene* shown = m_session.shownScene();
    const Overlay* overlay = m_session.overlay();
    const Note note = shown != nullptr && overlay != nullptr ? overlay->noteOnRequest(*shown) : Note();
    m_timing->setText(note.toolTip.simplified());
    m_timing->setVisible(!note.toolTip.isEmpty());
    m_playback->setText(shown != nullptr ? playbackText(*shown, m_session.selection().served()) : QString());
}

} // namespace warplens::ui
