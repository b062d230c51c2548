#include "app/window/widgets/PanelColumn.h"

#include "app/window/widgets/Controls.h"

#include <QEvent>

namespace warplens::ui {

PanelColumn::PanelColumn(QWidget* parent) : QScrollArea(parent), m_panels(column({}, 0))
{
    m_panels->addStretch(1);
    auto* content = new QWidget;
    content->setLayout(m_panels);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void PanelColumn::addCover(QWidget* panel)
{
    if (layout() == nullptr)
        setLayout(column({}));
    panel->setAutoFillBackground(true);
    panel->installEventFilter(this);
    layout()->addWidget(panel);
}

void PanelColumn::add(QWidget* panel, int index)
{
    m_panels->insertWidget(index < 0 ? m_panels->count() - 1 : index, panel);
}

bool PanelColumn::eventFilter(QObject* watched, QEvent* event)
{
    // Qt keeps the scroll bar above a cover.
    const bool isCover = layout() != nullptr && layout()->indexOf(qobject_cast<QWidget*>(watched)) >= 0;
    if (isCover && (event->type() == QEvent::Show || event->type() == QEvent::Hide))
        setVerticalScrollBarPolicy(event->type() == QEvent::Show ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    return QScrollArea::eventFilter(watched, event);
}

} // namespace warplens::ui
