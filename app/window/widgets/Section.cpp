#include "app/window/widgets/Section.h"

#include "app/window/theme/Theme.h"

#include <QPainter>

namespace warplens::ui {

Section::Section(const QString& title, QWidget* parent) : QWidget(parent), m_hint(mutedLabel()), m_body(column({}, 4))
{
    setName(this, title);
    QLabel* titleLabel = plainLabel(title);
    titleLabel->setFont(textFont(kTextPixels, QFont::DemiBold));
    m_hint->setFont(textFont(kSmallPixels));
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_heading = row({titleLabel}, 10);
    m_heading->addWidget(m_hint, 1);

    QVBoxLayout* page = column({}, 5);
    page->setContentsMargins(kSectionMargin, 9, kSectionMargin, 10);
    page->addLayout(m_heading);
    page->addLayout(m_body);
    setLayout(page);
}

void Section::setHint(const QString& hint)
{
    m_hint->setText(hint);
}

void Section::addHeadingWidget(QWidget* widget)
{
    m_heading->addWidget(widget);
}

void Section::hideHeading()
{
    for (int index = 0; index < m_heading->count(); ++index)
        m_heading->itemAt(index)->widget()->hide();
    layout()->setContentsMargins({});
}

void Section::paintEvent(QPaintEvent*)
{
    if (!m_hint->isHidden())
        QPainter(this).fillRect(0, 0, width(), 1, theme().border);
}

} // namespace warplens::ui
