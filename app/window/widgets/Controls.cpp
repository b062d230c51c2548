#include "app/window/widgets/Controls.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Theme.h"

namespace warplens::ui {
namespace {

template <typename Layout>
Layout* filled(std::initializer_list<QWidget*> widgets, int spacing)
{
    auto* layout = new Layout;
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        if (widget != nullptr)
            layout->addWidget(widget);
        else
            layout->addStretch();
    }
    return layout;
}

} // namespace

void setName(QWidget* widget, const QString& name)
{
    widget->setObjectName(name);
    widget->setAccessibleName(name);
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* mutedLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QPushButton* pushButton(const QString& text, std::function<void()> onClick)
{
    auto* button = new QPushButton(plainCaption(text));
    setName(button, text);
    button->setFocusPolicy(Qt::TabFocus);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (onClick)
        QObject::connect(button, &QPushButton::clicked, button, std::move(onClick));
    return button;
}

QPushButton* linkButton(const QString& text, std::function<void()> onClick)
{
    QPushButton* button = pushButton(text, std::move(onClick));
    button->setFlat(true);
    button->setFont(textFont(kSmallPixels, QFont::DemiBold));
    button->setCursor(Qt::PointingHandCursor);
    return button;
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing)
{
    return filled<QHBoxLayout>(widgets, spacing);
}

QVBoxLayout* column(std::initializer_list<QWidget*> widgets, int spacing)
{
    return filled<QVBoxLayout>(widgets, spacing);
}

void discard(QWidget* widget)
{
    widget->hide();
    widget->setParent(nullptr);
    widget->deleteLater();
}

void clearLayout(QLayout& layout)
{
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (item->widget() != nullptr)
            discard(item->widget());
    }
}

} // namespace warplens::ui
