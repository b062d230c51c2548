#include "app/window/frame/Features.h"

#include "app/window/MainWindow.h"
#include "app/window/builder/PatternBuilder.h"

namespace warplens::ui {

void addFeatures(MainWindow& window)
{
    addPatternBuilder(window);
}

} // namespace warplens::ui
