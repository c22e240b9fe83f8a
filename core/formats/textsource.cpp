#include "core/formats/textsource.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/files.h"

#include <QByteArrayView>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStringConverter>

#include <zlib.h>

#include <algorithm>

namespace nodefit {
namespace {

constexpr int pieceBytes = 256 * 1024;
constexpr qsizetype longestLine = 4'000'000;

} // namespace

TextSource::TextSource(const QString& path, Progress& progress)
    : m_name(path), m_size(QFileInfo(path).size()), m_progress(&progress), m_bytes(pieceBytes, Qt::Uninitialized)
{
    if (QFileInfo(path).isDir())
        throw InputError(Tr::tr("this is a folder, not a file"));
    if (path.startsWith(u":/")) { // An example that is compiled in, which zlib cannot open.
        m_buffer = readTextFile(path, longestLine);
        return;
    }
    gzFile file = path == "-" ? gzdopen(0, "rb") : gzopen(QFile::encodeName(path).constData(), "rb");
    if (!file)
        throw InputError(Tr::tr("cannot be read: %1").arg(qt_error_string()));
    m_file.reset(file, gzclose);
}

bool TextSource::refill()
{
    if (!m_file)
        return false;
    m_progress->reach(m_size > 0 ? double(gzoffset(m_file.get())) / double(m_size) : 0);
    const int count = gzread(m_file.get(), m_bytes.data(), pieceBytes);
    int fault = Z_OK;
    gzerror(m_file.get(), &fault);
    if (fault != Z_OK)
        throw InputError(fault == Z_ERRNO ? Tr::tr("cannot be read: %1").arg(qt_error_string())
                                          : Tr::tr("this gzip file is damaged or cut short"));
    const QByteArrayView bytes(m_bytes.constData(), count);
    if (!m_decoder.isValid())
        m_decoder = QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    m_buffer.remove(0, std::exchange(m_position, 0));
    m_buffer += QString(m_decoder(bytes));
    m_hasReturns = m_buffer.contains(u'\r');
    if (m_decoder.hasError() || m_buffer.contains(QChar::Null))
        throw InputError(Tr::tr("this is not UTF-8 text; save the file as UTF-8"));
    return count > 0;
}

QStringList TextSource::peekLines(int count)
{
    constexpr qsizetype reach = pieceBytes / 4;
    if (m_buffer.size() - m_position < reach)
        refill();
    static const QRegularExpression end("\r\n|\r|\n");
    return m_buffer.mid(m_position, reach).split(end).mid(0, count);
}

bool TextSource::skipTo(const std::function<bool(const QString&)>& isStart)
{
    const QStringList lines = peekLines(20);
    const auto start = std::ranges::find_if(lines, isStart);
    if (start == lines.end())
        return false;
    QStringView skipped;
    for (auto line = lines.begin(); line != start; ++line)
        readLine(skipped);
    return true;
}

qsizetype TextSource::lineEnd() const
{
    if (!m_hasReturns)
        return QStringView(m_buffer).indexOf(u'\n', m_position);
    const QChar* const end = m_buffer.cend();
    const QChar* found = std::find_if(m_buffer.cbegin() + m_position, end,
                                      [](QChar letter) { return letter == u'\n' || letter == u'\r'; });
    // A \r at the very end may be half of a \r\n.
    return found == end || (*found == u'\r' && found + 1 == end) ? -1 : found - m_buffer.cbegin();
}

bool TextSource::readLine(QStringView& line)
{
    qsizetype end = lineEnd();
    while (end < 0 && refill()) {
        if (m_buffer.size() > longestLine)
            throw InputError(Tr::tr("this line is longer than %1 characters").arg(longestLine), m_line + 1);
        end = lineEnd();
    }
    const QStringView text(m_buffer);
    if (m_position >= text.size())
        return false;
    if (end < 0)
        end = text.size() - (text.endsWith(u'\r') ? 1 : 0);
    line = text.sliced(m_position, end - m_position);
    m_position = std::min(text.size(), end + (m_hasReturns && text.sliced(end).startsWith(u"\r\n") ? 2 : 1));
    ++m_line;
    return true;
}

QStringView TextSource::readPiece()
{
    while (m_position >= m_buffer.size() && refill()) {
    }
    return QStringView(m_buffer).sliced(std::exchange(m_position, m_buffer.size()));
}

void withTextOf(const QString& path, Progress& progress, const std::function<void(TextSource&)>& read)
{
    try {
        TextSource source(path, progress);
        read(source);
    } catch (const InputError& error) {
        throw error.inFile(displayPath(path));
    }
}

QList<InputError> readEachFile(const QStringList& paths, const std::function<void(const QString&)>& read)
{
    QList<InputError> errors;
    for (const QString& path : paths) {
        try {
            read(path);
        } catch (const InputError& error) {
            if (path != u'-' && !QFileInfo::exists(path))
                throw;
            errors.append(error);
        }
    }
    if (!errors.isEmpty() && errors.size() == paths.size())
        throw InputError(errors.first());
    return errors;
}

QString leftOutNote(const InputError& error)
{
    return Tr::tr("A file was left out. %1.").arg(error.message());
}

bool anyLineStarts(const QStringList& lines, const QString& pattern)
{
    return lines.indexOf(QRegularExpression(pattern + ".*")) >= 0;
}

} // namespace nodefit
