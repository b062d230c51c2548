#include "app/window/frame/Features.h"

#include "app/window/MainWindow.h"
#include "app/window/builder/PatternBuilder.h"
#include "app/window/comparison/ComparisonDialog.h"
#include "app/window/kernel/CompiledMode.h"
#include "app/window/measure/MeasureCommands.h"
#include "app/window/pasting/Pasting.h"

namespace warplens::ui {

void addFeatures(MainWindow& window)
{
    addPatternBuilder(window);
    addComparison(window);
    addMeasuring(window);
    addPasting(window);
    addCompiledMode(window);
}

} // namespace warplens::ui
