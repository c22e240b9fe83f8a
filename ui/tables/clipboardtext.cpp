#include "ui/tables/clipboardtext.h"

#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/model/edits.h"
#include "core/planning/typeedits.h"

#include <QMap>

namespace nodefit {
namespace {

constexpr qsizetype maxPastedRows = 2000;

int columnTitled(const QList<Column>& columns, const QString& text)
{
    const auto same = [&](const QString& name) {
        return !name.isEmpty() && name.compare(text, Qt::CaseInsensitive) == 0;
    };
    auto found = std::ranges::find_if(columns, [&](const Column& column) { return same(column.fullTitle()); });
    if (found == columns.end())
        found = std::ranges::find_if(
            columns, [&](const Column& column) { return same(column.field.path()) || same(column.title); });
    return found == columns.end() ? -1 : int(found - columns.begin());
}

/// The columns that `row` names, if most of its cells name one.
std::optional<QList<int>> asTitles(const QList<Column>& columns, const QStringList& row)
{
    QList<int> named;
    for (const QString& cell : row)
        named.append(columnTitled(columns, cell));
    if (2 * named.count(-1) >= named.size())
        return {};
    for (qsizetype index = 0; index < row.size(); ++index) {
        if (named[index] >= 0 || row[index].isEmpty())
            continue;
        QStringList titles;
        for (const Column& column : columns)
            titles.append(column.fullTitle());
        throw InputError(Tr::tr("no column is called %1; the nearest is %2")
                             .arg(cited(row[index]), cited(nearestWord(row[index], titles))));
    }
    return named;
}

void pasteRows(Plan& plan, const PlanModel& model, QList<QStringList> rows, PasteTarget target)
{
    const TableSpec& spec = model.spec();
    int skipped = 0;
    if (const auto titled = rows.size() > 1 ? asTitles(spec.columns, rows.first()) : std::nullopt) {
        target.columns = *titled;
        rows.removeFirst();
        skipped = 1;
    }
    Place end = model.placeAfter(-1);
    for (int offset = 0; offset < rows.size(); ++offset) {
        const QString where = Tr::tr("row %1").arg(offset + skipped + 1);
        Place place = end;
        if (target.row + offset < model.rowCount()) {
            place = model.placeOf(target.row + offset);
        } else {
            insertRecord(plan, end, spec.scheduler);
            ++end.index;
        }
        for (qsizetype cell = 0; cell < rows[offset].size(); ++cell) {
            const QString& text = rows[offset][cell];
            const int index = target.columns.value(cell, -1);
            if (index < 0 && !text.isEmpty())
                throw InputError(Tr::tr("%1 has %2 where the table has no column").arg(where, cited(text)));
            if (index < 0 || spec.columns[index].field.isEmpty())
                continue;
            try {
                typeIntoCell(plan, place.at(spec.columns[index].field), text);
            } catch (const InputError& error) {
                throw InputError(where + ", " + spec.columns[index].fullTitle() + ": " + error.cause());
            }
        }
    }
}

} // namespace

QString copiedText(const PlanModel& model, const QModelIndexList& cells)
{
    QMap<int, QMap<int, QString>> grid;
    QMap<int, QString> blankRow;
    for (const QModelIndex& cell : cells) {
        grid[cell.row()][cell.column()] = model.data(cell, Qt::EditRole).toString();
        blankRow[cell.column()] = QString();
    }
    QStringList lines;
    for (const QMap<int, QString>& row : std::as_const(grid)) {
        QMap<int, QString> filled = blankRow;
        filled.insert(row);
        lines.append(csvLine(filled.values(), '\t'));
    }
    return lines.join(u'\n');
}

std::optional<InputError> paste(const PlanModel& model, const QString& text, const PasteTarget& target)
{
    return model.document().edit(Tr::tr("paste"), [&](Plan& plan) {
        const QList<QStringList> rows = readCsv(text, '\t');
        if (rows.size() > maxPastedRows)
            throw InputError(Tr::tr("a paste holds at most %1 rows").arg(maxPastedRows));
        if (rows.size() != 1 || rows.first().size() != 1 || target.selection.size() < 2) {
            pasteRows(plan, model, rows, target);
            return;
        }
        for (const QModelIndex& cell : target.selection)
            pasteRows(plan, model, rows, {cell.row(), {cell.column()}});
    });
}

} // namespace nodefit
