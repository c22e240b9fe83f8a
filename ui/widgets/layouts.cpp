#include "ui/widgets/layouts.h"

#include <QLabel>
#include <QPalette>
#include <QSplitter>
#include <QVBoxLayout>
#include <QWidget>

namespace nodefit {

QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts)
{
    auto* result = new QSplitter(orientation);
    result->setChildrenCollapsible(false);
    for (QWidget* part : parts)
        result->addWidget(part);
    return result;
}

QLabel* mutedLabel(const QString& text, QWidget* buddy)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setBuddy(buddy);
    if (buddy && buddy->accessibleName().isEmpty())
        buddy->setAccessibleName(text);
    return label;
}

QLabel* noteLabel(const QString& text)
{
    QLabel* label = mutedLabel(text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setContentsMargins(11, 0, 8, 2);
    return label;
}

void fillWith(QWidget* parent, QWidget* content)
{
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->addWidget(content);
}

QWidget* cardColumn(const QList<QWidget*>& cards, bool keepHeights)
{
    auto* result = new QWidget;
    auto* layout = new QVBoxLayout(result);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    for (QWidget* card : cards)
        layout->addWidget(card, keepHeights || card == cards.first() ? 0 : 1);
    if (keepHeights)
        layout->addStretch();
    return result;
}

} // namespace nodefit
