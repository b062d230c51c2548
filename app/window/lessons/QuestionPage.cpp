#include "app/window/lessons/QuestionPage.h"

#include "app/window/lessons/ProseLabel.h"
#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

namespace warplens::ui {
namespace {

constexpr int kWidth = 520;
constexpr int kMostLettersInARow = 32;

void showChoices(QBoxLayout& layout, LessonRun& run)
{
    clearLayout(layout);
    qsizetype letters = 0;
    for (const lessons::Paragraph& choice : run.step().question->choices) {
        const QString text = qt(plainText(choice));
        QPushButton* button = pushButton(text, [&run, index = layout.count()] { run.answer(index); });
        button->setFont(textFont(16));
        button->setFixedHeight(42);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        button->setCursor(Qt::PointingHandCursor);
        button->setToolTip(button->sizeHint().width() > kWidth ? plainToolTip(text) : QString());
        layout.addWidget(button);
        letters += text.size();
    }
    layout.setDirection(letters > kMostLettersInARow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

} // namespace

QuestionPage::QuestionPage(LessonRun& run)
{
    QLabel* heading = mutedLabel("Predict before you look");
    auto* question = new ProseLabel("Question", 20, QFont::DemiBold);
    QHBoxLayout* choices = row({}, 8);
    QVBoxLayout* lines = column({heading, question}, 12);
    lines->addLayout(choices);
    lines->addLayout(row({nullptr, linkButton("Just show me", [&run] { run.answer({}); })}));
    auto* box = new QWidget;
    box->setLayout(lines);
    box->setFixedWidth(kWidth);
    QVBoxLayout* page = column({}, 0);
    page->addStretch(2);
    page->addLayout(row({nullptr, box, nullptr}));
    page->addStretch(3);
    setLayout(page);

    const auto showStep = [&run, question, choices] {
        if (!run.step().question)
            return;
        question->setProse({run.step().question->text});
        showChoices(*choices, run);
    };
    connect(&run, &LessonRun::stepChanged, this, showStep);
    showStep();
}

} // namespace warplens::ui
