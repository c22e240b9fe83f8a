#include "ui/theme/flatstyle.h"

#include "ui/theme/theme.h"

#include <QApplication>
#include <QBrush>
#include <QFrame>
#include <QPainter>
#include <QPen>
#include <QPlainTextEdit>
#include <QPolygonF>
#include <QRectF>
#include <QSize>
#include <QStyle>
#include <QStyleHintReturn>
#include <QStyleOption>
#include <QStyleOptionComboBox>
#include <QStyleOptionComplex>
#include <QStyleOptionFrame>
#include <QToolTip>
#include <QWidget>

namespace nodefit {
namespace {

void paintRounded(QPainter* painter, const QRectF& rect, qreal radius, const QBrush& fill, const QPen& outline)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(outline);
    painter->setBrush(fill);
    painter->drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    painter->restore();
}

void paintControl(QPainter* painter, const QStyleOption* option, bool reactsToMouse)
{
    const Theme& theme = Theme::of(option->palette);
    const bool live = reactsToMouse && option->state.testFlag(QStyle::State_Enabled);
    QColor fill = theme.card;
    if (live && option->state.testAnyFlags(QStyle::State_Sunken | QStyle::State_On))
        fill = theme.tint;
    else if (live && option->state.testFlag(QStyle::State_MouseOver))
        fill = blend(theme.card, theme.border, 0.35);
    paintPanel(*painter, option->rect, 5, fill,
               option->state.testFlag(QStyle::State_HasFocus) ? theme.accent : theme.border);
}

void paintStroke(QPainter* painter, QPointF origin, const QPolygonF& points, const QColor& color)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(color, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(points.translated(origin));
    painter->restore();
}

void paintCheckBox(QPainter* painter, const QStyleOption* option)
{
    const Theme& theme = Theme::of(option->palette);
    const bool on = option->state.testFlag(QStyle::State_On);
    paintRounded(painter, option->rect, 3, on ? theme.accent : theme.card,
                 on ? theme.accent : blend(theme.muted, theme.card, 0.4));
    if (on || option->state.testFlag(QStyle::State_NoChange))
        paintStroke(painter, QRectF(option->rect).center(), QPolygonF({{-3, 0}, {-1, 2.5}, {3, -2.5}}),
                    on ? theme.onAccent : theme.muted);
}

} // namespace

FlatStyle::FlatStyle(Appearance appearance) : QProxyStyle("Fusion"), m_appearance(appearance) {}

void FlatStyle::install(Appearance appearance)
{
    QApplication::setStyle(new FlatStyle(appearance));
    QApplication::setFont(interfaceFont());
    QToolTip::setPalette(QApplication::palette());
}

// Qt calls this with the system's palette, at the start and whenever that changes.
void FlatStyle::polish(QPalette& palette)
{
    if (m_appearance == Appearance::System)
        palette = Theme::of(palette).palette();
    else
        palette = (m_appearance == Appearance::Dark ? Theme::dark() : Theme::light()).palette();
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
    if (element == PE_PanelButtonCommand || element == PE_PanelButtonTool)
        paintControl(painter, option, true);
    else if (element == PE_PanelLineEdit && frame && frame->lineWidth > 0)
        paintControl(painter, option, false);
    else if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck)
        paintCheckBox(painter, option);
    else if (element == PE_PanelScrollAreaCorner)
        painter->fillRect(option->rect, Theme::of(option->palette).card);
    else if (element != PE_FrameStatusBarItem)
        QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    if (element == CE_ShapedFrame && qobject_cast<const QPlainTextEdit*>(widget) &&
        static_cast<const QFrame*>(widget)->frameWidth() > 0)
        paintControl(painter, option, false);
    else if (element != CE_Splitter)
        QProxyStyle::drawControl(element, option, painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const
{
    const Theme& theme = Theme::of(option->palette);
    const auto* combo = qstyleoption_cast<const QStyleOptionComboBox*>(option);
    if (control == CC_ComboBox && combo && !combo->editable) {
        paintControl(painter, option, true);
        paintStroke(painter, {option->rect.right() - 11.0, QRectF(option->rect).center().y()},
                    QPolygonF({{-3, -1.5}, {0, 1.5}, {3, -1.5}}), theme.muted);
    } else if (control == CC_Slider) {
        const QRectF knob =
            QRectF(0, 0, 14, 14)
                .translated(QRectF(subControlRect(control, option, SC_SliderHandle, widget)).center() - QPointF(7, 7));
        const QRectF groove(option->rect.left(), knob.center().y() - 2.5, option->rect.width(), 5);
        const QColor color = option->state.testFlag(State_Enabled) ? theme.accent : theme.border;
        paintRounded(painter, groove, 2, theme.border, Qt::NoPen);
        paintRounded(painter, {groove.topLeft(), QPointF(knob.center().x(), groove.bottom())}, 2, color, Qt::NoPen);
        paintRounded(painter, knob, 7, option->state.testFlag(State_HasFocus) ? theme.card : color, QPen(color, 2));
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, theme.card);
        const QColor color = blend(theme.border, theme.muted, option->state.testFlag(State_MouseOver) ? 0.7 : 0.25);
        const QRect slider = subControlRect(control, option, SC_ScrollBarSlider, widget);
        paintRounded(painter, slider.adjusted(2, 2, -2, -2), 3, color, Qt::NoPen);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                                const QWidget* widget) const
{
    const QRect rect = QProxyStyle::subControlRect(control, option, part, widget);
    return control == CC_ComboBox && part == SC_ComboBoxEditField ? rect.adjusted(4, 0, 0, 0) : rect;
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                                  const QWidget* widget) const
{
    QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
    if (type == CT_ToolButton || type == CT_ComboBox || type == CT_LineEdit || type == CT_PushButton)
        size = QSize(size.width() + (type == CT_ToolButton ? 8 : 6), option->fontMetrics.height() + 10);
    return size;
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_ScrollBarExtent:
        return 11;
    case PM_SplitterWidth:
        return 8;
    case PM_ToolTipLabelFrameWidth:
        return 5;
    case PM_MenuButtonIndicator:
        return 0;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const
{
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText ||
        hint == SH_ItemView_ActivateItemOnSingleClick || hint == SH_ComboBox_AllowWheelScrolling)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace nodefit
