#pragma once

#include "app/window/model/Result.h"

#include <QString>

namespace warplens::ui {

/// A few words beside a prediction, such as "8.0 cycles measured". With no text, nothing is drawn.
struct Note {
    QString text;
    QString toolTip;
    bool isWarning = false;
};

/// Figures from outside the analysis. They are asked for while painting, so they must be at hand.
class Overlay {
public:
    virtual ~Overlay() = default;

    /// For the access's row and its line in the editor.
    virtual Note noteOnAccess(const Result& result, int access) const = 0;
    /// For the views of the scene's selected request.
    virtual Note noteOnRequest(const Scene& scene) const = 0;
};

} // namespace warplens::ui
