#include "app/window/frame/Features.h"

#include "app/window/MainWindow.h"
#include "app/window/builder/PatternBuilder.h"
#include "app/window/comparison/ComparisonDialog.h"

namespace warplens::ui {

void addFeatures(MainWindow& window)
{
    addPatternBuilder(window);
    addComparison(window);
}

} // namespace warplens::ui
