#include "core/export/poolsplice.h"

#include "core/base/wording.h"
#include "core/export/cloudpools.h"
#include "core/export/poolfile.h"
#include "core/kube/implied.h"
#include "core/planning/pins.h"
#include "core/present/messages.h"
#include "core/present/reasons.h"
#include "core/present/refusals.h"

namespace nodefit {

namespace {

PoolSizes sizesDefinedBy(const Pool& pool)
{
    return {pool.purchase.running, pool.definition.minNodes, pool.definition.maxNodes};
}

class PoolSplicer {
public:
    PoolSplicer(const QString& text, const Proposal& proposal, QStringList& notes)
        : m_file(text), m_proposal(proposal), m_notes(notes)
    {
    }

    QString run()
    {
        const QMap<QString, Pool>& own = m_file.pools();
        QStringList missing;
        bool isAnyThere = false;
        for (const PoolChange& change : m_proposal.changes) {
            const QString name = cloudNameOf(m_proposal, change);
            if (own.contains(name))
                update(own[name], change);
            else if (const QString model = modelNameOf(poolOf(change)); change.isToBeCreated && own.contains(model))
                addCopy(own[model], change, name);
            else if (change.isToBeCreated || change.nodes != change.today)
                missing.append(change.name);
            isAnyThere |= own.contains(name);
        }
        if (!isAnyThere)
            throw InputError(Tr::tr("this has none of the plan's pools, but only %1").arg(someOf(own.keys())));
        if (!missing.isEmpty())
            m_notes.append(Tr::tr("The proposal also changes %1, which this file does not have.").arg(someOf(missing)));
        for (int number = 0; const QString& step : stepsOf(m_proposal))
            m_notes.append(QString("%1. ").arg(++number) + step);
        return m_file.text();
    }

private:
    const Pool& poolOf(const PoolChange& change) const { return m_proposal.adopted.nodes[change.offerings.first()]; }

    /// Gives the name in the cluster of the pool that a new one replaces, or is parted from.
    QString modelNameOf(const Pool& pool) const
    {
        const ProposedPool* proposed = m_proposal.find(pool.name);
        const QList<Pool>& all = m_proposal.adopted.nodes;
        const auto model =
            std::ranges::find(all, pool.replaces.isEmpty() && proposed ? proposed->origin : pool.replaces, &Pool::name);
        return model == all.end() || pool.exists() ? QString() : model->nameInCluster();
    }

    void update(const Pool& defined, const PoolChange& change)
    {
        if (change.isRetired())
            return;
        m_file.setPin(defined.name, pinOf(poolOf(change)));
        if (!defined.isKarpenter()) {
            m_file.setSizes(defined.name, changedSizes(m_proposal, change, sizesDefinedBy(defined)));
            return;
        }
        if (const std::optional<Millicores> raised = raisedCpuLimit(change, defined.definition.cpuLimit))
            m_file.setCpuLimit(defined.name, *raised);
        if (change.nodes < change.today)
            m_file.letConsolidate(defined.name);
    }

    /// The drills had the labels and taints of the nodes that run, which somebody may have set by hand.
    void requireWorkloadsToFollow(const Pool& model, const PoolChange& change) const
    {
        const Offering& rehearsed = m_proposal.model.offerings[change.offerings.first()];
        Pool made = rehearsed.pool;
        made.placement.labels.removeIf([](Labels::iterator label) {
            return isLabelSettable(label.key()) && label.key() != pinLabel && !label.key().contains(u"eksctl.io/");
        });
        made.placement.labels.insert(model.placement.labels);
        made.placement.labels.remove(instanceLabel);
        made.placement.taints = model.placement.taints;
        const NodeTraits traits = traitsOf(made, m_proposal.adopted);
        for (const PodCount& each : m_proposal.model.podsFor(rehearsed)) {
            const PlannedWorkload& workload = m_proposal.model.workloads[each.workload];
            if (const FilterResult filtered = filterOn(workload, traits); !workload.nominalMemory && !filtered.admits())
                throw InputError(Tr::tr("nothing was written, since %1 would stay Pending on a copy of %2: it %3. Give "
                                        "%2 the labels and taints here that its nodes have")
                                     .arg(workload.label, model.name, describeObstacles(filtered)));
        }
    }

    void addCopy(const Pool& model, const PoolChange& change, const QString& name)
    {
        requireWorkloadsToFollow(model, change);
        // The copy of a group that autoscales does so too, whatever the plan knows of it.
        const PoolSizes defined = sizesDefinedBy(model);
        const bool isOpen = model.purchase.autoscales == true;
        const PoolSizes sizes{startingNodes(m_proposal, change),
                              isOpen && !change.autoscales ? std::min(*defined.min, change.nodes) : change.minNodes,
                              isOpen && !poolOf(change).purchase.maxNodes ? std::max(change.maxNodes, *defined.max)
                                                                          : change.maxNodes};
        m_notes += m_file.addCopy(model.name, name, poolOf(change), sizes);
    }

    PoolFile m_file;
    const Proposal& m_proposal;
    QStringList& m_notes;
};

} // namespace

QString splicePools(const QString& text, const Proposal& proposal, QStringList& notes)
{
    if (const std::optional<Finding> fault = gravestFaultOf(proposal))
        throw InputError(Tr::tr("nothing was written. %1").arg(describe(fault->message).chopped(1)));
    return PoolSplicer(text, proposal, notes).run();
}

} // namespace nodefit
