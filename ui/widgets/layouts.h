#pragma once

#include <QList>
#include <QString>

class QLabel;
class QSplitter;
class QWidget;

namespace nodefit {

QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts);
/// Grey, and never read as HTML.
QLabel* mutedLabel(const QString& text = {}, QWidget* buddy = nullptr);
/// Text that wraps, can be selected, and stands in from a card's edge.
QLabel* noteLabel(const QString& text = {});
/// Makes `content` all that `parent` shows.
void fillWith(QWidget* parent, QWidget* content);

/// Cards of their natural heights, one above the other.
QWidget* cardColumn(const QList<QWidget*>& cards);

} // namespace nodefit
