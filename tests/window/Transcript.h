#pragma once

#include <QStringList>

class QWidget;

namespace warplens::test {

/// All that a widget and those within it show, a line for each label, button, field, table row, chart column and row of
/// a grid. It leaves out what rightly depends on earlier actions, such as marks and the notices of measuring.
QStringList transcriptOf(const QWidget& widget);

} // namespace warplens::test
