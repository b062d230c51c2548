#pragma once

#include <QStringList>

class QWidget;

namespace warplens::ui {

/// How the window reaches a GPU. It is kept with the user's settings and never in a text, so no file can name a
/// command.
struct MeasureSettings {
    QString command; ///< Such as "ssh box warplens-cli". Empty for the warplens-cli beside the window.
    int device = 0;
    int timeLimitSeconds = 60; ///< For each text.

    static MeasureSettings load();
    void save() const;

    /// The program and its arguments. Double quotes group words; nothing else is special.
    QStringList commandWith(const QStringList& arguments) const;

    bool operator==(const MeasureSettings&) const = default;
};

/// Lets the user change the command and the time limit. Returns whether they accepted.
bool editInDialog(MeasureSettings& settings, QWidget* parent);

} // namespace warplens::ui
