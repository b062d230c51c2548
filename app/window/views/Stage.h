#pragma once

#include "app/window/views/Arrangement.h"
#include "app/window/views/GridView.h"
#include "app/window/views/Pictures.h"

namespace warplens::ui {

/// The grids of the shown result: the request on top, the threads and the array below it, and under those the segments
/// of a global access on the same line, where there is room.
class Stage : public QWidget {
    Q_OBJECT

public:
    explicit Stage(Session& session, QWidget* parent = nullptr);

    /// Banks or segments.
    GridView& requestView() { return *m_request; }
    GridView& threadsView() { return *m_threads; }
    GridView& arrayView() { return *m_array; }
    GridView& companionView() { return *m_companion; }

    /// Chooses what the Threads view shows.
    using PictureMaker = std::unique_ptr<Picture> (*)(const Scene&);
    void setThreadsPicture(PictureMaker make);
    PictureMaker threadsPictureMaker() const { return m_makeThreads; }

    QSize minimumSizeHint() const override { return {420, 260}; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showResult();
    void placeViews();

    Session& m_session;
    GridView* m_request;
    GridView* m_threads;
    GridView* m_array;
    GridView* m_companion;
    PictureMaker m_makeThreads = threadsPicture;
    /// They only grow while results follow each other, so that the grids below keep still under a slider.
    RequestHeights m_requestHeights;
    std::string m_shownArray;
    QTimer m_calm;
};

} // namespace warplens::ui
