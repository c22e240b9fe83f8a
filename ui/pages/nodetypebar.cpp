#include "ui/pages/nodetypebar.h"

#include "ui/widgets/layouts.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>

namespace nodefit {

NodeTypeBar::NodeTypeBar()
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(11, 0, 8, 2);
    row->setSpacing(5);
    QLabel* hint = mutedLabel(tr("To move, drag a type or a row onto another type."));
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addSpacing(4);
    row->addWidget(hint, 1);
}

void NodeTypeBar::showTypes(const QList<Entry>& types)
{
    constexpr qsizetype maxButtons = 7;
    if (std::exchange(m_types, types) == types)
        return;
    for (QToolButton* button : std::exchange(m_buttons, {})) {
        button->hide();
        button->deleteLater();
    }
    for (const auto& [name, uses] : types.mid(0, maxButtons)) {
        auto* button = new QToolButton;
        button->setObjectName(name);
        const QString label = fontMetrics().elidedText(name, Qt::ElideMiddle, 150).replace(u'&', "&&");
        button->setText(uses > 0 ? QString("%1 · %2").arg(label).arg(uses) : label);
        button->setToolTip(uses > 0 ? tr("%n selection(s) on it. Click to move them.", nullptr, uses)
                                    : tr("In the plan, and not used by this hub."));
        button->setCursor(uses > 0 ? Qt::OpenHandCursor : Qt::ArrowCursor);
        button->setFocusPolicy(uses > 0 ? Qt::TabFocus : Qt::NoFocus);
        if (uses > 0) {
            button->installEventFilter(this);
            connect(button, &QToolButton::clicked, this, [this, button] { showMenu(*button); });
        }
        static_cast<QHBoxLayout*>(layout())->insertWidget(int(m_buttons.size()), button);
        m_buttons.append(button);
    }
}

void NodeTypeBar::takeRowsFrom(QWidget* viewport)
{
    viewport->installEventFilter(this);
}

QToolButton* NodeTypeBar::typeAt(QPoint global) const
{
    return qobject_cast<QToolButton*>(childAt(mapFromGlobal(global)));
}

void NodeTypeBar::showMenu(const QToolButton& button)
{
    const QString from = button.objectName();
    QMenu menu(this);
    for (const Entry& type : std::as_const(m_types)) {
        if (type.name != from)
            menu.addAction(tr("Move to %1").arg(QString(type.name).replace(u'&', "&&")), this,
                           [this, from, to = type.name] { emit moveRequested(from, to); });
    }
    menu.addAction(tr("Move to another type…"), this, [this, from] { emit otherTypeWanted(from); });
    menu.exec(button.mapToGlobal(button.rect().bottomLeft()));
}

// Not QDrag: nothing leaves the window, and the table would go on selecting under it.
bool NodeTypeBar::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseMove &&
        event->type() != QEvent::MouseButtonRelease)
        return false;
    const auto& mouse = static_cast<QMouseEvent&>(*event);
    const QPoint at = mouse.globalPosition().toPoint();
    if (event->type() == QEvent::MouseButtonPress) {
        m_pressed = mouse.button() == Qt::LeftButton ? std::optional(at) : std::nullopt;
        return false;
    }
    if (event->type() == QEvent::MouseButtonRelease)
        return finishDrag(static_cast<QWidget*>(watched), at);
    if (!m_pressed || !mouse.buttons().testFlag(Qt::LeftButton))
        return false;
    if ((at - *m_pressed).manhattanLength() >= QApplication::startDragDistance() && !std::exchange(m_isDragging, true))
        QApplication::setOverrideCursor(Qt::ClosedHandCursor);
    for (QToolButton* button : m_isDragging ? m_buttons : QList<QToolButton*>())
        button->setDown(button == watched || button == typeAt(at));
    return m_isDragging;
}

bool NodeTypeBar::finishDrag(QWidget* source, QPoint global)
{
    m_pressed.reset();
    if (!std::exchange(m_isDragging, false))
        return false;
    QApplication::restoreOverrideCursor();
    for (QToolButton* button : std::as_const(m_buttons))
        button->setDown(false);
    const QToolButton* target = typeAt(global);
    if (target && source->parent() != this)
        emit rowDropped(target->objectName());
    else if (target && target != source)
        emit moveRequested(source->objectName(), target->objectName());
    return false;
}

} // namespace nodefit
