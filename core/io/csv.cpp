#include "core/io/csv.h"

#include "core/io/inputerror.h"
#include "core/io/wording.h"

#include <csv.h>

#include <algorithm>

namespace nodefit {
namespace {

bool startsFormula(QStringView cell)
{
    return !cell.isEmpty() && QStringView(u"=+-@\t\r").contains(cell.front());
}

struct Rows {
    QList<QStringList> done;
    QStringList current;
};

void addCell(void* bytes, size_t size, void* rows)
{
    const QString cell = QString::fromUtf8(static_cast<const char*>(bytes), qsizetype(size)).trimmed();
    const bool guarded = cell.startsWith(u'\'') && startsFormula(cell.mid(1));
    static_cast<Rows*>(rows)->current.append(guarded ? cell.mid(1) : cell);
}

void endRow(int /*terminator*/, void* rows)
{
    auto& [done, current] = *static_cast<Rows*>(rows);
    if (!std::ranges::all_of(current, &QString::isEmpty))
        done.append(current);
    current.clear();
}

} // namespace

QString csvLine(const QStringList& cells, char separator)
{
    // Semicolons too: spreadsheets in many locales split there, which would bare the rest of a name.
    const QString needQuotes = QLatin1Char(separator) + QString("\";\r\n");
    QStringList spelt;
    for (QString cell : cells) {
        if (startsFormula(cell))
            cell.prepend(u'\'');
        if (std::ranges::any_of(std::as_const(cell), [&](QChar letter) { return needQuotes.contains(letter); }))
            cell = u'"' + cell.replace(u'"', "\"\"") + u'"';
        spelt.append(cell);
    }
    return spelt.join(QLatin1Char(separator));
}

QList<QStringList> readCsv(const QString& text, char separator)
{
    const QByteArray bytes = text.toUtf8();
    Rows rows;
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_space_func(&parser, [](unsigned char letter) { return int(letter == ' '); });
    const bool whole = csv_parse(&parser, bytes.data(), bytes.size(), addCell, endRow, &rows) == size_t(bytes.size()) &&
                       csv_fini(&parser, addCell, endRow, &rows) == 0;
    csv_free(&parser);
    if (!whole)
        throw InputError(Tr::tr("a quote in row %1 is never closed").arg(rows.done.size() + 1));
    return rows.done;
}

} // namespace nodefit
