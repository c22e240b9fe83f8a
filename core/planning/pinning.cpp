#include "core/planning/pinning.h"

#include "core/base/wording.h"
#include "core/formats/slugs.h"
#include "core/model/labelsyntax.h"
#include "core/planning/cataloguefilter.h"
#include "core/planning/nodebounds.h"
#include "core/planning/parting.h"
#include "core/planning/pins.h"
#include "core/workloads/cataloguepools.h"
#include "core/workloads/demand.h"

#include <QSet>
#include <ranges>

namespace nodefit {
namespace {

void requireIndependence(const ClusterModel& model, const FleetRules& rules)
{
    if (rules.survive == Loss::Zone)
        throw PlanError(Place::setting({"fleet", "survive"}),
                        Tr::tr("pinning proves nothing about zones, so it cannot survive the loss of one"));
    QStringList names;
    for (int index = 0; index < model.workloads.size(); ++index) {
        const Constraints& constraints = model.workloads[index].restrictions();
        const auto depends = [&](const Offering& each) {
            return each.takes(index) && !isIndependent(model, each, index);
        };
        if (model.workloads[index].hub)
            throw PlanError(Place::setting({"fleet", "pin"}),
                            Tr::tr("a hub's own files say where its servers go, so they cannot be pinned"));
        if (constraints.hasHardRules() || !constraints.volumeZones.isEmpty() ||
            std::ranges::any_of(model.offerings, depends))
            names.append(model.workloads[index].id.key);
    }
    names.removeDuplicates();
    if (!names.isEmpty())
        throw PlanError(Place::setting({"fleet", "pin"}),
                        Tr::tr("only independent workloads can be pinned, and zones or rules between pods hold %1. "
                               "Without pinning, the proposal keeps to those")
                            .arg(someOf(names)));
}

/// Each type comes plain, with the labels and taints of a few of the plan's pools, and as spot if anything allows that.
void addCatalogue(ClusterModel& model, const Plan& plan, const MachineFilter& filter)
{
    constexpr qsizetype maxPatterns = 4;
    model.workloads = keptToKnownHardware(model, filter);
    const bool withSpot =
        std::ranges::any_of(model.workloads, [](const Workload& each) { return !each.restrictions().avoidsSpot; });
    QMap<QString, Pool> patterns;
    for (const Pool& pool : plan.nodes) {
        if (!pool.placement.labels.isEmpty() && patterns.size() < maxPatterns)
            patterns.insert(formatLabels(pool.placement.labels), pool);
    }
    const auto add = [&](Pool pool, const Machine& machine) {
        for (const Buy buy : withSpot ? QList{Buy::OnDemand, Buy::Spot} : QList{Buy::OnDemand}) {
            std::tie(pool.name, pool.purchase.buy) =
                std::pair(machine.name + (buy == Buy::Spot ? QString(" spot") : QString()), buy);
            if (plan.pricing.of(pool))
                model.offerings.emplace_back(offeringOf(pool, model.workloads, plan)).isOwn = false;
        }
    };
    for (const Scheduler scheduler : {Scheduler::Kubernetes, Scheduler::Nomad}) {
        if (std::ranges::count(model.workloads, scheduler, &PlannedWorkload::scheduler) == 0)
            continue;
        for (const Machine* machine : machinesFor(filter, scheduler)) {
            add(poolLikeThePlans(*machine, scheduler, plan), *machine);
            for (const Pool& pattern : std::as_const(patterns)) {
                if (const std::optional<Pool> pool =
                        pattern.scheduler() == scheduler ? retyped(pattern, *machine, plan) : std::nullopt)
                    add(*pool, *machine);
            }
        }
    }
}

/// A workload that names its pool cannot go to a copy of it, so all that are tied to one pool are one unit. This leaves
/// each workload only the offerings that its unit may use.
std::vector<PodSet> unitsOf(ClusterModel& model, const Plan& plan, QSet<int>& tied)
{
    std::vector<Offering> copies;
    for (const Pool& pool : plan.nodes)
        copies.push_back(offeringOf(copyOf(pool, "//"), model.workloads, plan));
    std::vector<PodSet> units;
    QMap<int, size_t> unitOfPool;
    for (int workload = 0; workload < model.workloads.size(); ++workload) {
        const auto isFreeOn = [&](int type) {
            return model.offerings[type].takes(workload) &&
                   (!model.offerings[type].isOwn || copies[type].takes(workload));
        };
        const auto types = std::views::iota(0, int(model.offerings.size()));
        const auto cheapest = std::ranges::min_element(types, {}, [&](int type) {
            const Offering& offering = std::as_const(model).offerings[type];
            return std::tuple(!offering.takes(workload), !unitOfPool.contains(type),
                              offering.cost / double(std::max<qint64>(1, offering.perNode[workload])));
        });
        if (cheapest == types.end() || !model.offerings[*cheapest].takes(workload))
            continue;
        const bool isTied = std::ranges::none_of(types, isFreeOn);
        for (const int type : types) {
            if (isTied ? type != *cheapest : !isFreeOn(type))
                model.offerings[type].perNode[workload] = 0;
        }
        const size_t unit = isTied ? unitOfPool.value(*cheapest, units.size()) : units.size();
        if (isTied) {
            unitOfPool.insert(*cheapest, unit);
            tied.insert(workload);
        }
        units.resize(std::max(units.size(), unit + 1));
        units[unit].push_back({workload, model.workloads[workload].count});
        for (const PodCount& each : units[unit].size() > 1 ? units[unit] : PodSet()) {
            if (const Workload& dedicated = model.workloads[each.workload];
                dedicated.restrictions().needsDedicatedNodes)
                throw PlanError(Place::setting({"fleet", "pin"}),
                                Tr::tr("%1 must run alone, but selects a pool that others select too, so no pin can "
                                       "part them. Without pinning, the proposal keeps them apart")
                                    .arg(dedicated.label));
        }
    }
    return units;
}

class Layout {
public:
    /// `model` is what the filter says, before any workload was kept to its unit's offerings.
    Layout(const Plan& plan, const ClusterModel& model, const Parting& parting)
        : m_model(model), m_parting(parting), m_result{plan}
    {
        m_result.sizing.nodes.resize(plan.nodes.size());
    }

    Pinning run()
    {
        std::vector<bool> isHeld(m_model.workloads.size());
        for (const WorkloadGroup& group : m_parting) {
            std::vector<int> pools;
            pools.reserve(group.batches.size());
            for (const NodeBatch& batch : group.batches)
                pools.push_back(poolFor(batch));
            if (!pools.empty() && needsPin(group))
                pin(group, pools);
            for (const PodCount& each : group.pods) {
                isHeld[each.workload] = true;
                if (pools.empty() || group.hasQueue)
                    m_result.sizing.shortfalls.append(
                        {each.workload, each.count, Shortfall::When::Always, needsOf(group)});
            }
        }
        for (int workload = 0; workload < m_model.workloads.size(); ++workload) {
            if (!isHeld[workload])
                m_result.sizing.shortfalls.append({workload, m_model.workloads[workload].count});
        }
        for (int pool = 0; pool < m_result.plan.nodes.size(); ++pool)
            m_result.sizing.nodes[pool] =
                std::max(m_result.sizing.nodes[pool], m_result.plan.nodes[pool].purchase.minNodes);
        return m_result;
    }

private:
    /// The first group on one of the plan's pools gets it. A later one gets a copy, with its share of the bounds,
    /// unless an earlier proposal has made one.
    int poolFor(const NodeBatch& batch)
    {
        const Offering& offering = m_model.offerings[batch.offering];
        QList<Pool>& pools = m_result.plan.nodes;
        for (int pool = batch.offering; offering.isOwn && pool < pools.size(); ++pool) {
            const bool isEarlierCopy = pools[pool].name.startsWith(offering.pool.name + u'-') &&
                                       !pools[pool].purchase.maxNodes && pools[pool].purchase.minNodes == 0 &&
                                       copyOf(pools[pool], {}) == copyOf(offering.pool, {});
            if (m_result.sizing.nodes[pool] == 0 && (pool == batch.offering || isEarlierCopy)) {
                m_result.sizing.nodes[pool] = batch.nodes;
                return pool;
            }
        }
        QString name = offering.pool.name;
        for (int number = 2; std::ranges::count(pools, name, &Pool::name) > 0; ++number)
            name = offering.pool.name.left(180) + u'-' + QString::number(number);
        Pool copy = copyOf(offering.pool, name);
        if (offering.isOwn) {
            Purchase& whole = pools[batch.offering].purchase;
            whole.minNodes -= copy.purchase.minNodes = std::min(whole.minNodes, batch.nodes);
            if (whole.maxNodes)
                *whole.maxNodes -= *(copy.purchase.maxNodes = batch.nodes);
        }
        m_result.origins.insert(name, offering.isOwn ? offering.pool.name : offering.pool.hardware.instance);
        pools.append(copy);
        m_result.sizing.nodes.push_back(batch.nodes);
        return int(pools.size()) - 1;
    }

    /// It needs none if its own selectors and the others' taints keep it off their pools already.
    bool needsPin(const WorkloadGroup& group) const
    {
        return std::ranges::any_of(m_parting, [&](const WorkloadGroup& other) {
            return &other != &group && std::ranges::any_of(other.batches, [&](const NodeBatch& batch) {
                return std::ranges::any_of(group.pods, [&](const PodCount& each) {
                    const PlannedWorkload& workload = m_model.workloads[each.workload];
                    // A pod that only a line of demand keeps to its pool needs a real selector, which a menu's choice
                    // has.
                    return m_model.offerings[batch.offering].takes(each.workload) ||
                           (!workload.restrictions().onlyPool.isEmpty() && !workload.nominalMemory);
                });
            });
        });
    }

    void pin(const WorkloadGroup& group, const std::vector<int>& pools)
    {
        const QString stem = slugOf(m_result.plan.nodes[pools.front()].name, "pool");
        QString name = stem;
        for (int number = 2; std::ranges::count(m_result.plan.nodes, name, pinOf) > 0; ++number)
            name = stem + u'-' + QString::number(number);
        for (const int pool : pools)
            setPin(m_result.plan.nodes[pool], name);
        QSet<QString> keys;
        for (const PodCount& each : group.pods) {
            // A pod that several lines of demand send to different pools gets no pin, since it can have only one.
            if (const WorkloadId& id = m_model.workloads[each.workload].id;
                std::ranges::count(m_model.workloads, id, &Workload::id) == 1)
                keys.insert(id.key);
        }
        pinWorkloads(m_result.plan, keys, name);
    }

    std::optional<std::pair<int, qint64>> needsOf(const WorkloadGroup& group) const
    {
        for (int type = 0; type < m_model.offerings.size() && m_model.offerings[type].isOwn; ++type) {
            const Offering& offering = m_model.offerings[type];
            if (!std::ranges::all_of(group.pods, [&](const PodCount& each) { return offering.takes(each.workload); }))
                continue;
            qint64 nodes = nodesForAnyOrder(offering, group.pods) + m_result.plan.fleet.lostNodes();
            for (const WorkloadGroup& other : m_parting) {
                for (const NodeBatch& batch : other.batches)
                    nodes += &other != &group && batch.offering == type ? batch.nodes : 0;
            }
            return std::pair(type, nodes);
        }
        return {};
    }

    const ClusterModel& m_model;
    const Parting& m_parting;
    Pinning m_result;
};

} // namespace

QList<Pinning> pinned(const Plan& given, const std::optional<MachineFilter>& filter, Progress& progress)
{
    const Plan plan = withoutPins(given);
    ClusterModel model = modelOf(plan, demandOf(plan));
    requireIndependence(model, plan.fleet);
    if (filter)
        addCatalogue(model, plan, *filter);
    ClusterModel narrowed = model;
    QSet<int> tied;
    const std::vector<PodSet> units = unitsOf(narrowed, plan, tied);
    auto [best, simpler] = partWorkloads(narrowed, units, plan.fleet, progress);
    // The first group on a pool gets the pool itself, which those that are tied to it need.
    for (Parting* parting : {&best, &simpler})
        std::ranges::stable_partition(*parting, [&](const WorkloadGroup& group) {
            return std::ranges::any_of(group.pods, [&](const PodCount& each) { return tied.contains(each.workload); });
        });
    QList<Pinning> ways{Layout(plan, model, best).run()};
    return simpler.empty() ? ways : ways << Layout(plan, model, simpler).run();
}

} // namespace nodefit
