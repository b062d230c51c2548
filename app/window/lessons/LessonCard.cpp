#include "app/window/lessons/LessonCard.h"

#include "app/window/lessons/ProseLabel.h"
#include "app/window/lessons/TaskBox.h"
#include "app/window/model/Text.h"
#include "app/window/widgets/Controls.h"

#include <QScrollBar>

namespace warplens::ui {

LessonCard::LessonCard(LessonRun& run, int pixels, const QMargins& margins)
{
    setName(this, "Lesson text");
    auto* place = new ProseLabel("Place", pixels - 2);
    place->setForegroundRole(QPalette::PlaceholderText);
    auto* title = new ProseLabel("Step title", pixels + 5, QFont::DemiBold);
    auto* text = new ProseLabel("Step text", pixels);
    QVBoxLayout* page = column({text, new TaskBox(run, pixels), nullptr}, 12);
    page->insertLayout(0, column({place, title}, 2));
    page->setContentsMargins(margins);
    auto* content = new QWidget;
    content->setLayout(page);
    add(content);

    const auto showStep = [this, &run, place, title, text] {
        place->setPlain(qt(run.file().lesson.title) +
                        QString("  ·  %1 of %2").arg(run.stepNumber() + 1).arg(run.stepCount()));
        title->setPlain(qt(run.step().title));
        text->setProse(run.step().text);
        verticalScrollBar()->setValue(0);
    };
    connect(&run, &LessonRun::stepChanged, this, showStep);
    showStep();
    // What has just appeared must not lie out of sight.
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this, [this, &run](int, int bottom) {
        if ((run.showsConclusion() && !run.step().conclusion.empty()) || run.work().showsHint)
            verticalScrollBar()->setValue(bottom);
    });
}

} // namespace warplens::ui
