#include "app/window/gallery/Welcome.h"

#include "app/window/MainWindow.h"
#include "app/window/gallery/Gallery.h"
#include "app/window/lessons/LessonWindow.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"

#include <QSettings>

namespace warplens::ui {
namespace {

constexpr const char* kWelcomedKey = "welcomed";

class Banner : public QWidget {
public:
    explicit Banner(MainWindow& window)
    {
        setName(this, "Welcome");
        QLabel* text = plainLabel("New here? Drag the PAD slider to remove this conflict.");
        text->setWordWrap(true);
        QPushButton* start = pushButton("Start lesson 1", [this, &window] {
            dismiss();
            openLesson(window, builtInLessons().front());
        });
        start->setDefault(true);
        QPushButton* browse = pushButton("Browse examples", [this, &window] {
            dismiss();
            showGallery(window, Gallery::Shelf::Examples);
        });
        QHBoxLayout* line = row({text, start, browse, linkButton("Hide", [this] { dismiss(); })}, 8);
        line->setStretchFactor(text, 1);
        line->setContentsMargins(12, 7, 6, 7);
        setLayout(line);
        // Its words are about the first example.
        connect(&window.session().document(), &Document::replaced, this, &Banner::dismiss);
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        drawBox(painter, rect(), 8, theme().selection);
    }

private:
    void dismiss()
    {
        QSettings().setValue(kWelcomedKey, true);
        discard(this);
    }
};

} // namespace

void welcomeNewUser(MainWindow& window)
{
    if (!QSettings().value(kWelcomedKey).toBool())
        window.addUnderVerdict(new Banner(window));
}

} // namespace warplens::ui
