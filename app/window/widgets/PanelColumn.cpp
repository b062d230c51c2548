#include "app/window/widgets/PanelColumn.h"

#include "app/window/widgets/Controls.h"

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
    layout()->addWidget(panel);
}

void PanelColumn::add(QWidget* panel, int index)
{
    m_panels->insertWidget(index < 0 ? m_panels->count() - 1 : index, panel);
}

} // namespace warplens::ui
