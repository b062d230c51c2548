#include "app/window/fixes/FixCard.h"

#include "app/window/model/Text.h"
#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"
#include "app/window/widgets/Controls.h"
#include "app/window/widgets/Pill.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace warplens::ui {
namespace {

QLabel* wrapped(QLabel* label, const QFont& font)
{
    label->setFont(font);
    label->setWordWrap(true);
    // A long name must not widen the column.
    label->setMinimumWidth(1);
    return label;
}

} // namespace

FixCard::FixCard(Content content) : m_content(std::move(content))
{
    setName(this, m_content.title);
    setToolTip(plainToolTip(m_content.toolTip));
    QHBoxLayout* heading = row({});
    heading->addWidget(wrapped(plainLabel(m_content.title), textFont(kSmallPixels, QFont::DemiBold)), 1);
    if (!m_content.figures.text.empty()) {
        auto* pill = new Pill;
        pill->setBadge(m_content.figures);
        heading->addWidget(pill, 0, Qt::AlignTop);
    }
    QHBoxLayout* footing = row({}, 0);
    footing->addWidget(wrapped(mutedLabel(m_content.price), textFont(kSmallPixels)), 1);
    if (m_content.copyable)
        footing->addWidget(makeCopyButton());
    if (m_content.canApply) {
        QPushButton* apply = linkButton(tr("Apply"), [this] { emit applied(); });
        apply->installEventFilter(this);
        footing->addWidget(apply);
    }

    QVBoxLayout* page = column({}, 2);
    page->setContentsMargins(10, 6, 6, 3);
    page->addLayout(heading);
    page->addWidget(m_content.code.isEmpty() ? wrapped(plainLabel(m_content.sentence), textFont(kSmallPixels))
                                             : wrapped(plainLabel(m_content.code), codeFont()));
    page->addLayout(footing);
    setLayout(page);
}

QWidget* FixCard::makeCopyButton()
{
    QPushButton* button = linkButton(tr("Copy"), {});
    connect(button, &QPushButton::clicked, this, [this, button] {
        auto* menu = new QMenu(button);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const fixes::LayoutText& text = *m_content.copyable;
        for (const auto& [name, code] : {std::pair(tr("As C++"), text.cpp),
                                         {tr("As a CuTe swizzle"), text.cute},
                                         {tr("As a TMA swizzle mode"), text.tma}}) {
            menu->addAction(name, [copied = qt(code)] { QGuiApplication::clipboard()->setText(copied); })
                ->setEnabled(!code.empty());
        }
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    return button;
}

bool FixCard::event(QEvent* event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave || event->type() == QEvent::Hide)
        setActive(event->type() == QEvent::Enter);
    return QWidget::event(event);
}

bool FixCard::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        setActive(event->type() == QEvent::FocusIn);
    return false;
}

void FixCard::setActive(bool isActive)
{
    if (!m_content.canApply || std::exchange(m_isActive, isActive) == isActive)
        return;
    update();
    if (isActive)
        emit entered();
    else
        emit left();
}

void FixCard::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const bool isLit = m_isActive && isEnabled();
    drawBox(painter, rect(), 7, isLit ? theme().faded(theme().accent, 0.05) : theme().page,
            isLit ? theme().accent : theme().border);
}

} // namespace warplens::ui
