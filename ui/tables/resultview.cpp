#include "ui/tables/resultview.h"

#include "core/formats/csv.h"
#include "ui/tables/celldelegate.h"
#include "ui/tables/snapshotmodel.h"
#include "ui/theme/textline.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QItemSelection>
#include <QItemSelectionModel>
#include <QItemSelectionRange>
#include <QKeySequence>
#include <QSignalBlocker>

#include <numeric>

#include <QTimer>

namespace nodefit {

void ListingModel::show(const Listing& listing)
{
    const QList<int> order = listing.sortedBy(m_sortColumn, m_sortOrder);
    QStringList keys;
    for (const int row : order)
        keys.append(listing.columns.first().text(row));
    if (listing.columns.size() != m_listing.columns.size()) {
        moveTo({}, [] {});
        beginResetModel();
        m_listing = {0, listing.columns};
        endResetModel();
    }
    moveTo(keys, [&] {
        m_listing = listing;
        m_order = order;
    });
}

void ListingModel::sort(int column, Qt::SortOrder order)
{
    m_sortColumn = column;
    m_sortOrder = order;
    show(Listing(m_listing));
}

Qt::ItemFlags ListingModel::flags(const QModelIndex& index) const
{
    const bool isEditable = onEdit && index.isValid() && m_listing.columns[index.column()].typed;
    return SnapshotModel::flags(index) | (isEditable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool ListingModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || value == index.data(Qt::EditRole))
        return false;
    onEdit(sourceRow(index.row()), index.column(), value.toString());
    return true;
}

QVariant ListingModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::DisplayRole)
        return m_listing.columns[section].title;
    return role == Qt::ToolTipRole ? plainToolTip(m_listing.columns[section].help) : QVariant();
}

QVariant ListingModel::cell(const QModelIndex& index, int role) const
{
    const Listing::Column& column = m_listing.columns[index.column()];
    const int row = m_order[index.row()];
    switch (role) {
    case Qt::DisplayRole:
        return column.text(row);
    case Qt::EditRole:
        return column.typed ? column.typed(row) : column.text(row);
    case CompletionsRole:
        return completions.value(index.column());
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (column.value ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ToolTipRole:
        return plainToolTip(column.explanation ? column.explanation(row)
                            : column.value     ? column.help
                                               : column.text(row));
    case ToneRole:
        return int(column.flagged && column.flagged(row)             ? Tone::Flagged
                   : index.column() == 0 || (onEdit && column.typed) ? Tone::Typed
                                                                     : Tone::Computed);
    default:
        return {};
    }
}

ResultView::ResultView(const QString& name) : m_model(new ListingModel(this)), m_header(new GroupedHeader({}))
{
    setHorizontalHeader(m_header);
    setModel(m_model);
    giveTableLook(*this);
    setAccessibleName(name);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    m_header->setSectionsClickable(true);
    m_header->setSortIndicator(-1, Qt::AscendingOrder);
    m_header->setSortIndicatorShown(true);
    QAction* copy = addAction(tr("Copy table"), QKeySequence::Copy, this, &ResultView::copyTable);
    copy->setShortcutContext(Qt::WidgetShortcut);
    connect(m_header, &QHeaderView::sortIndicatorChanged, this, [this](int column, Qt::SortOrder order) {
        const QList<int> picked = selectedRows();
        keepingCurrent([&] { m_model->sort(column, order); });
        if (selectionMode() == MultiSelection || picked.size() > 1)
            selectRows(picked);
        measureColumns();
        scrollToTop();
    });
    connect(this, &QTableView::doubleClicked, this, [this] { emit rowActivated(currentRow()); });
}

void ResultView::showListing(const Listing& listing, const QString& hint)
{
    m_hint = hint;
    QList<Column> columns;
    for (const Listing::Column& column : listing.columns)
        columns.append({.title = column.title, .numeric = bool(column.value)});
    m_header->setColumns(columns);
    keepingCurrent([&] { m_model->show(listing); });
    measureColumns();
    viewport()->update();
}

void ResultView::keepingCurrent(const std::function<void()>& change)
{
    // Whoever looks at the top row wants the best, not the one that was.
    const QString key = currentIndex().row() > 0 ? m_model->keys().value(currentIndex().row()) : QString();
    const int place = currentIndex().row();
    const int column = std::max(0, currentIndex().column());
    {
        const QSignalBlocker quiet(this);
        setAutoScroll(false);
        change();
        const int row = m_model->keys().value(place) == key ? place : int(m_model->keys().indexOf(key));
        selectionModel()->setCurrentIndex(m_model->index(std::max(0, row), column),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        setAutoScroll(true);
    }
    emit currentRowChanged();
}

QList<int> ResultView::selectedRows() const
{
    QList<int> rows;
    for (const QModelIndex& index : selectionModel()->selectedRows())
        rows.append(m_model->sourceRow(index.row()));
    std::ranges::sort(rows);
    return rows;
}

void ResultView::selectRows(const QList<int>& rows)
{
    QList<int> shown;
    for (const int row : rows)
        shown.append(m_model->rowOf(row));
    std::ranges::sort(shown);
    QItemSelection runs;
    for (qsizetype first = 0, last = 0; first < shown.size(); first = ++last) {
        while (shown.value(last + 1, -1) == shown[last] + 1)
            ++last;
        runs.append({m_model->index(shown[first], 0), m_model->index(shown[last], m_model->columnCount() - 1)});
    }
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void ResultView::goTo(int row)
{
    setCurrentIndex(m_model->index(m_model->rowOf(row), std::max(0, currentIndex().column())));
    // The rows may be new, and not laid out yet.
    QTimer::singleShot(0, this, [this] { scrollTo(currentIndex()); });
}

void ResultView::pickWithTicks()
{
    setSelectionMode(MultiSelection);
}

int ResultView::heightFor(int rows) const
{
    return m_header->sizeHint().height() + rows * verticalHeader()->defaultSectionSize();
}

void ResultView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    viewport()->update();
    if (current.row() != previous.row())
        emit currentRowChanged();
}

void ResultView::keyPressEvent(QKeyEvent* event)
{
    const int column = currentIndex().column();
    if (column >= 0 && event->key() == Qt::Key_Space && selectionMode() != MultiSelection) {
        const bool ascends =
            m_header->sortIndicatorSection() == column && m_header->sortIndicatorOrder() == Qt::AscendingOrder;
        m_header->setSortIndicator(column, ascends ? Qt::DescendingOrder : Qt::AscendingOrder);
    } else if (column >= 0 && selectionMode() != MultiSelection &&
               (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        if (state() != EditingState && currentIndex().flags().testFlag(Qt::ItemIsEditable))
            edit(currentIndex());
        else
            emit rowActivated(currentRow());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void ResultView::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    paintEmptyHint(*this, m_hint);
}

void ResultView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    layOutColumns();
}

// From a sample of the rows, and never narrower than before, so that columns stand still while figures change.
void ResultView::measureColumns()
{
    constexpr int sampleRows = 60;
    const Listing& listing = m_model->listing();
    m_widths.resize(listing.columns.size());
    for (qsizetype index = 0; index < m_widths.size(); ++index) {
        const Listing::Column& column = listing.columns[index];
        qreal widest =
            textWidth(font(), m_header->sortIndicatorSection() == index ? column.title + u'↑' : column.title);
        for (int row = 0; row < listing.rows; row += 1 + listing.rows / sampleRows)
            widest = std::max(widest, textWidth(column.flagged ? emphasized(font()) : font(), column.text(row)));
        const QMargins margins = cellMargins(bool(column.value));
        m_widths[index] =
            std::max(m_widths[index], int(widest) + (index == 0 && selectionMode() == MultiSelection ? tickWidth : 0) +
                                          margins.left() + margins.right() + 3);
    }
    layOutColumns();
}

void ResultView::layOutColumns()
{
    constexpr int narrowestText = 110;
    QList<qreal> widths(m_widths.begin(), m_widths.end());
    int spare = viewport()->width() - 5 - std::accumulate(m_widths.begin(), m_widths.end(), 0);
    shrinkWidest(widths, -spare, narrowestText);
    for (int column = 0; column < widths.size(); ++column) {
        const int extra = std::max(0, spare) / int(widths.size() - column);
        spare -= extra;
        setColumnWidth(column, int(widths[column]) + extra);
    }
}

void ResultView::copyTable() const
{
    const TextTable table = m_model->listing().table();
    QStringList lines{csvLine(table.titles, '\t')};
    for (int row = 0; row < m_model->rowCount(); ++row)
        lines.append(csvLine(table.rows[m_model->sourceRow(row)], '\t'));
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
}

} // namespace nodefit
