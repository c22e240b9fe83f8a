#include "ui/tables/planview.h"

#include "ui/tables/celldelegate.h"
#include "ui/tables/groupedheader.h"
#include "ui/widgets/errorbubble.h"

#include <QAbstractItemDelegate>
#include <QItemSelectionModel>
#include <QKeyEvent>
#include <QLineEdit>
#include <QResizeEvent>

namespace nodefit {
namespace {

constexpr int rightMargin = 5;

int padded(int textWidth, const Column& column)
{
    const QMargins margins = cellMargins(column.numeric);
    return margins.left() + textWidth + margins.right();
}

} // namespace

PlanView::PlanView(Document& document, const TableSpec& spec)
    : m_document(document), m_model(new PlanModel(document, spec, this))
{
    setHorizontalHeader(new GroupedHeader(spec.columns));
    setModel(m_model);
    giveTableLook(*this);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);

    measureColumns();
    showColumns(ColumnSet::Main);
    connect(m_model, &PlanModel::refused, this, [this](const QModelIndex& index, const QString& cause) {
        m_refused = true;
        ErrorBubble::showAt(viewport(), visualRect(index), cause);
    });
}

void PlanView::goTo(int row, const FieldKey& field)
{
    const QList<Column>& columns = m_model->spec().columns;
    int column = std::max(0, currentIndex().column());
    if (const auto named = std::ranges::find(columns, field, &Column::field);
        !field.isEmpty() && named != columns.end())
        column = int(named - columns.begin());
    if (isColumnHidden(column))
        showColumns(columns[column].set);
    const QModelIndex index = m_model->index(std::min(row, m_model->rowCount() - 1), column);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    if (isVisible())
        scrollTo(index);
}

void PlanView::showSnapshot(const Snapshot& snapshot, int node)
{
    const QStringList before = m_model->keys();
    const int row = currentRow();
    m_model->show(snapshot, node);
    if (m_compares != (snapshot->baseline != nullptr)) {
        m_compares = !m_compares;
        measureColumns();
        layOutColumns();
    }
    if (hideOtherColumns())
        layOutColumns();
    emit snapshotShown();
    if (m_model->keys() == before)
        return;
    measureNames();
    // The same record stays current if it is still there, as after an undone move or on another node.
    const int moved = int(m_model->keys().indexOf(before.value(row)));
    if (const int wanted = moved >= 0 ? moved : std::max(0, row); m_model->rowCount() > 0 && wanted != currentRow())
        goTo(wanted);
}

bool PlanView::hideOtherColumns()
{
    bool hasChanged = false;
    for (int index = 0; const Column& column : m_model->spec().columns) {
        const bool isHidden =
            index > 0 && (!column.isShownIn(m_columnSet) || (column.isNeeded && !column.isNeeded(m_document.plan())));
        hasChanged |= isHidden != isColumnHidden(index);
        setColumnHidden(index++, isHidden);
    }
    return hasChanged;
}

void PlanView::showColumns(ColumnSet set)
{
    const QList<Column>& columns = m_model->spec().columns;
    m_columnSet = set;
    hideOtherColumns();
    layOutColumns();
    if (currentIndex().isValid() && isColumnHidden(currentIndex().column()))
        goTo(currentRow(), columns.first().field);
    emit columnsShown(set);
}

QList<int> PlanView::visibleColumns() const
{
    QList<int> columns;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (!isColumnHidden(column))
            columns.append(column);
    }
    return columns;
}

void PlanView::complain(const QString& cause)
{
    ErrorBubble::showAt(viewport(), visualRect(currentIndex()), cause);
}

int PlanView::heightFor(int rows) const
{
    return horizontalHeader()->sizeHint().height() + rows * verticalHeader()->defaultSectionSize();
}

int PlanView::naturalWidth() const
{
    int width = rightMargin + std::max(0, m_nameWidth - m_naturalWidths.first());
    for (const int column : visibleColumns())
        width += m_naturalWidths[column];
    return width;
}

void PlanView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    if (current.row() != previous.row()) {
        viewport()->update();
        emit currentRowChanged();
    }
}

void PlanView::commitData(QWidget* editor)
{
    m_refused = false;
    QTableView::commitData(editor);
}

void PlanView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint)
{
    const bool refused = std::exchange(m_refused, false);
    if (editor->isHidden())
        return; // The edit has changed the rows, which closed it already.
    const bool finishedByKey = hint == QAbstractItemDelegate::SubmitModelCache ||
                               hint == QAbstractItemDelegate::EditNextItem ||
                               hint == QAbstractItemDelegate::EditPreviousItem;
    auto* line = qobject_cast<QLineEdit*>(editor);
    if (refused && finishedByKey && line && line->hasFocus() && line->geometry().intersects(visualRect(currentIndex())))
        line->selectAll();
    else
        QTableView::closeEditor(editor, hint);
}

void PlanView::keyPressEvent(QKeyEvent* event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && state() != EditingState && currentIndex().flags().testFlag(Qt::ItemIsEditable))
        edit(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void PlanView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    paintEmptyHint(*this, m_model->spec().emptyHint);
}

void PlanView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    layOutColumns();
}

void PlanView::measureColumns()
{
    m_naturalWidths.clear();
    for (const Column& column : m_model->spec().columns) {
        const QString change = !m_compares || !column.figure ? QString()
                               : column.changesByCount       ? QString(" ▼8")
                                                             : QString(" ▼88%");
        m_naturalWidths.append(padded(std::max(fontMetrics().horizontalAdvance(column.title),
                                               fontMetrics().horizontalAdvance(column.sample + change)),
                                      column));
    }
}

void PlanView::measureNames()
{
    constexpr int widest = 260;
    const QStringList& names = m_model->keys();
    const auto longest = std::ranges::max_element(names, {}, &QString::size);
    const int text = longest == names.end() ? 0 : fontMetrics().horizontalAdvance(*longest);
    const int width = std::min(widest, padded(text, m_model->spec().columns.first()));
    if (std::exchange(m_nameWidth, width) != width)
        layOutColumns();
}

// From samples rather than from the cells, so that columns stand still while figures change.
void PlanView::layOutColumns()
{
    const QList<int> columns = visibleColumns();
    QList<int> widths = m_naturalWidths;
    int spare = viewport()->width() - rightMargin;
    for (const int column : columns)
        spare -= widths[column];
    // Long names take what is spare; if the table scrolls anyway, they take what they need, but leave most of it in
    // view.
    const int wanted = std::max(0, m_nameWidth - widths[0]);
    const int forNames = std::min(wanted, spare < 0 ? std::max(0, viewport()->width() * 2 / 5 - widths[0]) : spare);
    widths[0] += forNames;
    spare = std::max(0, spare - forNames);
    const auto weightOf = [&](int column) { return m_model->spec().columns[column].stretches ? 8 : 1; };
    int weights = 0;
    for (const int column : columns)
        weights += weightOf(column);
    for (const int column : columns) {
        const int extra = spare * weightOf(column) / weights;
        weights -= weightOf(column);
        spare -= extra;
        setColumnWidth(column, widths[column] + extra);
    }
}

} // namespace nodefit
