#include "ui/widgets/searchbox.h"

#include "core/base/wording.h"

#include <QTableView>

namespace nodefit {

SearchBox::SearchBox(QTableView& table, int columns) : m_table(table), m_columns(columns)
{
    setPlaceholderText(Tr::tr("Search"));
    setAccessibleName(Tr::tr("Search"));
    setClearButtonEnabled(true);
    setFixedWidth(fontMetrics().horizontalAdvance("kube-system") + 34);
    hide();
    connect(this, &QLineEdit::textChanged, this, &SearchBox::apply);
    connect(this, &QLineEdit::returnPressed, &table, qOverload<>(&QWidget::setFocus));
    connect(table.model(), &QAbstractItemModel::layoutChanged, this, &SearchBox::apply);
}

void SearchBox::apply()
{
    constexpr int fewRows = 12;
    const QAbstractItemModel& model = *m_table.model();
    const bool isLong = model.rowCount() > fewRows;
    const QString wanted = isLong ? text().trimmed() : QString();
    setVisible(isLong);
    if (wanted.isEmpty() && !isOfNoInterest && !m_hidesAny)
        return;
    m_hidesAny = false;
    int firstShown = -1;
    for (int row = 0; row < model.rowCount(); ++row) {
        // The row that is being worked on stays, although an edit has made it stop matching.
        bool isShown =
            (row == m_table.currentIndex().row() && m_table.isAncestorOf(QWidget::window()->focusWidget())) ||
            (wanted.isEmpty() && !(isOfNoInterest && isOfNoInterest(row)));
        for (int column = 0; column < m_columns && !isShown && !wanted.isEmpty(); ++column)
            isShown = model.index(row, column).data().toString().contains(wanted, Qt::CaseInsensitive);
        m_table.setRowHidden(row, !isShown);
        m_hidesAny |= !isShown;
        firstShown = firstShown < 0 && isShown ? row : firstShown;
    }
    if (const QModelIndex current = m_table.currentIndex();
        current.isValid() && firstShown >= 0 && m_table.isRowHidden(current.row()))
        m_table.setCurrentIndex(current.siblingAtRow(firstShown));
}

} // namespace nodefit
