#include "core/present/steps.h"

#include "core/base/wording.h"
#include "core/kube/containerrequests.h"
#include "core/planning/pins.h"
#include "core/units/display.h"

#include <functional>

namespace nodefit {

namespace {

QString countedNodes(qint64 count)
{
    return Tr::tr("%n node(s)", nullptr, pluralFor(count));
}

/// Gives the nodes that the first has beyond the second, with their zones if those are known.
QString surplusOf(const QMap<QString, qint64>& zones, const QMap<QString, qint64>& others, qint64 inAll)
{
    QMap<QString, qint64> more;
    qint64 nodes = 0;
    for (const auto& [zone, count] : zones.asKeyValueRange()) {
        if (count > others.value(zone))
            nodes += more[zone] = count - others.value(zone);
    }
    if (more.size() == 1)
        return Tr::tr("%1 (in %2)").arg(countedNodes(nodes), more.firstKey());
    return nodes > 0   ? countedNodes(nodes) + " (" + describeZones(more) + u')'
           : inAll > 0 ? countedNodes(inAll)
                       : QString();
}

/// Where people or jobs come and go, the autoscaler sets the count by itself.
bool followsItsLoad(const Proposal& proposal, const PoolChange& change)
{
    const Pool& pool = proposal.adopted.nodes[change.offerings.first()];
    return change.autoscales && !change.isRetired() &&
           (pool.isKarpenter() || (change.minNodes < change.maxNodes &&
                                   (!pool.menu.choices.isEmpty() || !proposal.adopted.periods.isEmpty())));
}

class StepList {
public:
    explicit StepList(const Proposal& proposal) : m_proposal(proposal), m_plan(proposal.adopted) {}

    QStringList run()
    {
        for (const auto add : {&StepList::addCreation, &StepList::addChanges})
            std::ranges::for_each(m_proposal.changes, std::bind_front(add, this));
        addPatches();
        for (const auto add : {&StepList::addDrain, &StepList::addRemoval, &StepList::addCommitment})
            std::ranges::for_each(m_proposal.changes, std::bind_front(add, this));
        return m_steps;
    }

private:
    const Pool& poolOf(const PoolChange& change) const { return m_plan.nodes[change.offerings.first()]; }
    QString toDrain(const PoolChange& change) const
    {
        return followsItsLoad(m_proposal, change)
                   ? QString()
                   : surplusOf(change.zonesToday, change.zones, change.today - change.nodes);
    }

    void addCreation(const PoolChange& change)
    {
        const Pool& pool = poolOf(change);
        if (!change.isToBeCreated)
            return;
        const QString size = followsItsLoad(m_proposal, change) || change.nodes == 0
                                 ? Tr::tr("up to %1").arg(countedNodes(change.maxNodes))
                                 : surplusOf(change.zones, {}, change.nodes);
        m_steps.append(pool.replaces.isEmpty() ? Tr::tr("Create %1, with %2.").arg(change.name, size)
                                               : Tr::tr("Create %1 as a copy of %2 on %3 %4, with %5.")
                                                     .arg(change.name, pool.replaces, buyName(pool.purchase.buy),
                                                          pool.hardware.instance, size));
    }

    void addChanges(const PoolChange& change)
    {
        if (!change.exists || change.isRetired())
            return;
        const Pool& pool = poolOf(change);
        if (const QString pin = pinOf(pool);
            pin != pinOf(m_proposal.given.nodes.value(change.offerings.first())) && !pin.isEmpty())
            m_steps.append(Tr::tr("Give %1 the label %2=%3.").arg(change.name, pinLabel, pin));
        if (pool.isKarpenter()) {
            if (const std::optional<Millicores> limit = raisedCpuLimit(change, pool.definition.cpuLimit))
                m_steps.append(Tr::tr("Raise the limit of %1 to %2.")
                                   .arg(change.name, describeAmount(Resource::Cpu, limit->value)));
            if (change.nodes < change.today)
                m_steps.append(Tr::tr("Let Karpenter consolidate %1, from %2 to about %3.")
                                   .arg(change.name, QString::number(change.today), countedNodes(change.nodes)));
            return;
        }
        const PoolSizes sizes = changedSizes(m_proposal, change);
        if (change.autoscales && pool.definition.isFixed())
            m_steps.append(Tr::tr("See that an autoscaler manages %1, before it loses a node.").arg(change.name));
        if (change.autoscales && sizes.max && change.minNodes < change.maxNodes)
            m_steps.append(
                pool.definition.maxNodes
                    ? Tr::tr("Let %1 autoscale up to %2.").arg(change.name, countedNodes(*sizes.max))
                    : Tr::tr("See that %1 autoscales, up to at least %2.").arg(change.name, countedNodes(*sizes.max)));
        // AWS has a minimum without an autoscaler too, and replaces a node that would take the group below it.
        const bool keepsMinimum = cloudOfNode(pool) == Cloud::Aws && !toDrain(change).isEmpty();
        if (sizes.min && (change.autoscales || keepsMinimum))
            m_steps.append(Tr::tr("Set the minimum of %1 to %2.").arg(change.name, countedNodes(*sizes.min)));
        else if (keepsMinimum && !pool.definition.minNodes)
            m_steps.append(
                Tr::tr("See that the minimum of %1 is at most %2.").arg(change.name, countedNodes(change.nodes)));
        if (const QString more = surplusOf(change.zones, change.zonesToday, change.nodes - change.today);
            !more.isEmpty() && !followsItsLoad(m_proposal, change))
            m_steps.append(Tr::tr("Add %1 to %2.").arg(more, change.name));
    }

    void addPatches()
    {
        QStringList patched;
        for (const Pod& pod : changedWorkloads(m_proposal)) {
            if (pod.owner.isEmpty())
                patched.append(pod.name);
            else
                m_steps.append(Tr::tr("Change %1 through its owner, %2.").arg(pod.name, pod.owner));
        }
        if (!patched.isEmpty())
            m_steps.append(Tr::tr("Apply the workloads' patches, and wait until %1 have rolled.").arg(someOf(patched)));
    }

    /// The drills kept particular nodes of a pool whose nodes differ.
    QString whichParts(const PoolChange& change) const
    {
        QStringList parts;
        for (const int pool : change.offerings) {
            const qint64 running = m_plan.nodes[pool].purchase.running.value_or(0);
            parts.append(Tr::tr("%1 of %2")
                             .arg(std::max<qint64>(0, running - m_proposal.sizing.nodes[pool]))
                             .arg(cited(m_plan.nodes[pool].name)));
        }
        return parts.size() > 1 ? u' ' + Tr::tr("Take %1.").arg(allOf(parts)) : QString();
    }

    /// A cloud would replace a machine that is only switched off.
    static QString howToRemove(const Pool& pool)
    {
        static const QStringList commands{
            "aws autoscaling terminate-instance-in-auto-scaling-group --should-decrement-desired-capacity",
            "gcloud compute instance-groups managed delete-instances", "az aks nodepool delete-machines"};
        const std::optional<Cloud> cloud = cloudOf(pool.platform());
        return u' ' + (cloud ? Tr::tr("Remove each once it is empty, with %1.").arg(commands[qsizetype(*cloud)])
                             : Tr::tr("Remove each once it is empty."));
    }

    void addDrain(const PoolChange& change)
    {
        if (toDrain(change).isEmpty())
            return;
        const ClusterModel& model = m_proposal.model;
        QStringList fixed;
        for (int index = 0; index < model.workloads.size(); ++index) {
            if (model.isUnevictable(index) &&
                std::ranges::any_of(change.offerings, [&](int pool) { return model.offerings[pool].takes(index); }))
                fixed.append(model.workloads[index].id.key);
        }
        fixed.removeDuplicates();
        QString step = change.isRetired()
                           ? Tr::tr("Drain the nodes of %1 one at a time, once they are all cordoned.").arg(change.name)
                           : Tr::tr("Drain %1 of %2, one at a time.").arg(toDrain(change), change.name) +
                                 whichParts(change) + howToRemove(poolOf(change));
        if (!fixed.isEmpty())
            step += u' ' + (change.nodes > 0 ? Tr::tr("Pick none that runs %1, which cannot be evicted.")
                                             : Tr::tr("First see that %1 can be evicted."))
                               .arg(someOf(fixed));
        m_steps.append(step);
    }

    void addRemoval(const PoolChange& change)
    {
        if (change.exists && change.isRetired())
            m_steps.append(Tr::tr("Delete %1.").arg(change.name));
        else if (!toDrain(change).isEmpty())
            m_steps.append(
                Tr::tr("Set %1 to %2 in its definition. Drain first, or the cloud picks the nodes to remove.")
                    .arg(change.name, countedNodes(change.nodes)));
    }

    void addCommitment(const PoolChange& change)
    {
        qint64 nodes = 0;
        for (const int pool : change.offerings)
            nodes += m_plan.nodes[pool].purchase.commitment;
        if (nodes > 0)
            m_steps.append(Tr::tr("Buy a year's commitment for %1 of %2.").arg(countedNodes(nodes), change.name));
    }

    const Proposal& m_proposal;
    const Plan& m_plan;
    QStringList m_steps;
};

/// Open bounds may have an autoscaler that the plan does not know of, and it would remove the spares.
void setOpenBounds(PoolSizes& sizes, const Proposal& proposal, const PoolChange& change, const PoolSizes& defined)
{
    const Pool& pool = proposal.adopted.nodes[change.offerings.first()];
    const bool isStated = (change.autoscales || (defined.max && proposal.adopted.fleet.hasSpares())) &&
                          (change.minNodes > 0 || pool.definition.minNodes);
    if (isStated || defined.min > sizes.nodes.value_or(unlimited))
        sizes.min = isStated ? change.minNodes : change.nodes;
    const qint64 most = change.autoscales ? std::max(change.atPeak, change.nodes) : change.nodes;
    const bool isOpened = change.autoscales && defined.max && defined.min >= defined.max;
    if (pool.purchase.maxNodes || ((most > change.today || isOpened) && defined.max < change.maxNodes))
        sizes.max = std::max(change.maxNodes, defined.min > change.maxNodes && !sizes.min ? *defined.min : 0);
}

} // namespace

PoolSizes changedSizes(const Proposal& proposal, const PoolChange& change, const PoolSizes& defined)
{
    PoolSizes sizes;
    if (change.nodes != change.today && !followsItsLoad(proposal, change))
        sizes.nodes = change.nodes;
    if (!change.autoscales && defined.max && defined.min >= defined.max) {
        sizes.min = sizes.nodes;
        sizes.max = sizes.nodes ? std::optional(std::max<qint64>(1, change.nodes)) : std::nullopt;
    } else {
        setOpenBounds(sizes, proposal, change, defined);
    }
    if (!sizes.nodes && defined.nodes)
        sizes.nodes = std::min(std::max(*defined.nodes, sizes.min.value_or(0)), sizes.max.value_or(unlimited));
    for (const auto member : {&PoolSizes::nodes, &PoolSizes::min, &PoolSizes::max})
        sizes.*member = sizes.*member == defined.*member ? std::nullopt : sizes.*member;
    return sizes;
}

PoolSizes changedSizes(const Proposal& proposal, const PoolChange& change)
{
    const Definition& definition = proposal.adopted.nodes[change.offerings.first()].definition;
    return changedSizes(proposal, change, {change.today, definition.minNodes, definition.maxNodes});
}

qint64 startingNodes(const Proposal& proposal, const PoolChange& change)
{
    const ClusterModel& model = proposal.model;
    const PodSet pods = model.podsFor(model.offerings[change.offerings.first()]);
    const auto isConstant = [&](const PodCount& each) { return model.workloads[each.workload].isConstant; };
    return change.autoscales && std::ranges::none_of(pods, isConstant) ? std::min(change.minNodes, change.nodes)
                                                                       : change.nodes;
}

std::optional<Millicores> raisedCpuLimit(const PoolChange& change, std::optional<Millicores> limit)
{
    const bool isTooLow = limit && *limit < change.cpuAtPeak;
    return isTooLow ? std::optional(Millicores(scaled(change.cpuAtPeak.value, 11, 10 * milliPerCore, Rounding::Up) *
                                               milliPerCore))
                    : std::nullopt;
}

QList<Pod> changedWorkloads(const Proposal& proposal)
{
    QList<Pod> pods = proposal.adopted.pods;
    pods.removeIf([](const Pod& pod) {
        return !hasNewRequest(pod) && std::ranges::count(pod.constraints.selector, pinLabel, &Requirement::key) == 0;
    });
    return pods;
}

QStringList stepsOf(const Proposal& proposal)
{
    return StepList(proposal).run();
}

QString describeZones(const QMap<QString, qint64>& zones)
{
    QStringList parts;
    for (const auto& [zone, count] : zones.asKeyValueRange())
        parts.append(Tr::tr("%1 in %2").arg(QString::number(count), zone));
    return allOf(parts);
}

} // namespace nodefit
