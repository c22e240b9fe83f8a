#pragma once

#include <QLineEdit>

#include <functional>

class QTableView;

namespace nodefit {

/// Hides the rows of a table that lack what is typed. It shows itself only while the table is long.
class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    /// It looks in the first `columns` columns.
    SearchBox(QTableView& table, int columns);

    /// While nothing is typed, these rows are hidden, unless one is the current row.
    std::function<bool(int row)> isOfNoInterest;

    /// It must be called when the table's rows have changed.
    void apply();

private:
    QTableView& m_table;
    int m_columns;
    bool m_hidesAny = false;
};

} // namespace nodefit
