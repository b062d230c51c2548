#pragma once

#include "app/window/model/Session.h"

#include <QWidget>

class QLabel;
class QSlider;
class QStackedWidget;

namespace warplens::ui {

class CodeView;
class GridView;
class PanelColumn;
class ParametersPanel;

/// All that an audience needs of a session: the verdict, the formula, its sliders, the grids and any timings.
class Slide : public QWidget {
public:
    explicit Slide(Session& session);

    void moveSlider(bool isUp);
    void chooseNextSlider();
    /// From all grids to each by itself, and round again.
    void showNextGrid();

private:
    enum class Grids { All, Request, Threads, Array };

    QWidget* makeTop();
    QSlider* currentSlider() const;
    void showResult();
    void showFormula(const Scene* scene);
    void showSingleGrid(const Scene* scene);
    void showFooter();

    Session& m_session;
    CodeView* m_formula;
    ParametersPanel* m_parameters;
    PanelColumn* m_sliders;
    QStackedWidget* m_grids;
    GridView* m_single;
    QLabel* m_timing;
    QLabel* m_playback;
    Grids m_shownGrids = Grids::All;
    int m_slider = 0;
};

} // namespace warplens::ui
