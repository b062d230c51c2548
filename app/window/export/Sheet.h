#pragma once

#include "app/window/export/Figure.h"
#include "core/analysis/Explanation.h"

namespace warplens::ui {

/// What the user asks of an exported picture.
struct SheetOptions {
    std::optional<int> width;
    std::optional<int> height;
    bool isBare = false; ///< Without the verdict.
};

/// A view with all that a reader needs who has nothing else: the verdict above it, and below it the GPU, the launch
/// and every assumption.
struct Sheet {
    QString title;
    std::optional<Explanation> verdict;
    QStringList smallPrint;
    int naturalWidth = 0;
    /// Lays the view out in a width, and in at most a height.
    std::function<Figure(QSize room)> body;
};

Figure figureOf(const Sheet& sheet, const SheetOptions& options);

/// The launch, the parameters and the assumptions.
QStringList smallPrintOf(const Kernel& kernel, const Analysis& analysis);

} // namespace warplens::ui
