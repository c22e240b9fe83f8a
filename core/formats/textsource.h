#pragma once

#include "core/base/progress.h"

#include <QByteArray>
#include <QString>
#include <QStringDecoder>
#include <QStringList>
#include <QStringView>

#include "core/base/inputerror.h"
#include <functional>
#include <memory>

struct gzFile_s;

namespace nodefit {

/// Text that is read piece by piece, so that a file of any size takes little memory. Its errors name no file.
class TextSource {
public:
    /// A file, gzipped or not, or standard input for "-": UTF-8, or what its byte order mark says.
    TextSource(const QString& path, Progress& progress);
    explicit TextSource(QString text) : m_buffer(std::move(text)) {}

    /// The first of the lines that are still unread, which stay so.
    QStringList peekLines(int count);
    /// Passes over what stands before the first line that `isStart` accepts, such as a title or a command's warnings.
    /// False, with nothing read, if none of the first 20 lines is such.
    bool skipTo(const std::function<bool(const QString&)>& isStart);
    /// Without its end. The view is valid until the next call.
    bool readLine(QStringView& line);
    /// The next stretch, or an empty one at the end. The view is valid until the next call.
    QStringView readPiece();
    /// The file's path. It is empty for other text.
    const QString& name() const { return m_name; }
    /// How many lines readLine() has given.
    int line() const { return m_line; }

private:
    bool refill();
    /// Of the next line in the buffer, or -1.
    qsizetype lineEnd() const;

    QString m_name;
    std::shared_ptr<gzFile_s> m_file;
    qint64 m_size = 0;
    Progress* m_progress = nullptr;
    QByteArray m_bytes;
    QStringDecoder m_decoder;
    QString m_buffer;
    qsizetype m_position = 0;
    /// Without any, the search for the end of a line is much quicker.
    bool m_hasReturns = true;
    int m_line = 0;
};

/// Hands `read` the file's text, and puts the file's name into the InputErrors that it throws.
void withTextOf(const QString& path, Progress& progress, const std::function<void(TextSource&)>& read);

/// Gives the error of each file that `read` refuses. Throws InputError if it refuses all, or if one does not exist.
QList<InputError> readEachFile(const QStringList& paths, const std::function<void(const QString&)>& read);
QString leftOutNote(const InputError& error);

/// Whether any of the lines starts with a match of the regular expression.
bool anyLineStarts(const QStringList& lines, const QString& pattern);

} // namespace nodefit
