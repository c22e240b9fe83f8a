#include "core/present/comparison.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/fit/menu.h"
#include "core/model/defaults.h"
#include "core/planfile/fieldchanges.h"
#include "core/planning/proposal.h"
#include "core/present/demandoutput.h"
#include "core/present/proposaloutput.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

using enum Resource;

QString describeStep(Resource resource, qint64 from, qint64 to)
{
    const bool looksSame = displayAmount(resource, from) == displayAmount(resource, to);
    return looksSame ? Tr::tr("by %1").arg(displayAmount(resource, from - to))
                     : fromTo(displayAmount(resource, from), displayAmount(resource, to));
}

class Comparer {
public:
    Comparer(const Evaluation& before, const Evaluation& after)
        : m_before(before), m_after(after),
          m_result{.currencyBefore = before.plan.pricing.currency, .currencyAfter = after.plan.pricing.currency}
    {
    }

    Comparison run()
    {
        Plan earlier = m_before.plan;
        earlier.report = m_after.plan.report; // How a plan is presented is no change to it.
        if (const QStringList settings = changedFields(earlier, m_after.plan); !settings.isEmpty())
            m_result.other.append(Tr::tr("Settings: %1.").arg(settings.join(", ")));
        for (int node = 0; node < m_after.nodes.size(); ++node)
            compareNode(node);
        for (int node = 0; node < m_before.nodes.size(); ++node)
            findRemoved(node);
        const WorkloadFit* old = defaultOf(m_before);
        if (const WorkloadFit* now = defaultOf(m_after); old && now && counterpartOf(m_before, *old, m_after) != now)
            m_result.userImpact.append(
                Tr::tr("The menu starts on %1, not on %2.").arg(nameOf(m_after, *now), nameOf(m_before, *old)));
        compareNamed(m_before.plan.flavours, m_after.plan.flavours);
        compareNamed(m_before.plan.pods, m_after.plan.pods);
        compareNamed(m_before.plan.spark, m_after.plan.spark);
        if (m_before.plan.demand != m_after.plan.demand)
            m_result.other.append(Tr::tr("Demand: %1.")
                                      .arg(fromTo(describeDemand(m_before.plan.demand, m_before.plan),
                                                  describeDemand(m_after.plan.demand, m_after.plan))));
        if (m_before.plan.periods != m_after.plan.periods)
            m_result.other.append(Tr::tr("The periods of use differ."));
        if (m_before.plan.warmUp != m_after.plan.warmUp)
            m_result.other.append(Tr::tr("The warm-up differs."));
        return m_result;
    }

private:
    static const WorkloadFit* defaultOf(const Evaluation& evaluation)
    {
        const int node = defaultNode(evaluation.plan);
        return node < 0 ? nullptr : &evaluation.nodes[node].choices()[defaultChoice(evaluation.plan.nodes[node])];
    }

    static QString nameOf(const Evaluation& evaluation, const WorkloadFit& choice)
    {
        return Tr::tr("%1 of %2").arg(choice.workload.label, evaluation.plan.nodes[choice.place.node].name);
    }

    template <class Record>
    void compareNamed(const QList<Record>& before, const QList<Record>& after)
    {
        for (qsizetype index = 0; index < after.size(); ++index) {
            const Record& record = after[index];
            const std::optional<QString> name = otherNameOf(index, after, before);
            if (!name)
                m_result.other.append(Tr::tr("%1 is new.").arg(record.name));
            else if (name != record.name)
                (std::is_same_v<Record, Flavour> ? m_result.userImpact : m_result.other)
                    .append(Tr::tr("%1 is renamed to %2.").arg(*name, record.name));
            else if (const Record& old = *std::ranges::find(before, *name, &Record::name); old != record)
                m_result.other.append(record.name + ": " + changedFields(old, record).join(", ") + u'.');
        }
        for (qsizetype index = 0; index < before.size(); ++index) {
            const QString text = Tr::tr("%1 is removed.").arg(before[index].name);
            if (!otherNameOf(index, before, after) && !m_result.userImpact.contains(text))
                m_result.other.append(text);
        }
    }

    void compareNode(int node)
    {
        const Pool& type = m_after.plan.nodes[node];
        const std::optional<int> old = counterpartOf(m_after, node, m_before);
        if (!old)
            m_result.other.append(Tr::tr("%1 is new.").arg(type.name));
        else if (const QStringList fields = changedFields(m_before.plan.nodes[*old], type); !fields.isEmpty())
            m_result.other.append(type.name + ": " + fields.join(", ") + u'.');
        if (old && m_before.plan.nodes[*old].name != type.name && !type.menu.choices.isEmpty())
            m_result.userImpact.append(Tr::tr("The profile %1 is renamed to %2, so links to it stop working.")
                                           .arg(m_before.plan.nodes[*old].name, type.name));
        for (const WorkloadFit& row : m_after.nodes[node].fits) {
            const WorkloadFit* earlier = counterpartOf(m_after, row, m_before);
            const ShapeChange change{type.name, earlier ? std::optional(*earlier) : std::nullopt, row,
                                     m_after.nodes[node].room.processor};
            if (earlier)
                noteUserImpact(change);
            if (!change.isNone())
                m_result.shapes.append(change);
        }
    }

    void noteUserImpact(const ShapeChange& change)
    {
        const WorkloadFit& old = *change.before;
        const WorkloadFit& now = *change.after;
        QStringList losses = lossesOf(change);
        if (now.workload.id.kind == WorkloadKind::Choice &&
            menuName(m_before, old.place) != menuName(m_after, now.place))
            losses.append(Tr::tr("renamed from %1 to %2")
                              .arg(cited(menuName(m_before, old.place)), cited(menuName(m_after, now.place))));
        const auto keyIn = [](const Evaluation& evaluation, const Place& place) {
            return exportedKey(evaluation.plan.nodes[place.node].menu.choices[place.index]);
        };
        if (now.workload.id.kind == WorkloadKind::Choice && keyIn(m_before, old.place) != keyIn(m_after, now.place))
            losses.append(Tr::tr("a new key, so links to it stop working"));
        if (!losses.isEmpty())
            m_result.userImpact.append(change.node + ", " + now.workload.label + ": " + allOf(losses) + u'.');
    }

    void findRemoved(int node)
    {
        const Pool& type = m_before.plan.nodes[node];
        const bool stays = counterpartOf(m_before, node, m_after).has_value();
        if (!stays)
            (type.menu.choices.isEmpty() ? m_result.other : m_result.userImpact)
                .append(Tr::tr("%1 is removed.").arg(type.name));
        for (const WorkloadFit& row : m_before.nodes[node].fits) {
            if (counterpartOf(m_before, row, m_after))
                continue;
            m_result.shapes.append({type.name, row, {}, m_before.nodes[node].room.processor});
            const QString text = row.workload.id.kind == WorkloadKind::Choice
                                     ? Tr::tr("%1, %2: the choice is removed.").arg(type.name, row.workload.label)
                                     : Tr::tr("%1 is removed.").arg(row.workload.label);
            if (stays && !m_result.userImpact.contains(text))
                m_result.userImpact.append(text);
        }
    }

    const Evaluation& m_before;
    const Evaluation& m_after;
    Comparison m_result;
};

} // namespace

bool ShapeChange::isNone() const
{
    const auto figures = [](const WorkloadFit& fit) {
        return std::tuple(fit.workload.request, fit.workload.limits, countOf(fit), fit.costPerHour);
    };
    return before && after && figures(*before) == figures(*after);
}

QStringList lossesOf(const ShapeChange& change)
{
    const WorkloadFit& old = *change.before;
    const WorkloadFit& now = *change.after;
    QStringList losses;
    for (const Resource resource : {Memory, change.processor, Gpus, Disk}) {
        const auto limit = [&](const WorkloadFit& fit) { return fit.workload.limits[resource].value_or(unlimited); };
        if (limit(now) < limit(old))
            losses.append(Tr::tr("a smaller %1 limit (%2)")
                              .arg(resourceName(resource), describeStep(resource, limit(old), limit(now))));
        else if (now.workload.request[resource] < old.workload.request[resource])
            losses.append((resource == Gpus ? Tr::tr("fewer %1 (%2)") : Tr::tr("a smaller %1 guarantee (%2)"))
                              .arg(resourceName(resource), describeStep(resource, old.workload.request[resource],
                                                                        now.workload.request[resource])));
    }
    if (ShapeChange::countOf(now).value_or(unlimited) < old.fit.count)
        losses.append(now.fit.count == 0 ? Tr::tr("it no longer fits")
                                         : Tr::tr("%1 per node, not %2").arg(now.fit.count).arg(old.fit.count));
    return losses;
}

QString Comparison::summary() const
{
    if (shapes.isEmpty() && userImpact.isEmpty() && other.isEmpty())
        return Tr::tr("No differences");
    if (shapes.isEmpty() && userImpact.isEmpty())
        return other.first().chopped(1) +
               (other.size() > 1 ? Tr::tr(", and %1 more").arg(other.size() - 1) : QString());
    return Tr::tr("%1, and %2 that users would feel")
        .arg(shapes.size() == 1 ? Tr::tr("1 size differs") : Tr::tr("%n sizes differ", nullptr, int(shapes.size())),
             userImpact.isEmpty() ? Tr::tr("nothing") : Tr::tr("%n change(s)", nullptr, int(userImpact.size())));
}

Listing Comparison::listing() const
{
    const auto both = [](auto wording) {
        return [=](const ShapeChange& change) {
            const auto side = [&](const std::optional<WorkloadFit>& fit) { return wording(*fit, change.processor); };
            return change.before && change.after ? fromTo(side(change.before), side(change.after))
                                                 : side(change.after ? change.after : change.before);
        };
    };
    const auto label = [](const ShapeChange& change) {
        return (!change.before  ? Tr::tr("%1 (new)")
                : !change.after ? Tr::tr("%1 (removed)")
                                : QString("%1"))
            .arg(change.shape().label);
    };
    return ListingOf(shapes)
        .text(Tr::tr("Node type"), &ShapeChange::node)
        .text(Tr::tr("Size"), label)
        .text(Tr::tr("Guarantee"),
              both([](const WorkloadFit& fit, Resource) { return displayBytes(fit.workload.request.memory()); }))
        .text(Tr::tr("Limit"), both([](const WorkloadFit& fit, Resource) {
                  return displayAmount(Memory, fit.workload.limits[Memory].value_or(unlimited));
              }))
        .text(Tr::tr("CPU guarantee"), both([](const WorkloadFit& fit, Resource processor) {
                  return displayAmount(processor, fit.workload.request[processor]);
              }))
        .text(Tr::tr("Per node"), both([](const WorkloadFit& fit, Resource) {
                  return ShapeChange::countOf(fit) ? QString::number(fit.fit.count) : QString("–");
              }))
        .flagged([](const ShapeChange& change) {
            return change.before && (!change.after || ShapeChange::countOf(*change.after).value_or(unlimited) <
                                                          change.before->fit.count);
        })
        .text(Tr::tr("Cost/h"), [before = currencyBefore, after = currencyAfter](const ShapeChange& change) {
            const auto side = [](const std::optional<WorkloadFit>& fit, const QString& currency) {
                return fit && fit->costPerHour ? displayCost(*fit->costPerHour, currency) : QString("–");
            };
            if (change.before && change.after)
                return fromTo(side(change.before, before), side(change.after, after));
            return change.after ? side(change.after, after) : side(change.before, before);
        });
}

Comparison compare(const Evaluation& before, const Evaluation& after)
{
    return Comparer(before, after).run();
}

Comparison comparePools(const Evaluation& before, int old, const Evaluation& after, int now, WorkloadKind kind)
{
    Comparison comparison{.currencyBefore = before.plan.pricing.currency, .currencyAfter = after.plan.pricing.currency};
    for (const WorkloadFit& row : before.nodes[old].fitsOf(kind)) {
        const WorkloadFit* same = after.nodes[now].find(row.workload.id);
        if (row.fit.filtered.admits())
            comparison.shapes.append({after.plan.nodes[now].name, row, same ? std::optional(*same) : std::nullopt,
                                      after.nodes[now].room.processor});
    }
    return comparison;
}

void compareFleets(Comparison& comparison, const Plan& before, const Plan& after, Progress& progress)
{
    std::optional<Proposal> old;
    std::optional<Proposal> now;
    if (before == after || failureOf([&] {
            old = propose(before, {}, progress);
            now = propose(after, {}, progress);
        }))
        return; // One has no demand.
    const auto monthly = [](const Proposal& proposal) {
        return monthlyCost(proposal.bill.total(), proposal.currency());
    };
    const auto homeless = [](const Proposal& proposal) { return proposal.sizing.unplacedPods(proposal.model); };
    if (monthly(*old) != monthly(*now))
        comparison.other.append(Tr::tr("A month as proposed: %1.").arg(fromTo(monthly(*old), monthly(*now))));
    if (homeless(*now) > homeless(*old))
        comparison.userImpact.prepend(
            Tr::tr("Pods that have no nodes at the peak: %1.")
                .arg(fromTo(QString::number(homeless(*old)), QString::number(homeless(*now)))));
}

} // namespace nodefit
