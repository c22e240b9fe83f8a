#include "core/formats/csv.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"

#include <QLatin1Char>

#include <csv.h>

#include <algorithm>

namespace nodefit {
namespace {

bool startsFormula(QStringView cell)
{
    return !cell.isEmpty() && QStringView(u"=+-@\t\r").contains(cell.front());
}

} // namespace

QString csvLine(const QStringList& cells, char separator)
{
    // Semicolons too: spreadsheets in many locales split there, which would bare the rest of a name.
    const QString needQuotes = QLatin1Char(separator) + QString("\";\r\n");
    QStringList formatted;
    for (QString cell : cells) {
        if (startsFormula(cell))
            cell.prepend(u'\'');
        if (std::ranges::any_of(std::as_const(cell), [&](QChar letter) { return needQuotes.contains(letter); }))
            cell = u'"' + cell.replace(u'"', "\"\"") + u'"';
        formatted.append(cell);
    }
    return formatted.join(QLatin1Char(separator));
}

/// A line that is no CSV at all has none.
static QStringList cellsIfAny(const QString& line, char separator)
{
    try {
        return readCsv(line, separator).value(0);
    } catch (const InputError&) {
        return {};
    }
}

struct CsvReader::Parser {
    csv_parser state{};
    QStringList cells;
    bool rowEnded = false;
    static void addCell(void* bytes, size_t size, void* parser)
    {
        QString cell = QString::fromUtf8(static_cast<const char*>(bytes), qsizetype(size)).trimmed();
        if (cell.startsWith(u'\'') && startsFormula(QStringView(cell).sliced(1)))
            cell.remove(0, 1);
        static_cast<Parser*>(parser)->cells.append(std::move(cell));
    }

    static void endRow(int /*terminator*/, void* parser) { static_cast<Parser*>(parser)->rowEnded = true; }

    void feed(QStringView line)
    {
        const QByteArray bytes = line.toUtf8().append('\n');
        csv_parse(&state, bytes.constData(), size_t(bytes.size()), addCell, endRow, this);
    }
};

CsvReader::CsvReader(TextSource& source, char separator)
    : m_source(source), m_separator(separator), m_parser(std::make_unique<Parser>())
{
    csv_init(&m_parser->state, CSV_REPALL_NL);
    csv_set_delim(&m_parser->state, static_cast<unsigned char>(separator));
}

CsvReader::~CsvReader()
{
    csv_free(&m_parser->state);
}

std::unique_ptr<CsvReader> CsvReader::atHeader(TextSource& source,
                                               const std::function<bool(const QStringList&)>& isHeader,
                                               std::string_view separators)
{
    const auto separatorOf = [&](const QString& line) {
        for (const char separator : separators) {
            if (isHeader(cellsIfAny(line, separator)))
                return separator;
        }
        return '\0';
    };
    if (!source.skipTo(separatorOf))
        return nullptr;
    auto reader = std::make_unique<CsvReader>(source, separatorOf(source.peekLines(1).first()));
    reader->next();
    return reader;
}

void CsvReader::forEachRow(const std::function<void(const QStringList&)>& take)
{
    for (const qsizetype width = cells().size(); next();) {
        try {
            if (!std::ranges::all_of(cells().mid(width), &QString::isEmpty))
                throw wrongWidth(cells().size(), width);
            take(cells());
        } catch (InputError& error) {
            error.placeOn(m_line);
            throw;
        }
    }
}

bool CsvReader::next()
{
    constexpr int maxLinesInRow = 1000;
    do {
        m_parser->cells.clear();
        m_parser->rowEnded = false;
        m_line = m_source.line() + 1;
        for (QStringView text; !m_parser->rowEnded; m_parser->feed(text)) {
            if (m_source.line() - m_line < maxLinesInRow && m_source.readLine(text))
                continue;
            if (m_source.line() < m_line)
                return false;
            throw InputError(Tr::tr("a quote in row %1 is never closed").arg(m_line), m_line);
        }
    } while (std::ranges::all_of(cells(), &QString::isEmpty));
    return true;
}

const QStringList& CsvReader::cells() const
{
    return m_parser->cells;
}

QList<QStringList> readCsv(const QString& text, char separator)
{
    TextSource source(text);
    QList<QStringList> rows;
    for (CsvReader reader(source, separator); reader.next();)
        rows.append(reader.cells());
    return rows;
}

InputError wrongWidth(qsizetype cells, qsizetype titles)
{
    return InputError(
        Tr::tr("this row has %1, and the header has %2").arg(Tr::tr("%n cell(s)", nullptr, int(cells))).arg(titles));
}

QString titleKey(const QString& title)
{
    return title.toLower().removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
}

qsizetype columnAmong(const QStringList& titles, const QStringList& keys)
{
    const auto found =
        std::ranges::find_if(titles, [&](const QString& title) { return keys.contains(titleKey(title)); });
    return found == titles.end() ? -1 : found - titles.begin();
}

} // namespace nodefit
