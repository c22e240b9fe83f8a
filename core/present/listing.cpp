#include "core/present/listing.h"

#include "core/base/wording.h"

#include "core/units/decimal.h"
#include <QCollator>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace nodefit {
namespace {

QList<int> positionsUpTo(int count)
{
    QList<int> positions(count);
    std::iota(positions.begin(), positions.end(), 0);
    return positions;
}

} // namespace

TextTable Listing::table(int maxRows) const
{
    TextTable table;
    table.rows.resize(std::min(rows, maxRows));
    for (const Column& column : columns) {
        table.titles.append(column.title);
        table.numeric.append(bool(column.value));
        for (int row = 0; row < table.rows.size(); ++row)
            table.rows[row].append(column.text(row));
    }
    return table;
}

QList<int> Listing::sortedBy(int column, Qt::SortOrder order) const
{
    QList<int> positions = positionsUpTo(rows);
    if (column < 0 || column >= columns.size())
        return positions;
    const bool ascending = order == Qt::AscendingOrder;
    if (const auto& value = columns[column].value) {
        QList<std::pair<bool, double>> keys;
        for (int row = 0; row < rows; ++row) {
            const std::optional<double> number = value(row);
            keys.append({!number, number.value_or(0) * (ascending ? 1 : -1)});
        }
        std::ranges::stable_sort(positions, {}, [&](int row) { return keys.at(row); });
    } else {
        QCollator collator{QLocale(QLocale::English)};
        collator.setNumericMode(true);
        std::vector<QCollatorSortKey> keys;
        keys.reserve(size_t(rows));
        for (int row = 0; row < rows; ++row)
            keys.push_back(collator.sortKey(columns[column].text(row)));
        std::ranges::stable_sort(positions, [&](int one, int other) {
            return keys.at(ascending ? one : other) < keys.at(ascending ? other : one);
        });
    }
    return positions;
}

QString inUnitOf(const QString& sample, const QString& text)
{
    static const QString prefixes = "KMGT";
    if (!sample.endsWith(u"iB") || !text.endsWith(u"iB") || text.last(3) == sample.right(3))
        return text;
    static const QRegularExpression size(R"(^(~?)([\d.]+) ([KMGT])iB$)");
    const QRegularExpressionMatch parts = size.match(text);
    if (!parts.hasMatch())
        return text;
    const double factor =
        std::pow(1024.0, double(prefixes.indexOf(parts.captured(3)) - prefixes.indexOf(sample[sample.size() - 3])));
    const double amount = parts.captured(2).toDouble() * factor;
    if (factor > 1 && amount != std::floor(amount))
        return text; // It is rounded, and a smaller unit would show digits that it does not have.
    return parts.captured(1) + decimalText(qRound64(amount * 1000), 1000, amount < 100 ? 3 : 0) + u' ' +
           sample.right(3);
}

} // namespace nodefit
