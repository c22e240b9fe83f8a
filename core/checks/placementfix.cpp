#include "core/checks/placementfix.h"
#include "core/base/wording.h"
#include "core/kube/implied.h"
#include "core/model/labelsyntax.h"
#include "core/nomad/feasibility.h"
#include "core/planfile/fieldedits.h"
#include "core/planfile/placementcodecs.h"

namespace nodefit {

namespace {

class FixFinder {
public:
    FixFinder(const Plan& plan, const WorkloadFit& row)
        : m_plan(plan), m_row(row), m_pool(plan.nodes[row.place.node]), m_obstacle(row.fit.filtered.obstacles.first())
    {
    }

    std::optional<Fix> operator()(const Taint& taint) const
    {
        return extended(Message("fix.tolerate", formatTaint(taint).section(u':', 0, 0)), ownField("tolerations"),
                        formatTaint(taint));
    }

    std::optional<Fix> operator()(const Requirement& requirement) const
    {
        const QString& key = currentLabelKey(requirement.key);
        const bool wantsLabel =
            requirement.op == Requirement::Operator::In || requirement.op == Requirement::Operator::Exists;
        const QString value = requirement.values.value(0, "true");
        if (key == zoneLabel && requirement.op == Requirement::Operator::In && !m_pool.placement.labels.contains(key) &&
            !value.isEmpty())
            return extended(Message("fix.add-zone", value, m_pool.name), poolField("zones"), value);
        const QString near = nearestWord(key, m_pool.placement.labels.keys());
        const bool isTypo = wantsLabel && !m_obstacle.actual && !near.isEmpty() &&
                            editDistance(key, near) <= std::min<qsizetype>(2, key.size() / 3);
        if (wantsLabel && !m_obstacle.actual && !isTypo && isLabelSetByHand(key))
            return extended(Message("fix.add-label", m_pool.name, requirement.key, value), poolField("labels"),
                            requirement.key + u'=' + value);
        const Constraints& constraints = m_row.workload.restrictions();
        const bool isSelector = m_obstacle.kind == Obstacle::Kind::Selector;
        QList<SelectorTerm> terms = isSelector ? QList<SelectorTerm>{constraints.selector} : constraints.affinity;
        const bool widens = requirement.op == Requirement::Operator::In && m_obstacle.actual && key != zoneLabel;
        for (SelectorTerm& term : terms) {
            if (const qsizetype position = term.indexOf(requirement); position >= 0 && widens)
                term[position].values.append(*m_obstacle.actual);
            else if (position >= 0 && isTypo)
                term[position].key = near;
            else
                term.removeAll(requirement);
        }
        // A term with no condition left lets every node pass.
        return Fix{isTypo   ? Message("fix.write", near)
                   : widens ? Message("fix.also-allow", requirement.key, *m_obstacle.actual)
                            : Message("fix.drop-requirement", formatRequirement(requirement)),
                   ownField(isSelector ? QString("selector") : QString("affinity")),
                   terms.contains(SelectorTerm()) ? QString() : affinityCodec().format(terms, {})};
    }

    std::optional<Fix> operator()(const NomadConstraint& constraint) const
    {
        const QString key = targetKey(constraint);
        if (constraint.op == u"=" && m_obstacle.actual.value_or(QString()).isEmpty() &&
            !key.startsWith(u"node.unique")) {
            const Message label = Message("fix.set-attribute", key, constraint.value, m_pool.name);
            if (key.startsWith(u"node."))
                return Fix{label, poolField(key.section(u'.', 1)), constraint.value};
            return extended(label, poolField(key.startsWith(u"meta.") ? QString("meta") : QString("attributes")),
                            key.section(u'.', 1) + u'=' + constraint.value, u';');
        }
        QList<NomadConstraint> others = m_row.workload.restrictions().nomad;
        others.removeAll(constraint);
        return Fix{Message("fix.drop-constraint"), ownField("constraints"), nomadConstraintsCodec().format(others, {})};
    }

    std::optional<Fix> operator()(const QString& /*wanted*/) const
    {
        if (m_obstacle.kind == Obstacle::Kind::Datacenter)
            return extended(Message("fix.use-datacenter", *m_obstacle.actual), jobField("datacenters"),
                            *m_obstacle.actual);
        if (m_obstacle.kind == Obstacle::Kind::Spot && m_row.place.section == Section::Pods)
            return Fix{Message("fix.allow-spot"), ownField("spot"), "true"};
        if (m_obstacle.kind == Obstacle::Kind::NodePool)
            return Fix{Message("fix.use-all-node-pools"), jobField("node_pool"), allNodePools};
        return {};
    }

private:
    Place ownField(const QString& name) const { return m_row.place.at({m_row.place.field.group, name}); }
    Place poolField(const QString& name) const { return Place::ofNode(m_row.place.node, name); }
    /// A flavour's own setting goes before the job's.
    Place jobField(const QString& name) const
    {
        return m_row.place.section != Section::Flavours || fieldText(m_plan, ownField(name), Notation::file()).isEmpty()
                   ? Place::setting({"job", name})
                   : ownField(name);
    }

    Fix extended(const Message& label, const Place& list, const QString& item, QChar separator = u',') const
    {
        const QString present = fieldText(m_plan, list, Notation::file());
        return {label, list, present.isEmpty() ? item : present + separator + u' ' + item};
    }

    const Plan& m_plan;
    const WorkloadFit& m_row;
    const Pool& m_pool;
    const Obstacle& m_obstacle;
};

} // namespace

std::optional<Fix> placementFix(const Plan& plan, const WorkloadFit& row)
{
    if (row.fit.filtered.admits() || row.workload.id.kind == WorkloadKind::Choice)
        return {};
    return std::visit(FixFinder(plan, row), row.fit.filtered.obstacles.first().subject);
}

} // namespace nodefit
