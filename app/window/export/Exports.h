#pragma once

#include "app/window/export/Sheet.h"

#include <span>

namespace warplens::ui {

class MainWindow;

/// A part of the window that can be exported, as a picture, a table or both. The menus and the command line share
/// these.
struct Export {
    QString name; ///< As `--view` has it.
    QString title;
    /// What it needs to have something to show, to follow "There is no".
    QString subject;
    /// For a view of one access: whether it can show this one.
    std::function<bool(const Program&, const Access&)> suits;
    /// For any other view: the widget that shows it, or null while none does.
    std::function<QWidget*(MainWindow&)> widget;
    std::function<Figure(MainWindow&, const SheetOptions&)> picture;
    std::function<std::string(MainWindow&)> table;
};

std::span<const Export> allExports();
const Export* findExport(const QString& name);

/// Whether the text as it stands has a result; a stale one is never exported.
bool hasFreshResult(MainWindow& window);
bool isAvailable(const Export& view, MainWindow& window);

std::string summaryOf(MainWindow& window);

} // namespace warplens::ui
