#pragma once

#include <QString>

#include <vector>

namespace warplens::ui {

/// A file of docs/, which the program carries inside it.
struct ManualPage {
    QString file; ///< "hardware.md"
    QString title;
    QString markdown;
};

/// In reading order.
const std::vector<ManualPage>& manualPages();

/// The anchor that GitHub gives a heading, so that the pages' links lead to the same places here.
QString anchorOf(const QString& heading);

} // namespace warplens::ui
