#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <functional>

namespace warplens::ui {

/// Names a widget for screen readers, and for `findChild`.
void setName(QWidget* widget, const QString& name);

// Labels never read markup, so they are safe for the user's text.
QLabel* plainLabel(const QString& text = {});
QLabel* mutedLabel(const QString& text = {});

/// Each is named after its text.
QPushButton* pushButton(const QString& text, std::function<void()> onClick);
QPushButton* linkButton(const QString& text, std::function<void()> onClick);

/// Without margins. A null widget stands for a stretch.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing = 6);
QVBoxLayout* column(std::initializer_list<QWidget*> widgets, int spacing = 6);

/// Removes a widget, which may be in the middle of a click.
void discard(QWidget* widget);
/// Discards the layout's widgets.
void clearLayout(QLayout& layout);

} // namespace warplens::ui
