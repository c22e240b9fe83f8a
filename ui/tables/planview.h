#pragma once

#include "ui/tables/planmodel.h"

#include <QAbstractItemDelegate>
#include <QKeyEvent>
#include <QPaintEvent>
#include <QResizeEvent>
#include <QTableView>
#include <QWidget>

namespace nodefit {

/// A table in the manner of a spreadsheet: type to edit, and a refused entry stays open with its reason.
class PlanView : public QTableView {
    Q_OBJECT

public:
    PlanView(Document& document, const TableSpec& spec);

    PlanModel& planModel() const { return *m_model; }

    /// -1 only while the table is empty.
    int currentRow() const { return currentIndex().row(); }
    /// Keeps the column, unless `field` names one.
    void goTo(int row, const FieldKey& field = {});

    /// Moves to the next snapshot, and keeps a row current.
    void showSnapshot(const Snapshot& snapshot, int node = -1);

    void showColumns(ColumnSet set);
    QList<int> visibleColumns() const;
    using QTableView::selectedIndexes;

    /// Explains a refusal at the current cell.
    void complain(const QString& cause);

    /// Tall enough for this many rows.
    int heightFor(int rows) const;
    /// Wide enough for the columns that are shown.
    int naturalWidth() const;

signals:
    void snapshotShown();
    void currentRowChanged();
    void columnsShown(nodefit::ColumnSet set);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void commitData(QWidget* editor) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Tells whether that has changed any.
    bool hideOtherColumns();
    void measureColumns();
    void measureNames();
    void layOutColumns();

    Document& m_document;
    PlanModel* m_model;
    QList<int> m_naturalWidths;
    ColumnSet m_columnSet = ColumnSet::Main;
    int m_nameWidth = 0;
    bool m_refused = false;
    bool m_compares = false;
};

} // namespace nodefit
