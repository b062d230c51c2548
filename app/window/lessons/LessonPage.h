#pragma once

#include "app/window/lessons/LessonRun.h"

#include <QWidget>

class QStackedWidget;

namespace warplens::ui {

class CodeView;
class NoticeList;

/// One lesson: its text, its code and the live views, side by side.
class LessonPage : public QWidget {
public:
    /// `footer` goes under the text.
    LessonPage(LessonRun& run, QWidget* footer);

    void present();

private:
    QWidget* makeCodePane();
    QWidget* makeViews();
    void refresh();

    LessonRun& m_run;
    NoticeList* m_faults;
    CodeView* m_plainCode;
    QStackedWidget* m_code;
    QStackedWidget* m_views;
};

} // namespace warplens::ui
