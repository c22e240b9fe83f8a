#pragma once

#include <QList>
#include <QSplitter>
#include <QString>

class QLabel;
class QWidget;

namespace nodefit {

QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts);
/// Grey, and never read as HTML.
QLabel* mutedLabel(const QString& text = {}, QWidget* buddy = nullptr);
/// Text that wraps, can be selected, and stands in from a card's edge.
QLabel* noteLabel(const QString& text = {});
/// Makes `content` all that `parent` shows.
void fillWith(QWidget* parent, QWidget* content);

/// Cards one above the other. Unless all keep their natural heights, those after the first share what is left.
QWidget* cardColumn(const QList<QWidget*>& cards, bool keepHeights = true);

} // namespace nodefit
