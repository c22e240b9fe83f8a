#include "core/present/auditoutput.h"

#include "core/base/wording.h"
#include "core/planfile/codecs.h"
#include "core/present/explain.h"
#include "core/present/fitjson.h"
#include "core/units/display.h"

#include "core/present/reasons.h"
#include <QFileInfo>
#include <QJsonArray>

namespace nodefit {
namespace {

struct SelectionRow : AuditedSelection {
    QString node;
    std::optional<WorkloadFit> result;
    Room room;

    std::optional<qint64> count() const
    {
        return result ? std::optional(result->fit.count) : lacksPool ? std::optional<qint64>(0) : std::nullopt;
    }
    std::optional<double> cost() const { return result ? result->costPerHour : std::nullopt; }
};

QList<SelectionRow> selectionRows(const Audit& audit, const QList<AuditedSelection>& selections)
{
    QList<SelectionRow> rows;
    for (const AuditedSelection& selection : selections) {
        SelectionRow& row = rows.emplace_back(SelectionRow{selection});
        if (!selection.fit)
            continue;
        row.node = audit.evaluation.plan.nodes[selection.fit->node].name;
        row.result = audit.evaluation.fitAt(*selection.fit);
        row.room = audit.evaluation.nodes[selection.fit->node].room;
    }
    return rows;
}

QString describeRange(const QList<qint64>& counts)
{
    if (counts.isEmpty())
        return "–";
    const auto [least, most] = std::ranges::minmax(counts);
    return least == most ? QString::number(least) : Tr::tr("%1 to %2").arg(least).arg(most);
}

QList<qint64> countsOf(const AuditedSelection& selection)
{
    QList<qint64> counts;
    std::ranges::transform(selection.pools, std::back_inserter(counts), &std::pair<QString, qint64>::second);
    return counts;
}

QString describeNodes(const SelectionRow& row)
{
    if (!row.result)
        return row.lacksPool ? Tr::tr("no pool") : Tr::tr("not known");
    return row.pools.size() > 1 ? Tr::tr("%1 or %2 more").arg(row.node).arg(row.pools.size() - 1) : row.node;
}

QString describePools(const SelectionRow& row)
{
    QStringList lines;
    for (const auto& [pool, count] : row.pools)
        lines.append(Tr::tr("%1 holds %2.").arg(pool, QString::number(count)));
    return lines.join(u'\n');
}

QString workingOf(const SelectionRow& row)
{
    if (row.isRefused)
        return Tr::tr("The pod is refused: see the findings.");
    return row.result ? explainCount(row.room, row.result->workload, row.result->fit)
                      : Tr::tr("Its node is not known.");
}

QJsonArray selectionsJson(const Audit& audit, const QList<AuditedSelection>& all)
{
    QJsonArray selections;
    for (const SelectionRow& row : selectionRows(audit, all)) {
        QJsonObject choices;
        for (const auto& [option, choice] : row.choices)
            choices[option] = choice;
        QJsonObject object =
            row.result ? fitJson(audit.evaluation, *row.result) : requestJson(row.workload, Resource::Cpu);
        for (const QStringView key : {u"shape", u"kind", u"intended"})
            object.remove(key);
        object[u"profile"] = row.profile;
        object[u"choices"] = choices;
        object[u"node"] = row.result ? QJsonValue(row.node) : QJsonValue();
        object[u"source"] = row.result ? QJsonValue(sourceName(overallSource(row.room))) : QJsonValue();
        object[u"count"] = orNull(row.count());
        QJsonArray pools;
        for (const auto& [pool, count] : row.pools)
            pools.append(QJsonObject{{"node", pool}, {"count", count}});
        object[u"pools"] = pools;
        object[u"refused"] = row.isRefused;
        if (row.isUser()) {
            object[u"slug"] = row.entries.isEmpty() ? QJsonValue() : QJsonValue(slugOfProfile(row.entries.first()));
            object[u"default"] = row.isDefaultProfile && row.isDefaultChoice;
        } else {
            object[u"kind"] = row.role == PodRole::Placeholder ? QString("placeholder") : QString("dask-worker");
        }
        selections.append(object);
    }
    return selections;
}

QJsonObject auditFindingJson(const AuditFinding& finding)
{
    QJsonObject object = findingJson(inWords(finding), finding.origin.file, finding.origin.line);
    object[u"fixable"] = finding.isFixCertain;
    return object;
}

/// How many selections there are, and what is known of them.
struct Tally {
    qsizetype all = 0;
    qsizetype judged = 0;
    /// Those that do not fit by the low estimate, but may well.
    qsizetype doubtful = 0;

    Tally& add(const Audit& audit)
    {
        all += audit.selections.size();
        judged += audit.judged();
        doubtful += std::ranges::count_if(audit.selections, [&](const AuditedSelection& each) {
            const auto isGrave = [&](const AuditFinding& finding) {
                return finding.severity != Severity::Info && finding.code() == u"never-fits" &&
                       finding.place.node == each.fit->node;
            };
            return each.fit && !each.isRefused && audit.fitOf(each)->fit.count == 0 &&
                   std::ranges::none_of(audit.findings, isGrave);
        });
        return *this;
    }

    QString verdict(const QList<Finding>& findings) const
    {
        QStringList parts;
        if (std::ranges::any_of(findings, [](const Finding& each) { return each.severity != Severity::Info; }) ||
            (judged == all && doubtful == 0))
            parts.append(findingsSummary(findings));
        if (doubtful > 0)
            parts.append(Tr::tr("%1 may not fit").arg(doubtful));
        if (judged < all)
            parts.append(Tr::tr("%1 not judged").arg(all - judged));
        return parts.join("; ");
    }
};

QString describeAdopted(const Adopted& row)
{
    if (row.isChoice)
        return (row.isTooLarge ? Tr::tr("%1 on %2, where it cannot fit as it is") : Tr::tr("%1 on %2"))
            .arg(row.after.label, row.pool);
    return row.pool.isEmpty() ? Tr::tr("a plain pod")
                              : Tr::tr("a plain pod: it cannot fit on %1, which has no memory to spare").arg(row.pool);
}

} // namespace

Listing selectionListing(const Audit& audit)
{
    const auto size = [](qint64 bytes) { return displayBytes(Bytes(bytes)); };
    const auto fitsNever = [](const SelectionRow& row) { return row.isRefused || row.count() == 0; };
    const auto written = [](Resource resource, const QString& kind) {
        return [=](const SelectionRow& row) {
            return settingOf(row.spawner, resource, kind).text.isEmpty()
                       ? QString()
                       : formatAmount(resource, hubAmount(resource, settingOf(row.spawner, resource, kind)).amount,
                                      Notation::cell());
        };
    };
    const auto limits = [](const SelectionRow& row) {
        if (row.isRefused)
            return Tr::tr("refused");
        return row.result ? describeLimits(row.result->fit) : QString();
    };
    return ListingOf(selectionRows(audit, audit.selections + audit.otherPods))
        .text(Tr::tr("Selection"), &SelectionRow::label)
        .explained([](const SelectionRow& row) { return QString(row.profile + u'\n' + row.choiceNames).trimmed(); })
        .number(
            Tr::tr("Guarantee"), [](const SelectionRow& row) { return row.workload.request[Resource::Memory]; }, size)
        .help(Tr::tr("What the whole pod asks for, with its init and extra containers."))
        .editable(written(Resource::Memory, "guarantee"))
        .number(
            Tr::tr("Limit"), [](const SelectionRow& row) { return row.workload.limits[Resource::Memory]; }, size)
        .editable(written(Resource::Memory, "limit"))
        .number(
            Tr::tr("CPU"), [](const SelectionRow& row) { return row.workload.request.cpu().value; },
            [](qint64 milli) { return QString::number(inCores(Millicores(milli)), 'f', 3); })
        .editable(written(Resource::Cpu, "guarantee"))
        .text(Tr::tr("Node"), describeNodes)
        .explained(describePools)
        .editable(&SelectionRow::node)
        .text(Tr::tr("Source"),
              [](const SelectionRow& row) { return row.result ? sourceName(overallSource(row.room)) : QString(); })
        .help(Tr::tr("Of the node's allocatable. Import the node into the plan to measure it."))
        .count(Tr::tr("Per node"), &SelectionRow::count)
        .worded([](const SelectionRow& row) {
            return describeRange(row.pools.size() > 1 ? countsOf(row)
                                 : row.count()        ? QList{*row.count()}
                                                      : QList<qint64>());
        })
        .explained(workingOf)
        .flagged(fitsNever)
        .text(Tr::tr("Limited by"), limits)
        .explained(workingOf)
        .flagged(fitsNever)
        .number(
            Tr::tr("Cost/h"), &SelectionRow::cost,
            [currency = audit.evaluation.plan.pricing.currency](double cost) { return displayCost(cost, currency); })
        .help(Tr::tr("Of one user on a full node."));
}

QJsonObject auditJson(const Audit& audit)
{
    QJsonArray findings;
    for (const AuditFinding& finding : audit.findings)
        findings.append(auditFindingJson(finding));
    return {{"selections", selectionsJson(audit, audit.selections)},
            {"other_pods", selectionsJson(audit, audit.otherPods)},
            {"findings", findings},
            {"judged", audit.judged()},
            {"unjudged", audit.selections.size() - audit.judged()}};
}

QJsonObject auditJson(const RepositoryAudit& audit)
{
    QJsonObject json = audit.hubs.size() == 1 ? auditJson(audit.hubs.first()) : QJsonObject();
    json[u"notes"] = QJsonArray::fromStringList(audit.notes);
    if (!audit.isListed)
        return json;
    Tally tally;
    QJsonArray hubs;
    for (const HubResult& hub : audit.hubs) {
        QJsonObject object = auditJson(hub);
        object[u"name"] = hub.name;
        hubs.append(object);
        tally.add(hub);
    }
    QJsonArray findings;
    for (const SharedFinding& finding : audit.findings) {
        QJsonObject object = auditFindingJson(finding);
        QJsonArray names;
        for (const int hub : finding.hubs)
            names.append(audit.hubs[hub].name);
        object[u"hubs"] = names;
        findings.append(object);
    }
    json[u"hubs"] = hubs;
    json[u"findings"] = findings;
    json[u"judged"] = tally.judged;
    json[u"unjudged"] = tally.all - tally.judged;
    return json;
}

Listing hubListing(const RepositoryAudit& audit)
{
    const auto nodes = [](const HubResult& hub) {
        QStringList names;
        std::ranges::transform(hub.evaluation.plan.nodes, std::back_inserter(names), &Pool::name);
        for (const AuditedSelection& selection : hub.selections)
            std::ranges::transform(selection.pools, std::back_inserter(names), &std::pair<QString, qint64>::first);
        names.removeDuplicates();
        return names.join(", ");
    };
    const auto counts = [](const HubResult& hub) {
        QList<qint64> all;
        for (const AuditedSelection& selection : hub.selections)
            all += countsOf(selection);
        return all;
    };
    const auto errors = [](const HubResult& hub) {
        return std::ranges::count(hub.findings, Severity::Error, &Finding::severity);
    };
    return ListingOf(audit.hubs)
        .text(Tr::tr("Hub"), &HubResult::name)
        .count(Tr::tr("Selections"), [](const HubResult& hub) { return hub.selections.size(); })
        .count(Tr::tr("Per node"),
               [=](const HubResult& hub) {
                   const QList<qint64> all = counts(hub);
                   return all.isEmpty() ? std::nullopt : std::optional(std::ranges::max(all));
               })
        .worded([=](const HubResult& hub) { return describeRange(counts(hub)); })
        .help(Tr::tr("How many users a node holds, from its largest selection to its smallest."))
        .text(Tr::tr("Result"),
              [](const HubResult& hub) { return Tally().add(hub).verdict({hub.findings.begin(), hub.findings.end()}); })
        .flagged([=](const HubResult& hub) { return errors(hub) > 0; })
        .text(Tr::tr("Nodes"), nodes);
}

QString auditSummary(const Audit& audit)
{
    return Tr::tr("%n selection(s)", nullptr, int(audit.selections.size())) + ": " +
           Tally().add(audit).verdict({audit.findings.begin(), audit.findings.end()});
}

QString auditSummary(const RepositoryAudit& audit)
{
    if (!audit.isListed)
        return auditSummary(audit.hubs.first());
    Tally tally;
    for (const HubResult& hub : audit.hubs)
        tally.add(hub);
    return Tr::tr("%n hub(s)", nullptr, int(audit.hubs.size())) + ", " +
           Tr::tr("%n selection(s)", nullptr, int(tally.all)) + ": " +
           tally.verdict({audit.findings.begin(), audit.findings.end()});
}

QString messageWithRemedy(const AuditFinding& finding)
{
    const QString message = describe(finding.message);
    return finding.fix && finding.fix->value ? message + u' ' + describe(finding.fix->label) : message;
}

QList<WordedFinding> locatedFindings(const Audit& audit)
{
    QList<WordedFinding> findings;
    for (const AuditFinding& finding : audit.findings) {
        findings.append(inWords(finding));
        findings.last().message = messageWithRemedy(finding);
        if (std::optional<Fix>& fix = findings.last().fix; fix && fix->value)
            fix->label = Message(finding.edits.isEmpty() ? "fix.copy" : "fix.apply");
        findings.last().message.prepend(QFileInfo(finding.origin.file).fileName() + u':' +
                                        QString::number(finding.origin.line) + "   ");
    }
    return findings;
}

QStringList resizeNotes(const Resized& resized)
{
    QStringList notes;
    std::ranges::transform(resized.notes, std::back_inserter(notes), describe);
    notes.removeDuplicates();
    return notes;
}

Listing adoptionListing(const QList<Adopted>& rows)
{
    ListingOf listing(rows);
    listing.text(Tr::tr("Selection"), &Adopted::selection).text(Tr::tr("Becomes"), describeAdopted);
    for (const Resource resource : {Resource::Memory, Resource::Cpu}) {
        for (const bool isLimit : {false, true}) {
            const auto amount = [=](const Workload& shape) {
                return isLimit ? shape.limits[resource].value_or(unlimited) : shape.request[resource];
            };
            const QString name = resource == Resource::Cpu ? Tr::tr("CPU") : Tr::tr("Memory");
            listing
                .text(isLimit ? Tr::tr("%1 limit").arg(name) : name,
                      [=](const Adopted& row) {
                          return fromTo(displayAmount(resource, amount(row.before)),
                                        displayAmount(resource, amount(row.after)));
                      })
                .flagged([=](const Adopted& row) {
                    return amount(row.after) < amount(row.before) - amount(row.before) / 20;
                });
        }
    }
    return listing;
}

} // namespace nodefit
