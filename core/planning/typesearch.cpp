#include "core/planning/typesearch.h"

#include "core/kube/implied.h"

#include "core/model/edits.h"
#include "core/planning/cataloguefilter.h"
#include "core/planning/nodebounds.h"
#include "core/planning/poolsearch.h"
#include "core/planning/sizing.h"
#include "core/workloads/cataloguepools.h"
#include "core/workloads/demand.h"

#include <cmath>

namespace nodefit {
namespace {

/// A plan with its pools sized.
struct SizedPlan {
    Plan plan;
    ClusterModel model;
    Sizing sizing;

    /// Less is better.
    std::tuple<qint64, qsizetype, double> merit() const
    {
        qsizetype faults = std::ranges::count(sizing.shortfalls, false, &Shortfall::isSoToday);
        if (const std::optional<Rehearsal>& rehearsal = sizing.rehearsal;
            rehearsal && !rehearsal->regressions.isEmpty())
            faults += 1 + std::ssize(rehearsal->regressions.blocks);
        return {sizing.unplacedPods(model), faults, costOf(model, sizing.nodes)};
    }
};

/// A menu must keep every size and every device that it offers.
bool canTakeOver(const Pool& old, const Machine& machine)
{
    const bool hasGpus = old.size()[Resource::Gpus] > 0 || old.kubelet().allocatable[Resource::Gpus] > 0;
    return old.hardware.instance != machine.name && std::ranges::all_of(old.menu.choices, [&](const Choice& choice) {
               return choice.memory <= machine.memory && choice.extended.isEmpty() && !hasGpus;
           });
}

class TypeSearch {
public:
    TypeSearch(const Plan& plan, const MachineFilter& filter, Progress& progress)
        : m_filter(filter), m_progress(progress), m_best(sized(plan))
    {
    }

    SizedPlan run()
    {
        // A cluster is in one cloud, so the pools of another must go whatever that costs.
        const auto isForeign = [&](const Pool& pool) {
            return cloudOfNode(pool).value_or(*m_filter.cloud) != m_filter.cloud;
        };
        const QList<Pool> pools = m_best.plan.nodes;
        for (const Pool& pool : pools) {
            if (isForeign(pool))
                replace(pool.name, true);
        }
        if (std::ranges::any_of(pools, isForeign)) {
            for (Pool& pool : m_best.plan.nodes)
                pool.purchase = isForeign(pool)
                                    ? Purchase{pool.purchase.price, 0, 0, pool.purchase.buy, pool.purchase.running}
                                    : pool.purchase;
            m_best = sized(m_best.plan);
        }
        addPoolsForTheHomeless();
        const ClusterModel model = modelOf(m_best.plan, demandOf(m_best.plan));
        const auto isHeld = [&](const Pool& pool) {
            const auto own = std::ranges::find(model.offerings, pool, &Offering::pool);
            return pool.isKarpenter() || isSystemPool(pool) ||
                   (own != model.offerings.end() && model.unjudgedOn(int(own - model.offerings.begin())));
        };
        for (const Pool& pool : pools) {
            if (!isForeign(pool) && !(pool.exists() && isHeld(pool)))
                replace(pool.name, false);
        }
        return m_best;
    }

private:
    SizedPlan sized(const Plan& plan)
    {
        SizedPlan result{plan, modelOf(plan, demandOf(plan))};
        result.sizing = sizePools(result.model, plan.fleet, m_progress);
        m_steps += result.sizing.steps;
        return result;
    }

    /// Sizes the likeliest of these pools, each made a plan by `planWith`, and gives the best. `pods` is their work.
    std::optional<SizedPlan> bestAmong(const QList<Pool>& pools, const PodSet& pods, bool mustTakeAll,
                                       const std::function<Plan(const Pool&)>& planWith)
    {
        constexpr qint64 patience = 2'000'000;
        constexpr size_t maxSized = 8;
        const QList<PlannedWorkload> known = keptToKnownHardware(m_best.model, m_filter);
        QList<PlannedWorkload> workloads;
        for (const PodCount& each : pods)
            workloads.emplace_back(known[each.workload]).count = each.count;
        const ClusterModel part{workloads};
        const qint64 spares = std::max<qint64>(m_best.plan.fleet.lostNodes(), m_best.model.runsToday() ? 1 : 0);
        std::vector<std::tuple<qint64, double, qsizetype>> guesses;
        for (qsizetype index = 0; index < pools.size(); ++index) {
            m_progress.reach(0);
            const Offering offering = offeringOf(pools[index], workloads, m_best.plan);
            const PodSet taken = part.podsFor(offering);
            // The hardest orders come near the bound for any order, and a spread needs a node in each zone.
            const auto hasRules = [&](const PodCount& each) {
                return workloads[each.workload].restrictions().hasHardRules();
            };
            const double nodes =
                std::max(double(fewestNodes(offering, taken) + 2 * nodesForAnyOrder(offering, taken)) / 3,
                         std::ranges::any_of(taken, hasRules) ? double(offering.traits.zones.size()) : 0);
            if (mustTakeAll ? taken.size() == pods.size() : !taken.empty())
                guesses.emplace_back(sizeOf(pods) - sizeOf(taken), offering.cost * (nodes + double(spares)), index);
        }
        std::ranges::sort(guesses);
        std::optional<SizedPlan> best;
        const qint64 before = m_steps;
        for (size_t rank = 0; rank < std::min(maxSized, guesses.size()) && m_steps - before < patience; ++rank) {
            if (SizedPlan tried = sized(planWith(pools[std::get<2>(guesses[rank])]));
                !best || tried.merit() < best->merit())
                best = std::move(tried);
        }
        return best;
    }

    void replace(const QString& name, bool isForced)
    {
        const int position = int(std::ranges::find(m_best.plan.nodes, name, &Pool::name) - m_best.plan.nodes.begin());
        const Pool old = m_best.plan.nodes[position];
        const PodSet pods = podsOn(position);
        QList<Pool> heirs;
        for (const Machine* machine : pods.empty() ? QList<const Machine*>() : machinesFor(m_filter, old.scheduler())) {
            if (std::optional<Pool> heir =
                    canTakeOver(old, *machine) ? retyped(old, *machine, m_best.plan) : std::nullopt)
                heirs.emplace_back(*heir).menu = old.menu;
        }
        const std::optional<SizedPlan> best = bestAmong(
            heirs, pods, !isForced, [&](const Pool& heir) { return withReplacement(m_best.plan, position, heir); });
        // A move must save a hundredth of what the pool costs, to be worth its trouble.
        auto toBeat = m_best.merit();
        std::get<double>(toBeat) -= m_best.model.offerings[position].cost * double(m_best.sizing.nodes[position]) / 100;
        if (best && (isForced || best->merit() < toBeat))
            m_best = *best;
    }

    /// Gives a pool's share of each workload, in proportion to the room that the pools have for it.
    PodSet podsOn(int position) const
    {
        PodSet pods = m_best.model.podsFor(m_best.model.offerings[position]);
        for (auto& [workload, count] : pods) {
            const auto roomOn = [&, workload = workload](int pool) {
                return double(m_best.sizing.nodes[pool]) * double(m_best.model.offerings[pool].perNode[workload]);
            };
            double room = 0;
            for (int pool = 0; pool < m_best.model.offerings.size(); ++pool)
                room += roomOn(pool);
            count = qint64(std::ceil(double(count) * roomOn(position) / std::max(1.0, room)));
        }
        std::erase_if(pods, [](const PodCount& each) { return each.count == 0; });
        return pods;
    }

    void addPoolsForTheHomeless()
    {
        // A workload may itself ask for Arm or for a GPU, which the plan's own kind of node does not have.
        MachineFilter wider = m_filter;
        wider.architecture.clear();
        wider.gpus = {};
        for (const Scheduler scheduler : {Scheduler::Kubernetes, Scheduler::Nomad}) {
            for (const bool isWider : {false, true}) {
                while (addPoolAmong(machinesFor(isWider ? wider : m_filter, scheduler), scheduler, isWider)) {
                }
            }
        }
    }

    bool addPoolAmong(const QList<const Machine*>& machines, Scheduler scheduler, bool mustSelect)
    {
        PodSet homeless;
        for (const Shortfall& each : std::as_const(m_best.sizing.shortfalls)) {
            const PlannedWorkload& workload = m_best.model.workloads[each.workload];
            if (each.when == Shortfall::When::Always && !each.refusal && workload.scheduler == scheduler &&
                (!mustSelect || !workload.restrictions().requirements().isEmpty()))
                homeless.push_back({each.workload, each.pods});
        }
        QList<Pool> pools;
        for (const Machine* machine : homeless.empty() ? QList<const Machine*>() : machines) {
            if (const Pool pool = poolLikeThePlans(*machine, scheduler, m_best.plan); m_best.plan.pricing.of(pool))
                pools.append(pool);
        }
        const std::optional<SizedPlan> best = bestAmong(pools, homeless, false, [&](const Pool& pool) {
            Plan plan = m_best.plan;
            addNode(plan, pool);
            return plan;
        });
        const bool helps = best && std::get<0>(best->merit()) < std::get<0>(m_best.merit());
        m_best = helps ? *best : m_best;
        return helps;
    }

    MachineFilter m_filter;
    Progress& m_progress;
    qint64 m_steps = 0;
    SizedPlan m_best;
};

} // namespace

Plan withBestTypes(const Plan& plan, const MachineFilter& filter, Progress& progress)
{
    std::optional<SizedPlan> best;
    for (const Cloud cloud : allClouds) {
        MachineFilter ofCloud = filter;
        ofCloud.cloud = cloud;
        if (filter.cloud.value_or(cloud) != cloud || ofCloud.matches().isEmpty())
            continue;
        if (SizedPlan found = TypeSearch(plan, ofCloud, progress).run(); !best || found.merit() < best->merit())
            best = std::move(found);
    }
    return best ? best->plan : plan;
}

} // namespace nodefit
