#include "core/present/comparisonoutput.h"

#include "core/base/wording.h"
#include "core/present/fitjson.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace nodefit {
namespace {

/// Users' names stay text: no markup, no link, no mention.
QString markdownText(QString text)
{
    static const QRegularExpression special(R"(([\\`*_[\]<>|~&#!$@]))");
    return text.replace(special, R"(\\1)");
}

QString markdownRow(const QStringList& cells)
{
    QString line = "|";
    for (const QString& cell : cells)
        line += u' ' + markdownText(cell) + " |";
    return line + u'\n';
}

QString markdownList(const QString& title, const QStringList& items)
{
    QString text = items.isEmpty() ? QString() : "\n#### " + title + "\n\n";
    for (const QString& item : items)
        text += "- " + markdownText(item) + u'\n';
    return text;
}

QJsonValue sideJson(const std::optional<WorkloadFit>& fit, Resource processor)
{
    if (!fit)
        return {};
    QJsonObject object = requestJson(fit->workload, processor);
    object[u"count"] = orNull(ShapeChange::countOf(*fit));
    object[u"cost_per_hour"] = orNull(fit->costPerHour);
    return object;
}

} // namespace

QString comparisonMarkdown(const Comparison& comparison)
{
    QString text =
        "### " + comparison.summary() + u'\n' + markdownList(Tr::tr("Users would feel"), comparison.userImpact);
    if (const TextTable table = comparison.listing().table(); !table.rows.isEmpty()) {
        text += u'\n' + markdownRow(table.titles) + markdownRow(QStringList(table.titles.size(), "---"));
        for (const QStringList& row : table.rows)
            text += markdownRow(row);
    }
    return text + markdownList(Tr::tr("Also changed"), comparison.other) +
           markdownList(Tr::tr("To deploy it"), comparison.steps);
}

QJsonObject comparisonJson(const Comparison& comparison)
{
    QJsonArray changes;
    for (const ShapeChange& change : comparison.shapes)
        changes.append(QJsonObject{{"node", change.node},
                                   {"shape", change.shape().id.key},
                                   {"before", sideJson(change.before, change.processor)},
                                   {"after", sideJson(change.after, change.processor)}});
    return {{"changes", changes},
            {"felt", QJsonArray::fromStringList(comparison.userImpact)},
            {"other", QJsonArray::fromStringList(comparison.other)}};
}

} // namespace nodefit
