#pragma once

#include <QByteArray>
#include <QList>
#include <QString>
#include <QStringList>

namespace nodefit {

/// A file that is past one of the stated limits.
struct Oversized {
    /// What stands before the file's path on the command line.
    QStringList command;
    QByteArray content;
    /// A part of the refusal.
    QString words;
};

QList<Oversized> oversizedFiles();

} // namespace nodefit
