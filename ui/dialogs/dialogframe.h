#pragma once

#include <QList>
#include <QString>

class QDialog;
class QPushButton;
class QWidget;

namespace nodefit {

/// Lays a large dialog out: its body, then options on the left and its buttons on the right. Gives the accepting one.
QPushButton* frameDialog(QDialog& dialog, const QString& title, QWidget* body, const QString& acceptText,
                         const QList<QWidget*>& options = {});

} // namespace nodefit
