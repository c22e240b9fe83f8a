#pragma once

#include <QByteArray>
#include <QString>

namespace nodefit {

/// The name by which messages call `path`; "-" is standard input.
QString displayPath(const QString& path);

/// The bytes of a file, or of standard input for "-".
QByteArray readFile(const QString& path, qint64 maxBytes);
/// UTF-8, or what its byte order mark says. `path` is for the message.
QString decodedText(const QByteArray& bytes, const QString& path);

QString readTextFile(const QString& path, qint64 maxBytes);

/// Replaces the file in one step, or throws and leaves it as it was.
void saveFile(const QString& path, const QByteArray& content);

} // namespace nodefit
