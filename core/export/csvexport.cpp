#include "core/export/exporters.h"

#include "core/export/fitjson.h"
#include "core/io/csv.h"

#include <QJsonArray>

namespace nodefit {
namespace {

QString cellOf(const QJsonValue& value)
{
    if (value.isArray())
        return value.toVariant().toStringList().join(u' ');
    if (!value.isDouble())
        return value.toString();
    const qint64 whole = value.toInteger(-1);
    return whole >= 0 ? QString::number(whole) : QString::number(value.toDouble(), 'f', 6);
}

} // namespace

ExportFiles exportCsv(const Evaluation& evaluation, const ExportOptions& options)
{
    const QStringList columns{"node",         "shape", "kind",     "cpu_milli",  "mhz",
                              "memory_bytes", "count", "intended", "limited_by", "cost_per_hour"};
    ExportFile file{.name = "fit.csv"};
    file.text = csvLine(columns + QStringList{"unused_memory_bytes"}) + u'\n';
    for (int node = 0; node < evaluation.nodes.size(); ++node) {
        if (options.node.value_or(node) != node)
            continue;
        for (const ShapeFit& row : evaluation.nodes[node].allFits()) {
            const QJsonObject fields = fitJson(evaluation, row);
            QStringList cells;
            for (const QString& column : columns)
                cells.append(cellOf(fields[column]));
            cells.append(QString::number(row.fit.unused[Resource::Memory]));
            const int line = int(file.spans.size()) + 1;
            file.spans.append({row.place, line, line + 1});
            file.text += csvLine(cells) + u'\n';
        }
    }
    return {file};
}

} // namespace nodefit
