#pragma once

#include <QList>
#include <QString>
#include <QStringList>

#include <functional>
#include <limits>
#include <optional>

namespace nodefit {

/// Rows of text under titles, for a terminal or a page.
struct TextTable {
    QStringList titles;
    QList<bool> numeric;
    QList<QStringList> rows;
};

/// A table of results that the window, the command line and the report all show. Cells are worded on demand.
struct Listing {
    struct Column {
        QString title;
        std::function<QString(int)> text;
        /// Set on a column of numbers. An unknown number sorts last.
        std::function<std::optional<double>(int)> value;
        QString help;
        std::function<QString(int)> explanation;
        /// Whether the cell should catch the eye.
        std::function<bool(int)> flagged;
        /// Set on a column that can be edited: what its editor starts with.
        std::function<QString(int)> typed;
    };

    int rows = 0;
    QList<Column> columns;

    TextTable table(int maxRows = std::numeric_limits<int>::max()) const;
    /// The rows' positions, in the order of one column.
    QList<int> sortedBy(int column, Qt::SortOrder order) const;
};

/// Builds a Listing over records, of which it keeps a copy. Columns are functions of a record, or its members.
template <class Record>
class ListingOf : public Listing {
public:
    template <class Result>
    using OfRecord = std::function<Result(const Record&)>;

    explicit ListingOf(const QList<Record>& records) : Listing{int(records.size())}, m_records(records) {}

    ListingOf& text(const QString& title, const OfRecord<QString>& wording)
    {
        columns.append({title, byRow(wording)});
        return *this;
    }

    /// `value` gives a number or an optional one. `wording` gets the number; an unknown one is a dash.
    ListingOf& number(const QString& title, const auto& value, const auto& wording)
    {
        using Number = typename decltype(std::optional(std::invoke(value, m_records.first())))::value_type;
        return addNumbers<Number>(title, value, wording);
    }

    ListingOf& count(const QString& title, const OfRecord<std::optional<qint64>>& value)
    {
        return addNumbers<qint64>(title, value, [](qint64 amount) { return QString::number(amount); });
    }

    // These add to the last column.
    ListingOf& help(const QString& sentence)
    {
        columns.last().help = sentence;
        return *this;
    }
    /// A column of numbers then still sorts by those.
    ListingOf& worded(const OfRecord<QString>& wording)
    {
        columns.last().text = byRow(wording);
        return *this;
    }
    ListingOf& explained(const OfRecord<QString>& wording)
    {
        columns.last().explanation = byRow(wording);
        return *this;
    }
    ListingOf& editable(const OfRecord<QString>& wording)
    {
        columns.last().typed = byRow(wording);
        return *this;
    }

    ListingOf& flagged(const OfRecord<bool>& test)
    {
        columns.last().flagged = byRow(test);
        return *this;
    }

private:
    template <class Result>
    std::function<Result(int)> byRow(const OfRecord<Result>& function) const
    {
        return [records = m_records, function](int row) { return function(records[row]); };
    }

    template <class Number>
    ListingOf& addNumbers(const QString& title, const OfRecord<std::optional<Number>>& value,
                          const std::function<QString(Number)>& wording)
    {
        const auto known = byRow(value);
        const auto worded = [=](int row) {
            const std::optional<Number> number = known(row);
            return number ? wording(*number) : QString("–");
        };
        columns.append({title, worded, known});
        return *this;
    }

    QList<Record> m_records;
};

/// A size such as "~512 MiB" in the unit of `sample`, so that a column has only one. Other text stays as it is.
QString inUnitOf(const QString& sample, const QString& text);

} // namespace nodefit
