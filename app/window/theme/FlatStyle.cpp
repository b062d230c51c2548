#include "app/window/theme/FlatStyle.h"

#include "app/window/theme/Painting.h"
#include "app/window/theme/Theme.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QStyleOption>

namespace warplens::ui {
namespace {

constexpr int kControlHeight = 28;
constexpr int kRadius = 6;
constexpr int kArrowsWidth = 18;

bool has(const QStyleOption& option, QStyle::State state)
{
    return (option.state & state) == state;
}

bool isHovered(const QStyleOption& option)
{
    return has(option, QStyle::State_MouseOver | QStyle::State_Enabled);
}

bool hasFeature(const QStyleOption& option, QStyleOptionButton::ButtonFeature feature)
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(&option);
    return button != nullptr && button->features.testFlag(feature);
}

bool isPrimary(const QStyleOption& option)
{
    return hasFeature(option, QStyleOptionButton::DefaultButton) && has(option, QStyle::State_Enabled);
}

void drawButton(QPainter& painter, const QStyleOption& option)
{
    const bool isOn = has(option, QStyle::State_On);
    QColor fill = isPrimary(option) ? theme().accent : isOn ? theme().selection : theme().control;
    QColor edge = isPrimary(option) ? fill : isOn ? mixed(fill, theme().accent, 0.3) : theme().border;
    if (has(option, QStyle::State_Sunken) || isHovered(option))
        fill = mixed(fill, theme().text, has(option, QStyle::State_Sunken) ? 0.12 : 0.05);
    if (hasFeature(option, QStyleOptionButton::Flat) || has(option, QStyle::State_AutoRaise))
        edge = fill = isHovered(option) || isOn ? theme().selection : Qt::transparent;
    if (has(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
        edge = theme().accent;
    drawBox(painter, option.rect, kRadius, fill, edge);
}

void drawField(QPainter& painter, const QStyleOption& option)
{
    drawBox(painter, option.rect, kRadius, theme().control,
            has(option, QStyle::State_HasFocus) ? theme().accent : theme().border);
}

void drawSpinBox(const QStyle& style, QPainter& painter, const QStyleOptionSpinBox& option, const QWidget* widget)
{
    drawField(painter, option);
    for (const bool isUp : {true, false}) {
        const auto part = isUp ? QStyle::SC_SpinBoxUp : QStyle::SC_SpinBoxDown;
        const bool canStep =
            option.stepEnabled.testFlag(isUp ? QAbstractSpinBox::StepUpEnabled : QAbstractSpinBox::StepDownEnabled);
        const bool isActive = option.activeSubControls == part && isHovered(option);
        const QRectF rect = style.subControlRect(QStyle::CC_SpinBox, &option, part, widget);
        drawChevron(painter, rect.center() + QPointF(-1, isUp ? 2.5 : -2.5), isUp ? Qt::UpArrow : Qt::DownArrow,
                    !canStep   ? theme().border
                    : isActive ? theme().accent
                               : theme().muted);
    }
}

void drawSlider(QPainter& painter, const QStyleOptionSlider& option, const QRect& handle)
{
    const QColor colour = has(option, QStyle::State_Enabled) ? theme().accent : theme().muted;
    QRectF groove(option.rect.left() + 2, QRectF(handle).center().y() - 2, option.rect.width() - 4, 4);
    drawBox(painter, groove, 2, theme().border);
    groove.setRight(handle.center().x());
    drawBox(painter, groove, 2, theme().faded(colour, 0.5));
    const bool hasRing = has(option, QStyle::State_HasFocus);
    drawBox(painter, handle, handle.height() / 2.0, colour, hasRing ? theme().text : colour);
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle("Fusion") {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool: drawButton(*painter, *option); break;
    case PE_PanelLineEdit:
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame != nullptr && frame->lineWidth > 0)
            drawField(*painter, *option);
        else if (widget == nullptr || (qobject_cast<QAbstractSpinBox*>(widget->parent()) == nullptr &&
                                       qobject_cast<QComboBox*>(widget->parent()) == nullptr))
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        break;
    case PE_PanelStatusBar:
        painter->fillRect(option->rect, theme().bar);
        painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)), theme().border);
        break;
    case PE_IndicatorArrowDown:
        drawChevron(*painter, QRectF(option->rect).center(), Qt::DownArrow, theme().muted);
        break;
    case PE_FrameFocusRect:
    case PE_FrameStatusBarItem:
    case PE_IndicatorToolBarSeparator: break;
    default: QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const QRect& rect = option->rect;
    switch (element) {
    case CE_PushButtonBevel:
        drawButton(*painter, *option);
        if (hasFeature(*option, QStyleOptionButton::HasMenu))
            drawChevron(*painter, {rect.right() - 12.0, QRectF(rect).center().y()}, Qt::DownArrow, theme().muted);
        break;
    case CE_PushButtonLabel: {
        QStyleOptionButton label = *qstyleoption_cast<const QStyleOptionButton*>(option);
        if (isPrimary(label))
            label.palette.setColor(QPalette::ButtonText, theme().onAccent);
        else if (hasFeature(label, QStyleOptionButton::Flat) || has(label, State_On))
            label.palette.setColor(QPalette::ButtonText, label.palette.link().color());
        QProxyStyle::drawControl(element, &label, painter, widget);
        break;
    }
    case CE_ToolBar:
        painter->fillRect(rect, theme().bar);
        painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme().border);
        break;
    case CE_MenuBarItem: {
        const bool isOpen = has(*option, State_Selected);
        painter->fillRect(rect, theme().bar);
        drawBox(*painter, rect, 4, isOpen ? theme().selection : theme().bar);
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): the text alone
        QCommonStyle::drawControl(element, option, painter, widget);
        break;
    }
    case CE_HeaderSection:
    case CE_HeaderEmptyArea: painter->fillRect(rect, theme().page); break;
    case CE_MenuBarEmptyArea: painter->fillRect(rect, theme().bar); break;
    case CE_Splitter: painter->fillRect(rect, theme().border); break;
    case CE_ProgressBarGroove: drawBox(*painter, rect, 3, theme().border); break;
    case CE_ProgressBarContents: {
        const auto& bar = *qstyleoption_cast<const QStyleOptionProgressBar*>(option);
        const double share = std::max(0.0, bar.progress - 1.0 * bar.minimum) / std::max(1, bar.maximum - bar.minimum);
        drawBox(*painter, QRectF(rect.topLeft(), QSizeF(rect.width() * share, rect.height())), 3, theme().accent);
        break;
    }
    default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    switch (control) {
    case CC_SpinBox:
        drawSpinBox(*this, *painter, *qstyleoption_cast<const QStyleOptionSpinBox*>(option), widget);
        break;
    case CC_ComboBox:
        drawField(*painter, *option);
        drawChevron(*painter, {option->rect.right() - 12.0, QRectF(option->rect).center().y()}, Qt::DownArrow,
                    theme().muted);
        break;
    case CC_Slider:
        drawSlider(*painter, *qstyleoption_cast<const QStyleOptionSlider*>(option),
                   subControlRect(control, option, SC_SliderHandle, widget));
        break;
    case CC_ScrollBar:
        painter->fillRect(option->rect, theme().page);
        drawBox(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2), 3,
                theme().faded(theme().muted, isHovered(*option) ? 0.7 : 0.35));
        break;
    default: QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const QRect& rect = option->rect;
    if ((control == CC_SpinBox && part == SC_SpinBoxEditField) ||
        (control == CC_ComboBox && part == SC_ComboBoxEditField))
        return rect.adjusted(6, 2, -kArrowsWidth, -2);
    if (control == CC_ScrollBar && (part == SC_ScrollBarAddLine || part == SC_ScrollBarSubLine))
        return {};
    return QProxyStyle::subControlRect(control, option, part, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const
{
    const int height = std::max(kControlHeight, contents.height() + 6);
    switch (type) {
    case CT_PushButton:
        return hasFeature(*option, QStyleOptionButton::Flat) ? contents + QSize(12, 6)
                                                             : QSize(contents.width() + 22, height);
    case CT_SpinBox:
    case CT_ComboBox: return {contents.width() + kArrowsWidth + 10, height};
    case CT_Slider: return contents + QSize(0, 4); // Fusion would cut off the top of the handle.
    case CT_LineEdit: return {contents.width() + 8, height};
    default: return QProxyStyle::sizeFromContents(type, option, contents, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent: return 10;
    case PM_SplitterWidth: return 1;
    case PM_SliderLength:
    case PM_SliderThickness: return 16;
    case PM_ToolBarItemSpacing: return 5;
    case PM_ToolBarItemMargin: return 6;
    case PM_ToolBarSeparatorExtent: return 8;
    case PM_ToolTipLabelFrameWidth: return 5;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* data) const
{
    switch (hint) {
    case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
    case SH_ComboBox_Popup:
    case SH_EtchDisabledText:
    case SH_DialogButtonBox_ButtonsHaveIcons: return 0;
    default: return QProxyStyle::styleHint(hint, option, widget, data);
    }
}

} // namespace warplens::ui
