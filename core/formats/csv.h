#pragma once

#include "core/base/inputerror.h"
#include "core/formats/textsource.h"

#include <QList>
#include <QStringList>

namespace nodefit {

/// One line, without its end. A cell that a spreadsheet would run as a formula gets a leading apostrophe.
QString csvLine(const QStringList& cells, char separator = ',');

/// Gives the rows that are not empty, with cells trimmed and the apostrophe of csvLine() taken off.
class CsvReader {
public:
    CsvReader(TextSource& source, char separator);
    ~CsvReader();

    /// Starts after the first row that `isHeader` accepts, with one of `separators` between its cells.
    /// Whatever stands above it is passed over. Null if none of the first lines is such a row.
    static std::unique_ptr<CsvReader> atHeader(TextSource& source,
                                               const std::function<bool(const QStringList&)>& isHeader,
                                               std::string_view separators = ",;\t");

    /// The rows under the present one, which is their header. None may be wider than that.
    /// An InputError from `take` gets the row's line.
    void forEachRow(const std::function<void(const QStringList&)>& take);
    /// False at the end. Throws InputError.
    bool next();
    const QStringList& cells() const;
    /// Where the row starts.
    int line() const { return m_line; }
    /// Spreadsheets part cells with semicolons where the comma is the decimal mark.
    bool hasDecimalComma() const { return m_separator == ';'; }

private:
    struct Parser;

    TextSource& m_source;
    char m_separator;
    std::unique_ptr<Parser> m_parser;
    int m_line = 0;
};

QList<QStringList> readCsv(const QString& text, char separator = ',');

InputError wrongWidth(qsizetype cells, qsizetype titles);

/// A column's title as readers compare it: "Memory (GiB)" is "memorygib".
QString titleKey(const QString& title);
/// The first column whose titleKey() is one of `keys`, or -1.
qsizetype columnAmong(const QStringList& titles, const QStringList& keys);

} // namespace nodefit
