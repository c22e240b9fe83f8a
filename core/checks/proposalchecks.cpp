#include "core/checks/proposalchecks.h"
#include "core/kube/implied.h"

#include "core/checks/drillchecks.h"
#include "core/checks/placementchecks.h"
#include "core/checks/rulechecks.h"
#include "core/kube/podselection.h"
#include "core/workloads/demand.h"

namespace nodefit {
namespace {

const Place inDemand{Section::Demand, 0};

/// Tells why a workload does not fit the pool that it comes closest to.
Message nearestRefusal(const Proposal& proposal, const PlannedWorkload& workload)
{
    std::optional<std::pair<std::pair<qsizetype, qint64>, Message>> nearest;
    for (const Offering& offering : proposal.model.offerings) {
        const std::optional<Workload> sized = sizedOn(workload, offering.pool, offering, proposal.adopted);
        const Fit fit = sized ? fitOn(offering, *sized).fit : Fit{1};
        const std::pair distance(fit.filtered.obstacles.size(), -offering.room.schedulable[Resource::Memory]);
        if (fit.count == 0 && (!nearest || distance < nearest->first))
            nearest = {distance, Message("part.on-pool", offering.pool.name, whyNoneFits(fit))};
    }
    return nearest ? nearest->second : Message();
}

Message causeOf(const Proposal& proposal, const Shortfall& shortfall)
{
    const PlannedWorkload& workload = proposal.model.workloads[shortfall.workload];
    if (shortfall.needs) {
        const Offering& full = proposal.model.offerings[shortfall.needs->first];
        return Message("part.needs-more-nodes", full.pool.name, shortfall.needs->second, full.maxNodes());
    }
    if (const std::optional<Refusal>& refusal = shortfall.refusal)
        return refusal->owner != workload.id.key ? Message("part.repelled", messageFor(*refusal->rule), refusal->owner)
               : refusal->kind == Refusal::Kind::Spread ? Message("part.skewed", messageFor(*refusal->rule))
                                                        : Message("part.own-rule", messageFor(*refusal->rule));
    const bool isTaken = std::ranges::any_of(proposal.model.offerings,
                                             [&](const Offering& each) { return each.takes(shortfall.workload); });
    if (isTaken && shortfall.when == Shortfall::When::InSomeOrders)
        return Message("part.crowded-out");
    return isTaken ? Message() : Message("part.add-a-pool", nearestRefusal(proposal, workload));
}

/// Of the workloads that some orders leave Pending today too, only the three that it hits most often get a finding.
QList<Shortfall> worthNaming(QList<Shortfall> all)
{
    const auto old = std::ranges::stable_partition(
        all, [](const Shortfall& each) { return each.when != Shortfall::When::InSomeOrders || !each.isSoToday; });
    std::ranges::stable_sort(old, std::greater(), &Shortfall::orders);
    return all.first(all.size() - std::max<qsizetype>(0, std::ssize(old) - 3));
}

void checkShortfalls(const Proposal& proposal, QList<Finding>& findings)
{
    using enum Shortfall::When;
    QStringList queuing;
    QStringList inOneZone;
    for (const Shortfall& each : worthNaming(proposal.sizing.shortfalls)) {
        const PlannedWorkload& workload = proposal.model.workloads[each.workload];
        const bool isOwnRule = each.refusal && each.refusal->owner == workload.id.key && !each.needs;
        const Place place = isOwnRule ? placeOfRule(workload, each.refusal->rule->kind) : workload.source.at({});
        const Message cause = causeOf(proposal, each);
        if (proposal.sizing.onlyQueues(each, proposal.model))
            queuing.append(workload.label);
        else if (each.when == Always)
            findings.append({Severity::Error, place, Message("left-out", each.pods, workload.label, cause)});
        else if (each.when == InSomeOrders)
            findings.append({Severity::Warning, place,
                             Message(each.isSoToday ? "may-stay-pending.as-today" : "may-stay-pending.new",
                                     std::max<qint64>(1, each.orders), proposal.sizing.orders.value_or(1), each.pods,
                                     workload.label, cause)});
        else if (each.when == WithoutNodes)
            findings.append({Severity::Error, place, Message("no-spare", each.pods, workload.label, cause)});
        else
            inOneZone.append(workload.id.key);
    }
    inOneZone.removeDuplicates();
    if (!inOneZone.isEmpty())
        findings.append(
            {Severity::Error, Place::setting({"fleet", "survive"}), Message("one-zone", SomeOf{inOneZone})});
    if (!queuing.isEmpty())
        findings.append({Severity::Info, inDemand, Message("queue", SomeOf{queuing})});
    const qint64 pools = std::ranges::count_if(proposal.changes, [](const PoolChange& each) { return each.nodes > 0; });
    if (const std::optional<qint64> most = proposal.adopted.fleet.maxPools; most && pools > *most)
        findings.append(
            {Severity::Warning, Place::setting({"fleet", "max_pools"}), Message("too-many-pools", pools, *most)});
}

void checkQuotas(const Proposal& proposal, QList<Finding>& findings)
{
    QHash<QString, std::pair<Resources, Resources>> asked;
    for (const PlannedWorkload& workload :
         proposal.adopted.namespaces.isEmpty() ? QList<PlannedWorkload>() : proposal.model.workloads) {
        auto& [requests, limits] = asked[namespaceOf(workload.restrictions())];
        if (workload.scheduler != Scheduler::Kubernetes || workload.mayQueue())
            continue;
        requests = requests.plus(workload.request.times(workload.peak()));
        for (const Resource resource : {Resource::Cpu, Resource::Memory})
            limits[resource] += scaled(workload.limits[resource].value_or(0), workload.peak(), 1);
    }
    for (const Namespace& each : proposal.adopted.namespaces) {
        const auto check = [&](const PartialResources& quota, const Resources& sum, bool ofLimits) {
            for (const Resource resource : resourcesIn(quota)) {
                if (quota[resource] && sum[resource] > *quota[resource])
                    findings.append({Severity::Error, Place::setting("namespaces"),
                                     Message(ofLimits ? "over-quota.limits" : "over-quota.requests", each.name,
                                             Amount{resource, sum[resource]}, Amount{resource, *quota[resource]})});
            }
        };
        check(each.quota, asked[each.name].first, false);
        check(each.limitQuota, asked[each.name].second, true);
    }
}

/// Gives the names of the workloads that pass the test on one of the proposal's pools, whether or not that takes them.
QStringList workloadsWhere(const Proposal& proposal, const std::function<bool(int, const Offering&)>& test)
{
    QStringList names;
    for (int index = 0; index < proposal.model.workloads.size(); ++index) {
        const PlannedWorkload& workload = proposal.model.workloads[index];
        if (std::ranges::any_of(proposal.pools, [&](const ProposedPool& each) {
                return test(index, proposal.model.offerings[each.offering]);
            }))
            names.append(workload.isUsersServer() ? workload.label : workload.id.key);
    }
    names.removeDuplicates();
    return names;
}

void checkWorkloads(const Proposal& proposal, QList<Finding>& findings)
{
    const ClusterModel& model = proposal.model;
    const auto warn = [&](Message message, const QStringList& names) {
        message.arguments.push_back({SomeOf{names}});
        if (!names.isEmpty())
            findings.append({Severity::Warning, inDemand, message});
    };
    const auto running = [&](const std::function<bool(const PlannedWorkload&)>& test) {
        return workloadsWhere(proposal, [&](int index, const Offering& pool) {
            return pool.takes(index) && test(model.workloads[index]);
        });
    };
    warn(Message("not-modelled.promise"), unjudgedWorkloads(proposal));
    warn(Message("no-requests.proposal"), running([](const PlannedWorkload& each) {
             return !each.nominalMemory && each.request[Resource::Memory] == 0 && each.request[Resource::Cpu] == 0;
         }));
    warn(Message("on-spot"), running(&PlannedWorkload::isOnSpotUnasked));
    warn(Message("untainted-spot"), workloadsWhere(proposal, [&](int index, const Offering& pool) {
             const QList<Obstacle> obstacles = pool.restrictions.value(index).obstacles;
             return obstacles.size() == 1 && obstacles.first().kind == Obstacle::Kind::Spot;
         }));
    warn(Message("dead-nodes"), running([&](const PlannedWorkload& each) {
             return proposal.adopted.fleet.hasSpares() &&
                    std::ranges::any_of(each.restrictions().podRules, [&](const PodRule& rule) {
                        return rule.kind == PodRule::Kind::Spread && rule.isHard() && !rule.honoursTaints;
                    });
         }));
    // The scheduler does not know which processors an image was built for.
    const auto isArm = [](const Offering& each) { return each.traits.labels.value(architectureLabel) == u"arm64"; };
    warn(Message("on-arm"), workloadsWhere(proposal, [&](int index, const Offering& pool) {
             return pool.takes(index) && isArm(pool) && pool.pool.purchase.running.value_or(0) == 0 &&
                    std::ranges::any_of(model.offerings,
                                        [&](const Offering& each) { return each.takes(index) && !isArm(each); });
         }));
}

/// A choice gets its share of the node's CPU too, which is less on a type with more memory for each CPU.
void checkMenus(const Proposal& proposal, QList<Finding>& findings)
{
    const Plan& given = proposal.given;
    for (const ProposedPool& pool : proposal.pools) {
        for (const int index : pool.workloads) {
            const PlannedWorkload& workload = proposal.model.workloads[index];
            const auto home = std::ranges::find(
                given.nodes, workload.nominalMemory ? homeOfChoice(given, *workload.nominalMemory) : QString(),
                &Pool::name);
            const std::optional<Workload> before = home == given.nodes.end() || !proposal.usesCatalogue
                                                       ? std::nullopt
                                                       : sizedOn(workload, *home, templateOf(*home, given), given);
            const qint64 after = (*proposal.model.offerings[pool.offering].requests[index])[Resource::Cpu];
            if (before && 4 * after < 3 * before->request[Resource::Cpu])
                findings.append(
                    {Severity::Warning, inDemand,
                     Message("less-cpu", pool.pool.name, *workload.nominalMemory, Amount{Resource::Cpu, after},
                             Amount{Resource::Cpu, before->request[Resource::Cpu]}, home->name)});
        }
    }
    for (const auto& [choice, pool] : proposal.newChoices)
        findings.append({Severity::Info, inDemand, Message("not-offered", choice, pool)});
    QStringList vacated;
    for (const Pool& pool : proposal.adopted.nodes) {
        if (!pool.menu.choices.isEmpty() && !proposal.find(pool.name))
            vacated.append(pool.name);
    }
    if (!vacated.isEmpty())
        findings.append({Severity::Info, inDemand, Message("menu-only", SomeOf{vacated})});
}

void checkPeaks(const Proposal& proposal, QList<Finding>& findings)
{
    const QList<Demand> peaks = peaksOfPeriods(proposal.adopted);
    if (peaks.isEmpty())
        return;
    QHash<QString, qint64> stated;
    for (const PlannedWorkload& workload : proposal.model.workloads)
        stated[workload.id.key] += workload.count;
    const Resolver resolver(proposal.adopted);
    for (const Demand& peak : peaks) {
        if (const PlannedWorkload coming = resolver.resolve(peak).last();
            !coming.isJob && stated.value(coming.id.key, unlimited) < coming.count)
            findings.append({Severity::Warning, inDemand,
                             Message("under-peak", coming.count, coming.label, stated[coming.id.key])});
    }
}

void checkProposedPools(const Proposal& proposal, QList<Finding>& findings)
{
    QStringList committed;
    for (const ProposedPool& each : proposal.pools) {
        if (each.pool.purchase.buy > Buy::Spot && each.count > each.pool.purchase.minNodes)
            committed.append(each.pool.name);
    }
    if (!committed.isEmpty())
        findings.append({Severity::Warning, inDemand, Message("committed", SomeOf{committed})});
    const QStringList lone = workloadsWhere(proposal, [&](int index, const Offering& pool) {
        const auto takesIt = [&](const ProposedPool& each) {
            return proposal.model.offerings[each.offering].takes(index);
        };
        return pool.takes(index) && proposal.find(pool.pool.name)->count == 1 &&
               std::ranges::count_if(proposal.pools, takesIt) == 1;
    });
    if (!lone.isEmpty() && !proposal.today)
        findings.append({Severity::Info, inDemand, Message("one-node", SomeOf{lone})});

    QStringList gaps = proposal.bill.gaps + proposal.today.value_or(Bill()).gaps;
    gaps.removeDuplicates();
    const bool isPriced = proposal.bill.nodes && proposal.today.value_or(Bill()).nodes;
    for (const QString& gap : std::as_const(gaps))
        findings.append({isPriced ? Severity::Info : Severity::Warning, inDemand, Message("no-price.bill", gap)});
}

} // namespace

QStringList unjudgedWorkloads(const Proposal& proposal)
{
    return workloadsWhere(proposal, [&](int index, const Offering& pool) {
        QStringList unknown = pool.restrictions.value(index).unknownLabels;
        unknown.removeIf([](const QString& key) { return key == u"node.datacenter" || isOnAllUserNodes(key); });
        return pool.takes(index) &&
               (!unknown.isEmpty() || !unmodelledRulesOf(proposal.model.workloads[index]).isEmpty());
    });
}

QList<Finding> proposalFindings(const Proposal& proposal)
{
    QList<Finding> findings;
    for (const auto check : {checkShortfalls, checkQuotas, checkWorkloads, checkMenus, checkPeaks, checkProposedPools})
        check(proposal, findings);
    findings += drillFindings(proposal);
    std::ranges::stable_sort(findings, {}, &Finding::severity);
    return findings;
}

} // namespace nodefit
