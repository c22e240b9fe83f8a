#include "ui/widgets/card.h"

#include "ui/theme/theme.h"

#include "ui/theme/textline.h"
#include <QAbstractScrollArea>
#include <QBoxLayout>
#include <QPainter>

namespace nodefit {

Card::Card(const QString& title, QWidget* parent)
    : QWidget(parent), m_header(new QHBoxLayout),
      m_titleSpace(new QSpacerItem(0, fontMetrics().height() + 10, QSizePolicy::Expanding, QSizePolicy::Fixed))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 7, 1, 6);
    column->setSpacing(3);
    column->addLayout(m_header);
    m_header->setContentsMargins(11, 0, 8, 0);
    m_header->setSpacing(5);
    m_header->addSpacerItem(m_titleSpace);
    setTitle(title);
}

void Card::setTitle(const QString& title)
{
    if (std::exchange(m_title, title) == title)
        return;
    setAccessibleName(title);
    update(m_titleSpace->geometry());
}

void Card::setBody(QWidget* body)
{
    if (qobject_cast<QAbstractScrollArea*>(body)) // Its own least size would count scroll bars that it may not need.
        body->setMinimumHeight(2 * fontMetrics().height());
    static_cast<QVBoxLayout*>(layout())->addWidget(body, 1);
}

void Card::addLeading(QWidget* widget)
{
    m_header->insertWidget(m_header->indexOf(m_titleSpace), widget);
}

void Card::addControl(QWidget* widget)
{
    m_header->addWidget(widget);
}

QToolButton* Card::addButton(QAction* action)
{
    auto* button = new QToolButton;
    // Newer versions of Qt would drop the ellipsis, which tells that a dialog follows.
    if (const QString text = action->text().remove(u'&'); text == action->iconText() + "…")
        action->setIconText(text);
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::TabFocus); // A click leaves the keyboard in the table.
    addControl(button);
    return button;
}

void Card::addGap()
{
    m_header->addSpacing(10);
}

int Card::heightAroundBody() const
{
    const QMargins margins = layout()->contentsMargins();
    return margins.top() + m_header->sizeHint().height() + layout()->spacing() + margins.bottom();
}

void Card::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    paintPanel(painter, rect(), 7, theme.card, theme.border);

    // Painted rather than a label: it holds users' names, and must give way to the controls.
    QFont titleFont = emphasized(font());
    titleFont.setPointSizeF(font().pointSizeF() * 1.1);
    painter.setFont(titleFont);
    painter.setPen(theme.text);
    const QRect area = m_titleSpace->geometry().adjusted(0, 0, -6, 0);
    paintTextLine(painter, area, Qt::AlignLeft, m_title);
}

} // namespace nodefit
