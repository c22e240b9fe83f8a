#pragma once

#include <QStringList>

class QWidget;

namespace nodefit {

/// Shows how to fetch a hub's history, and then asks for its files. It gives none if the user cancels.
QStringList askForHistory(QWidget* parent);

} // namespace nodefit
