#include "core/import/importpreview.h"

#include "core/base/wording.h"
#include "core/fit/daemonsets.h"
#include "core/import/importedflavours.h"
#include "core/import/importedpools.h"
#include "core/import/importedprices.h"
#include "core/import/ladder.h"
#include "core/import/workloadnames.h"
#include "core/kube/podselection.h"
#include "core/model/edits.h"
#include "core/model/records.h"
#include "core/planfile/placementcodecs.h"
#include "core/spark/sparkpods.h"

#include <QSet>

namespace nodefit {
namespace {

class ImportPlanner {
public:
    ImportPlanner(const Inventory& inventory, const Plan& plan, const QMap<QString, Pool>& earlierHosts)
        : m_inventory(inventory), m_plan(plan), m_preview(previewOfPools(inventory, plan, earlierHosts))
    {
    }

    ImportPreview run()
    {
        proposeDaemonSets();
        proposeNamespaces();
        proposeBudgets();
        m_preview.items += flavoursToImport(m_inventory, m_plan, m_preview.notes);
        proposePrices(m_inventory.prices, m_plan, m_preview);
        for (const FoundWorkload& workload : distinctWorkloads(m_inventory, m_preview.notes)) {
            proposeNamed(workload.pod, m_plan.pods);
            m_preview.items.last().demand = workload.count;
            m_preview.items.last().minDemand = workload.minCount;
            m_preview.items.last().usualDemand = workload.usual == workload.count ? std::nullopt : workload.usual;
        }
        if (m_inventory.hosts.isEmpty() && !m_inventory.volumeLimits.isEmpty())
            m_preview.notes.append(Tr::tr("CSINodes name only their machines: import them together with the nodes."));
        proposeSpark();
        if (m_preview.items.isEmpty())
            throw InputError(Tr::tr("there is nothing to import. %1").arg(m_preview.notes.join(u' ')).trimmed());

        return m_preview;
    }

private:
    void proposeDaemonSets()
    {
        for (FoundWorkload found : m_inventory.daemonSets) {
            m_inventory.policies.admit(found.pod, found.spec);
            DaemonSet set{found.pod.name, {}, found.pod.constraints};
            for (const Resource resource : {Resource::Cpu, Resource::Memory, Resource::Disk})
                set.request[resource] = found.pod.request[resource];
            proposeNamed(set, m_plan.daemonSets);
            m_preview.items.last().isNewDaemon =
                m_preview.items.last().replaces < 0 && !m_inventory.runningDaemonSets.contains(set.name);
        }
    }

    /// A plan keeps only those that have a quota, unless a rule selects namespaces by their labels.
    void proposeNamespaces()
    {
        const auto selects = [](const Pod& pod) { return needsNamespaceLabels(pod.constraints); };
        const bool areSelected = std::ranges::any_of(m_inventory.workloads, selects, &FoundWorkload::pod) ||
                                 std::ranges::any_of(m_inventory.podGroups, selects, &PodGroup::pod) ||
                                 std::ranges::any_of(m_plan.pods, selects);
        for (const auto& [name, found] : m_inventory.policies.namespaces.asKeyValueRange()) {
            const auto known = std::ranges::find(m_plan.namespaces, name, &Namespace::name);
            Namespace kept = known == m_plan.namespaces.end() ? Namespace{namespaceCodec().parse(name, {})} : *known;
            if (m_inventory.kinds.contains("Namespace"))
                kept.labels = found.labels;
            if (m_inventory.kinds.contains("ResourceQuota"))
                std::tie(kept.quota, kept.limitQuota) = std::tie(found.quota, found.limitQuota);
            if (areSelected || known != m_plan.namespaces.end() || !kept.quota.isEmpty() || !kept.limitQuota.isEmpty())
                proposeNamed(kept, m_plan.namespaces);
        }
    }

    void proposeSpark()
    {
        QSet<int> claimed;
        for (SparkApp app : m_inventory.spark) {
            QList<int> known = positionsOfApplication(m_plan.spark, app);
            known.removeIf([&](int position) { return claimed.contains(position); });
            if (!known.isEmpty()) {
                const SparkApp& own = m_plan.spark[*claimed.insert(known.first())];
                std::tie(app.name, app.runsFor) = std::tie(own.name, own.runsFor);
            }
            m_preview.items.append({app, known.value(0, -1)});
        }
    }

    void proposeBudgets()
    {
        for (const DisruptionBudget& budget : m_inventory.budgets) {
            const auto same = std::ranges::find_if(m_plan.budgets, [&](const DisruptionBudget& each) {
                return each.name == budget.name && each.podNamespace == budget.podNamespace;
            });
            m_preview.items.append({budget, same == m_plan.budgets.end() ? -1 : int(same - m_plan.budgets.begin())});
        }
    }

    template <class Record>
    void proposeNamed(const Record& record, const QList<Record>& known)
    {
        const auto same = std::ranges::find(known, record.name, &Record::name);
        m_preview.items.append({record, same == known.end() ? -1 : int(same - known.begin())});
    }

    const Inventory& m_inventory;
    const Plan& m_plan;
    ImportPreview m_preview;
};

void setDemand(Plan& plan, const Demand& found)
{
    const auto line = std::ranges::find(plan.demand, found.shape, &Demand::shape);
    if (line == plan.demand.end())
        plan.demand.append(found);
    else if (std::ranges::count(plan.demand, found.shape, &Demand::shape) == 1) // Several are the user's own split.
        std::tie(line->count, line->minCount, line->usual) = std::tie(found.count, found.minCount, found.usual);
}

/// A new record may get another name.
template <class Record>
void store(Record& record, qsizetype replaces, Plan& plan)
{
    if (replaces < 0) {
        if constexpr (!std::is_same_v<Record, DaemonSet> && !std::is_same_v<Record, Namespace> &&
                      !std::is_same_v<Record, DisruptionBudget>)
            record.name = freeName(plan, record.name);
        recordsOf<Record>(plan).append(record);
        return;
    }
    if constexpr (std::is_same_v<Record, Pod>)
        record.allowsSpot |= plan.pods[replaces].allowsSpot;
    recordsOf<Record>(plan)[replaces] = record;
}

void addToMeasuredPools(const DaemonSet& daemonSet, Plan& plan)
{
    for (Pool& pool : plan.nodes) {
        if (!pool.daemons.isEmpty())
            addDaemonSets(pool, {daemonSet}, plan);
    }
}

} // namespace

QString ImportItem::name() const
{
    return std::visit(
        []<class Record>(const Record& each) {
            if constexpr (std::is_same_v<Record, PriceList>)
                return QString(each.region + ", " + buyName(each.buy));
            else
                return each.name;
        },
        record);
}

QString ImportPreview::ladderNote() const
{
    QStringList pools;
    for (const ImportItem& item : items) {
        const Pool* pool = std::get_if<Pool>(&item.record);
        if (!pool || item.replaces >= 0 || pool->scheduler() != Scheduler::Kubernetes)
            continue;
        if (const QString why = whyNoLadder(*pool); !why.isEmpty())
            pools.append(pool->name + " (" + why + u')');
    }
    return pools.isEmpty()
               ? QString()
               : Tr::tr("No ladder, and so no profile, for %1. Give a pool choices to offer it all the same.")
                     .arg(someOf(pools));
}

void ImportPreview::applyTo(Plan& plan, bool ladder) const
{
    if (plan.pricing.region.isEmpty())
        plan.pricing.region = region;

    for (const ImportItem& item : items) {
        const auto apply = [&]<class Record>(const Record& record) {
            if constexpr (std::is_same_v<Record, PriceList>) {
                storePrices(record, item.machines, plan.pricing);
            } else {
                Record stored = record;
                if constexpr (std::is_same_v<Record, Pool>) {
                    if (ladder && item.replaces < 0)
                        offerLadder(stored);
                } else if constexpr (std::is_same_v<Record, DaemonSet>) {
                    if (item.isNewDaemon)
                        addToMeasuredPools(stored, plan);
                }
                store(stored, item.replaces, plan);
                if (item.demand)
                    setDemand(plan, {stored.name, {}, item.demand, {}, item.minDemand, item.usualDemand});
            }
        };
        std::visit(apply, item.record);
        plan.job = item.job.value_or(plan.job);
    }
    linkAddedMachines(plan);
}

Place ImportPreview::placeIn(const Plan& plan) const
{
    constexpr std::array sections{Section::Nodes,    Section::Pods,     Section::Spark,    Section::Flavours,
                                  Section::Settings, Section::Settings, Section::Settings, Section::Settings};
    const ImportItem& item = items.last();
    Place place{sections[item.record.index()]};
    if (place.section == Section::Settings)
        return place;
    place.index = item.replaces >= 0 ? item.replaces : recordCount(plan, place) - 1;
    return place.section == Section::Nodes ? Place::ofNode(place.index) : place;
}

ImportPreview previewImport(const Inventory& inventory, const Plan& plan, const QMap<QString, Pool>& earlierHosts)
{
    return ImportPlanner(inventory, plan, earlierHosts).run();
}

} // namespace nodefit
