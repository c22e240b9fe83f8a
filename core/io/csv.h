#pragma once

#include <QList>
#include <QStringList>

namespace nodefit {

/// One line, without its end. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
QString csvLine(const QStringList& cells, char separator = ',');

/// The rows that are not empty, with cells trimmed and the apostrophe of csvLine() taken off.
QList<QStringList> readCsv(const QString& text, char separator = ',');

} // namespace nodefit
