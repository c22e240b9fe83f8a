#include "core/planning/costbudget.h"

#include "core/base/wording.h"
#include "core/model/hub.h"
#include "core/workloads/demand.h"

namespace nodefit {

namespace {

class BudgetMaker {
public:
    BudgetMaker(const Replay& replay, const Activity& activity, const Plan& plan, const Proposal* proposal)
        : m_replay(replay), m_activity(activity), m_plan(plan), m_proposal(proposal),
          m_isForHub(std::ranges::any_of(activity.workloads, &PlannedWorkload::isUsersServer))
    {
    }

    CostBudget run()
    {
        m_budget.people = people();
        std::ranges::for_each(m_plan.nodes, std::bind_front(&BudgetMaker::addPool, this));
        const bool isCoreAssumed = assumeCoreNode();
        add(m_isForHub ? Tr::tr("User nodes") : Tr::tr("Nodes"), m_users.cost, basisOf(m_users));
        add(coreName(), m_core.cost,
            isCoreAssumed ? Message("budget.assumed-core", m_core.pools.first()) : basisOf(m_core));
        add(Tr::tr("Boot disks"), m_disks, Message("budget.disks"));
        add(Tr::tr("Control plane"), m_controlPlane * m_replay.hours, Message("budget.hours", inHours(m_replay.hours)));
        addHomes();
        for (const FixedCost& typed : m_plan.costs)
            m_budget.lines.append(
                {typed.name, (double(typed.perMonth.value_or(0)) * months() + double(typed.once.value_or(0))) / million,
                 Message(typed.perMonth ? "budget.typed-monthly" : "budget.typed")});
        if (m_isPriced) {
            m_budget.total = 0;
            for (const CostBudget::Line& line : std::as_const(m_budget.lines))
                *m_budget.total += line.cost;
        }
        return m_budget;
    }

private:
    struct Nodes {
        double cost = 0;
        double hours = 0;
        QStringList pools;
    };

    static QString coreName() { return Tr::tr("Core nodes"); }
    static QString inHours(double hours) { return QString::number(hours, 'f', hours < 10 ? 1 : 0); }
    static Message basisOf(const Nodes& nodes)
    {
        return Message("budget.node-hours", inHours(nodes.hours), SomeOf{nodes.pools});
    }
    double months() const { return m_replay.hours / hoursPerMonth; }

    bool isTyped(const QString& name) const
    {
        return std::ranges::any_of(
            m_plan.costs, [&](const FixedCost& each) { return each.name.compare(name, Qt::CaseInsensitive) == 0; });
    }

    /// A typed cost takes the place of the line that has its name.
    void add(const QString& name, double cost, const Message& basis)
    {
        if (cost > 0 && !isTyped(name))
            m_budget.lines.append({name, cost, basis});
    }

    void addGap(const Message& gap)
    {
        if (!m_budget.gaps.contains(gap))
            m_budget.gaps.append(gap);
    }

    std::optional<qint64> people() const
    {
        const qint64 known = m_activity.record.people.value_or(
            m_plan.use.people.value_or(m_activity.isRecorded ? 0 : peopleOfPeriods(m_plan)));
        return known > 0 ? std::optional(m_plan.use.attending(known)) : std::nullopt;
    }

    bool isCore(const Pool& pool) const
    {
        QList<PlannedWorkload> servers = m_activity.workloads;
        servers.removeIf([](const PlannedWorkload& each) { return !each.isUsersServer(); });
        const QString purpose = pool.purpose();
        return m_isForHub &&
               (purpose == u"core" ||
                (purpose.isEmpty() && pool.menu.choices.isEmpty() && pool.size()[Resource::Gpus].value_or(0) == 0 &&
                 std::ranges::count(offeringOf(pool, servers, m_plan).perNode, 0) == servers.size()));
    }

    void addPool(const Pool& pool)
    {
        const auto use = std::ranges::find(m_replay.pools, pool.name, &Replay::PoolUse::name);
        const double simulated = use == m_replay.pools.end() ? 0 : use->nodeHours;
        const ProposedPool* proposed = m_proposal ? m_proposal->find(pool.name) : nullptr;
        // The hub, its proxy and the cluster's own pods keep a core pool, whether or not the plan lists them.
        const qint64 kept = proposed ? proposed->count : pool.purchase.running.value_or(0);
        if (simulated + double(kept) == 0)
            return;
        if (isCore(pool))
            bill(m_core, pool,
                 simulated > 0 && proposed ? std::min(simulated, double(use->peakNodes) * m_replay.hours)
                                           : std::max(simulated, double(kept) * m_replay.hours));
        else if (simulated > 0)
            bill(m_users, pool, simulated);
    }

    void bill(Nodes& nodes, const Pool& pool, double hours)
    {
        Bill one;
        one.add(pool, 1, m_plan.pricing);
        const std::optional<Price> price = m_plan.pricing.of(pool);
        m_isPriced &= price.has_value();
        nodes.cost += perHour(price).value_or(0) * hours;
        nodes.hours += hours;
        nodes.pools.append(pool.name);
        m_disks += one.bootDisks.value_or(0) * hours;
        m_controlPlane = std::max(m_controlPlane, one.controlPlane);
        for (const QString& gap : std::as_const(one.gaps))
            addGap(plainMessage(gap));
        if (!m_first && cloudOf(pool.platform()))
            m_first = pool;
    }

    /// A hub needs a node for itself. These types are the usual ones for that.
    bool assumeCoreNode()
    {
        static const QStringList types{"r5.xlarge", "n2-highmem-4", "Standard_E4s_v5"};
        const auto isService = [](const PlannedWorkload& each) { return each.isConstant && !each.isUsersServer(); };
        if (!m_isForHub || m_core.hours > 0 || isTyped(coreName()) ||
            std::ranges::any_of(m_activity.workloads, isService))
            return false;
        const Machine* machine = m_first ? findMachine(types[qsizetype(*cloudOf(m_first->platform()))]) : nullptr;
        Pool core = machine ? nodeOf(*machine) : Pool();
        core.placement.zones = m_first.value_or(Pool()).placement.zones;
        if (!machine || !m_plan.pricing.of(core) || !m_plan.pricing.isInDollars()) {
            addGap(Message("budget.no-core"));
            return false;
        }
        bill(m_core, core, m_replay.hours);
        return true;
    }

    void addHomes()
    {
        if (!m_isForHub || isTyped(Tr::tr("Home storage")))
            return;
        const std::shared_ptr<const Hub> hub = m_activity.workloads[mainWorkloadOf(m_activity.workloads)].hub;
        const std::optional<ListPrice> disk =
            hub && hub->homeDisk && m_first && m_plan.pricing.isInDollars()
                ? bootDiskPrice(*cloudOf(m_first->platform()), m_plan.pricing.regionOf(*m_first), *hub->homeDisk)
                : std::nullopt;
        if (disk && m_budget.people)
            add(Tr::tr("Home storage"),
                perHour(m_plan.pricing.discounted(disk->price)) * double(*m_budget.people) * m_replay.hours,
                Message("budget.homes", *m_budget.people, *hub->homeDisk));
        else if (!hub || hub->homeDisk != Bytes(0))
            addGap(Message("budget.no-homes"));
    }

    const Replay& m_replay;
    const Activity& m_activity;
    const Plan& m_plan;
    const Proposal* m_proposal;
    bool m_isForHub;
    CostBudget m_budget;
    Nodes m_users;
    Nodes m_core;
    double m_disks = 0;
    double m_controlPlane = 0;
    bool m_isPriced = true;
    /// It is the first pool in a cloud that is billed.
    std::optional<Pool> m_first;
};

} // namespace

CostBudget budgetOf(const Replay& replay, const Activity& activity, const Plan& plan, const Proposal* proposal)
{
    return BudgetMaker(replay, activity, plan, proposal).run();
}

} // namespace nodefit
