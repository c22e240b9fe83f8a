#include "core/planning/savings.h"

#include "core/base/wording.h"
#include "core/kube/implied.h"
#include "core/planning/cataloguefilter.h"
#include "core/usage/rightsizing.h"
#include "core/workloads/cataloguepools.h"
#include "core/workloads/demand.h"

namespace nodefit {

namespace {

using enum Saving::Kind;
using enum Saving::Risk;

class SavingsFinder {
public:
    SavingsFinder(const Proposal& proposal, Progress& progress)
        : m_proposal(proposal), m_plan(proposal.adopted), m_model(proposal.model), m_progress(progress),
          m_fewest(proposal.sizing.nodes)
    {
    }

    QList<Saving> run(const std::shared_ptr<const Usage>& usage)
    {
        QList<int> pools;
        for (const PoolChange& change : m_proposal.changes) {
            addFewerNodes(change);
            if (change.exists && change.nodes > 0 && change.offerings.size() == 1 && mayBeReplaced(change.offerings[0]))
                pools += change.offerings;
        }
        std::ranges::stable_sort(pools, std::greater(), [&](int pool) {
            return m_model.offerings[pool].cost * double(m_proposal.sizing.nodes[pool]);
        });
        for (const int pool : pools.mid(0, poolsWithOtherMachines))
            addOtherMachines(pool);
        addAutoscaler();
        addLowerMinimums();
        addConsolidation();
        if (usage)
            addRequests(usage);
        std::ranges::for_each(m_proposal.changes, std::bind_front(&SavingsFinder::addCommitment, this));
        m_savings.removeIf([](const Saving& each) { return each.perMonth < 1; });
        std::ranges::stable_sort(m_savings, std::greater(), &Saving::perMonth);
        return m_savings;
    }

private:
    double savedBy(const Bill& bill) const
    {
        return bill.total() ? (*m_proposal.bill.total() - *bill.total()) * hoursPerMonth : 0;
    }

    bool isAsSafe(const Sizing& sizing, const ClusterModel& model) const
    {
        return sizing.unplacedPods(model) == 0 && sizing.rehearsal && !sizing.rehearsal->doesHarm();
    }

    /// Proposes anew for the changed plan. `wording` gets the pools that then have fewer nodes, each with its count.
    void addSearched(Saving::Kind kind, Saving::Risk risk, Plan plan,
                     const std::function<Message(const QList<PoolChange>&)>& wording)
    {
        if (plan == m_plan)
            return;
        Proposal other = propose(plan, {}, m_progress);
        if (plan.nodes != m_plan.nodes) {
            // Only a pool that shrinks is changed, and its autoscaler is held at the count that was rehearsed.
            for (int pool = 0; pool < plan.nodes.size(); ++pool) {
                if (other.sizing.nodes[pool] >= m_proposal.sizing.nodes[pool])
                    plan.nodes[pool] = m_plan.nodes[pool];
                else if (plan.nodes[pool] != m_plan.nodes[pool])
                    plan.nodes[pool].purchase.minNodes = other.sizing.nodes[pool];
            }
            if (plan == m_plan)
                return;
            other = propose(plan, {}, m_progress);
        }
        if (!isAsSafe(other.sizing, other.model))
            return;
        QList<PoolChange> shrunk;
        for (qsizetype index = 0; index < other.changes.size(); ++index) {
            if (other.changes[index].nodes < m_proposal.changes.value(index).nodes)
                shrunk.append(other.changes[index]);
        }
        for (size_t pool = 0; pool < m_fewest.size(); ++pool)
            m_fewest[pool] = std::min(m_fewest[pool], other.sizing.nodes[pool]);
        m_savings.append({kind, shrunk.size() == 1 ? shrunk.first().name : QString(), savedBy(other.bill), risk,
                          wording(shrunk), plan});
    }

    static SomeOf withCounts(const QList<PoolChange>& changes)
    {
        QStringList names;
        std::ranges::transform(changes, std::back_inserter(names), [](const PoolChange& each) {
            return Tr::tr("%1 to %2").arg(each.name).arg(each.nodes);
        });
        return {names};
    }

    /// The proposal has them already, and taking them makes their number the pool's minimum.
    void addFewerNodes(const PoolChange& change)
    {
        const bool anyGrows =
            std::ranges::any_of(m_proposal.changes, [](const PoolChange& each) { return each.nodes > each.today; });
        if (change.nodes >= change.today || anyGrows)
            return;
        NodeCounts counts = m_proposal.sizing.nodes;
        Plan plan = m_plan;
        for (const int pool : change.offerings) {
            plan.nodes[pool].purchase.minNodes = counts[pool];
            counts[pool] = m_plan.nodes[pool].purchase.running.value_or(0);
        }
        m_savings.append({FewerNodes, change.name, -savedBy(billOf(m_plan, counts)), Low,
                          Message("saving.fewer-nodes", change.nodes, change.today), plan});
    }

    void addAutoscaler()
    {
        Plan plan = m_plan;
        for (Pool& pool : plan.nodes) {
            if (pool.exists() && !plan.autoscales(pool) && cloudOf(pool.platform()) && pool.purchase.maxNodes != 0) {
                pool.purchase.autoscales = true;
                // Today it is still fixed.
                if (!pool.definition.maxNodes)
                    pool.definition.minNodes = pool.definition.maxNodes = pool.purchase.running;
            }
        }
        addSearched(Saving::Kind::Autoscaler, Medium, plan,
                    [](const QList<PoolChange>& pools) { return Message("saving.autoscaler", withCounts(pools)); });
    }

    void addLowerMinimums()
    {
        Plan plan = m_plan;
        for (int index = 0; index < plan.nodes.size(); ++index) {
            if (Pool& pool = plan.nodes[index]; pool.purchase.minNodes == m_proposal.sizing.nodes[index] &&
                                                !isSystemPool(pool) && pool.purchase.buy <= Buy::Spot)
                pool.purchase.minNodes = 0;
        }
        addSearched(LowerMinimum, Low, plan,
                    [](const QList<PoolChange>& pools) { return Message("saving.lower-minimum", withCounts(pools)); });
    }

    void addConsolidation()
    {
        Plan plan = m_plan;
        plan.fleet.consolidates |= std::ranges::any_of(
            plan.nodes, [](const Pool& pool) { return pool.isKarpenter() && pool.purchase.running > 0; });
        addSearched(Consolidation, Medium, plan,
                    [](const QList<PoolChange>& pools) { return Message("saving.consolidation", withCounts(pools)); });
    }

    void addRequests(const std::shared_ptr<const Usage>& usage)
    {
        Plan plan = m_plan;
        if (const Rightsizing sizing = rightsize(usage, {.plan = m_plan}); sizing.matchesWorkloads())
            sizing.applyTo(plan);
        QStringList changed;
        for (qsizetype index = 0; index < plan.pods.size(); ++index) {
            if (plan.pods[index].request != m_plan.pods[index].request)
                changed.append(plan.pods[index].name);
        }
        addSearched(Requests, Medium, plan,
                    [&](const QList<PoolChange>&) { return Message("saving.requests", SomeOf{changed}); });
    }

    /// Gives the share of the pool's usual CPU requests that is left when each HPA is at its minimum.
    double shareThatAlwaysRuns(int pool) const
    {
        QHash<QString, double> shares;
        for (const Demand& line : m_plan.demand) {
            const qint64 usual = line.usual.value_or(*line.count);
            shares.insert(line.shape,
                          std::min(1.0, double(line.minCount.value_or(usual)) / double(std::max<qint64>(1, usual))));
        }
        double usual = 0;
        double least = 0;
        for (const auto& [workload, count] : m_model.podsFor(m_model.offerings[pool])) {
            const double cpu = double(m_model.workloads[workload].request[Resource::Cpu]) * double(count);
            usual += cpu;
            least += cpu * shares.value(m_model.workloads[workload].id.key, 1);
        }
        return usual > 0 ? least / usual : 1;
    }

    void addCommitment(const PoolChange& change)
    {
        QList<int> pools = change.offerings;
        pools.removeIf([&](int pool) {
            const Purchase& bought = m_plan.nodes[pool].purchase;
            Pool committed = m_plan.nodes[pool];
            committed.purchase.buy = Buy::OneYear;
            return bought.buy != Buy::OnDemand || bought.price || bought.commitment > 0 ||
                   !m_plan.pricing.listed(committed);
        });
        double always = 0;
        for (const int pool : std::as_const(pools))
            always += double(m_fewest[pool]) * (change.autoscales ? shareThatAlwaysRuns(pool) : 1);
        Plan plan = m_plan;
        auto left = qint64(always + 1e-9);
        for (const int pool : std::as_const(pools))
            left -= plan.nodes[pool].purchase.commitment = std::min(left, m_proposal.sizing.nodes[pool]);
        m_savings.append({Commitment, change.name, savedBy(billOf(plan, m_proposal.sizing.nodes)), Medium,
                          Message("saving.commitment", qint64(always + 1e-9)), plan});
    }

    /// Gives the cheapest newer type of this architecture with the pool's CPUs and at least its memory.
    std::optional<Pool> cheapestLike(int position, const QString& architecture) const
    {
        const Pool& old = m_plan.nodes[position];
        const Machine& now = *old.machine();
        const MachineFilter filter{.cloud = now.cloud,
                                   .architecture = architecture,
                                   .cpu = {now.cpu.value, now.cpu.value},
                                   .memory = {now.memory.value},
                                   .gpus = {0, 0},
                                   .burstable = false};
        const QList<PlannedWorkload> known = keptToKnownHardware(m_model, filter);
        const PodSet pods = m_model.podsFor(m_model.offerings[position]);
        std::vector<std::pair<Price, Pool>> heirs;
        for (const Machine* machine : filter.matches()) {
            const bool isNewer = machine->generation() > now.generation() || architecture != now.architecture;
            const std::optional<Pool> heir = isNewer && machine->hasLocalDisk() >= now.hasLocalDisk()
                                                 ? retyped(old, *machine, m_plan)
                                                 : std::nullopt;
            if (heir && priceWithDisk(*heir, m_plan.pricing) < priceWithDisk(old, m_plan.pricing))
                heirs.emplace_back(*priceWithDisk(*heir, m_plan.pricing), *heir);
        }
        std::ranges::stable_sort(heirs, {}, &std::pair<Price, Pool>::first);
        const auto able = std::ranges::find_if(heirs, [&](const auto& each) {
            const Offering offering = offeringOf(each.second, known, m_plan);
            return std::ranges::all_of(pods, [&](const PodCount& own) { return offering.takes(own.workload); });
        });
        return able == heirs.end() ? std::nullopt : std::optional(able->second);
    }

    bool mayBeReplaced(int position) const
    {
        const Pool& old = m_plan.nodes[position];
        return old.machine() && !old.purchase.price && old.purchase.buy <= Buy::Spot && old.purchase.commitment == 0 &&
               old.size()[Resource::Gpus] == 0 && !old.isKarpenter() && !isSystemPool(old) &&
               old.scheduler() == Scheduler::Kubernetes && !m_model.unjudgedOn(position);
    }

    void addOtherMachines(int position)
    {
        const Pool& old = m_plan.nodes[position];
        if (const std::optional<Pool> heir = cheapestLike(position, old.machine()->architecture))
            addReplacement(NewerType, Low, m_plan, position, *heir,
                           Message("saving.newer-type", old.hardware.instance, heir->hardware.instance));
        if (const std::optional<Pool> heir =
                old.machine()->architecture == u"arm64" ? std::nullopt : cheapestLike(position, "arm64"))
            addReplacement(Arm, High, m_plan, position, *heir,
                           Message("saving.arm", old.hardware.instance, heir->hardware.instance));
        addSpot(position);
    }

    /// It is only for a pool whose pods all have a controller and no volume.
    void addSpot(int position)
    {
        Pool heir = copyOf(m_plan.nodes[position], {});
        heir.purchase.buy = Buy::Spot;
        heir.placement.labels.removeIf([](Labels::iterator label) { return !isLabelSettable(label.key()); });
        Plan plan = m_plan;
        for (int index = 0; index < m_model.workloads.size(); ++index) {
            const PlannedWorkload& workload = m_model.workloads[index];
            if (!m_model.offerings[position].takes(index))
                continue;
            if (!workload.isMovable || workload.request[Resource::Volumes] > 0 ||
                workload.source.section != Section::Pods)
                return;
            plan.pods[workload.source.index].allowsSpot = true;
        }
        if (m_plan.nodes[position].purchase.buy == Buy::OnDemand && m_plan.pricing.of(heir))
            addReplacement(Saving::Kind::Spot, High, plan, position, heir, Message("saving.spot"));
    }

    /// The heir starts with the nodes that the proposal gives the pool, and gets more if the drills need them.
    void addReplacement(Saving::Kind kind, Saving::Risk risk, const Plan& given, int position, const Pool& heir,
                        Message change)
    {
        const Plan plan = withReplacement(given, position, heir);
        const ClusterModel model = modelOf(plan, demandOf(plan));
        Sizing sizing{m_proposal.sizing.nodes};
        sizing.nodes.insert(sizing.nodes.begin() + position, 0);
        sizing.groups = m_proposal.sizing.groups;
        const auto groupsOf = [](const Pool& pool) { return std::max<qsizetype>(1, pool.placement.zones.size()); };
        qsizetype first = 0;
        for (const Pool& pool : plan.nodes.first(position))
            first += groupsOf(pool);
        sizing.groups.insert(sizing.groups.begin() + first, groupsOf(plan.nodes[position]), 0);
        sizing = withDrills(sizing, model, plan.fleet, *m_proposal.sizing.rehearsal, m_progress);
        if (!isAsSafe(sizing, model) || sizeOf(model.placeablePods()) < sizeOf(m_model.placeablePods()))
            return;
        QStringList budgets;
        for (const Blockage& block : sizing.rehearsal->blocksOf(Drill::Move, false))
            budgets.append(model.budgets.value(sizing.rehearsal->proposed->blocks.at(block).cause.budget).stated.name);
        budgets.removeDuplicates();
        if (!budgets.isEmpty())
            change.arguments.push_back({Message("part.relax-budgets", SomeOf{budgets})});
        m_savings.append({kind, m_plan.nodes[position].name, savedBy(billOf(plan, sizing.nodes)),
                          budgets.isEmpty() ? risk : std::max(risk, Medium), change, plan});
    }

    const Proposal& m_proposal;
    const Plan& m_plan;
    const ClusterModel& m_model;
    Progress& m_progress;
    /// The fewest nodes that any saving leaves a pool. No commitment is offered for more.
    NodeCounts m_fewest;
    QList<Saving> m_savings;
};

} // namespace

QList<Saving> savingsOf(const Proposal& proposal, const std::shared_ptr<const Usage>& usage, Progress& progress)
{
    // Where work comes and goes the forecast has the cost, and its search has the savings.
    const bool applies = proposal.today && proposal.today->total() && proposal.bill.total() &&
                         proposal.sizing.rehearsal && proposal.adopted.periods.isEmpty() &&
                         !proposal.adopted.fleet.pins && !proposal.leavesWorkOut();
    return applies ? SavingsFinder(proposal, progress).run(usage) : QList<Saving>();
}

} // namespace nodefit
