#include "app/window/frame/Features.h"

#include "app/window/MainWindow.h"
#include "app/window/builder/PatternBuilder.h"
#include "app/window/comparison/ComparisonDialog.h"
#include "app/window/completion/Completer.h"
#include "app/window/export/ExportMenus.h"
#include "app/window/fixes/FixesFeature.h"
#include "app/window/gallery/Gallery.h"
#include "app/window/help/HelpWindow.h"
#include "app/window/kernel/CompiledMode.h"
#include "app/window/lessons/LessonWindow.h"
#include "app/window/measure/MeasureCommands.h"
#include "app/window/pasting/Pasting.h"
#include "app/window/presentation/Presentation.h"
#include "app/window/safety/Reloader.h"

namespace warplens::ui {

void addFeatures(MainWindow& window)
{
    addPatternBuilder(window);
    addComparison(window);
    addGallery(window);
    addLessons(window);
    addPresenting(window);
    addFixes(window, addMeasuring(window));
    addPasting(window);
    addCompiledMode(window);
    addCompletion(window);
    addExport(window);
    addHelp(window);
    new Reloader(window);
}

} // namespace warplens::ui
