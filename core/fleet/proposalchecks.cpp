#include "core/fleet/proposalchecks.h"

#include "core/base/wording.h"
#include "core/fit/peaks.h"
#include "core/fit/workloadfit.h"
#include "core/fleet/pins.h"
#include "core/kube/implied.h"
#include "core/units/display.h"

namespace nodefit {

namespace {

/// These findings are not in the table yet. A key without a row has no words of its own, so its arguments are all it
/// says.
template <class... Sentences>
Finding aboutDemand(Severity severity, const QString& code, const Sentences&... sentences)
{
    return {severity, {Section::Demand, 0}, Message(qPrintable(code), sentences...)};
}

/// Why it does not fit the pool that it comes closest to.
Message nearestRefusal(const Proposal& proposal, int index)
{
    const Market& market = *proposal.market;
    const DemandLine& line = market.lines[index];
    std::optional<std::tuple<bool, qint64, QString>> nearest;
    Message refusal;
    for (const Candidate& candidate : market.candidates) {
        if (candidate.node.scheduler() != line.scheduler ||
            (!line.home.isEmpty() && candidate.node.name != line.home) ||
            (!line.pool.isEmpty() && candidate.node.name != line.pool))
            continue;
        const Fit fit = line.choice ? Fit() : fitOn(candidate, line.fixed).fit;
        const Message why =
            line.choice ? plainMessage(Tr::tr("does not fit"))
            : fit.count > 0
                ? plainMessage(Tr::tr(
                      "would fit, but may not use it together with the workloads or the zones that it is tied to"))
                : whyNoneFits(fit);
        const std::tuple distance(!fit.admission.admits(), -candidate.room.schedulable[Resource::Memory],
                                  candidate.node.name);
        if (!nearest || distance < *nearest) {
            nearest = distance;
            refusal = Message("part.on-pool", candidate.node.name, why);
        }
    }
    return refusal;
}

Finding leftOutFinding(const Proposal& proposal, const LeftOut& left)
{
    const DemandLine& line = proposal.market->lines[left.line];
    const QString lead =
        Tr::tr("%1 × %2 has no nodes, and is not in the cost.").arg(QString::number(line.count), line.label);
    if (!left.needs)
        return aboutDemand(Severity::Error, "left-out", lead, nearestRefusal(proposal, left.line),
                           Tr::tr("Add a pool that takes it, or try the catalogue."));
    const Pool& pool = proposal.market->candidates[left.needs->first].node;
    return aboutDemand(
        Severity::Error, "left-out", lead,
        Tr::tr("To be sure in any order of arrival, %1 would need %2 nodes, but its max_nodes is %3. Raise that, or "
               "add a pool.")
            .arg(pool.name, QString::number(left.needs->second), QString::number(pool.purchase.maxNodes.value_or(0))));
}

/// Of all the pools that have the same workloads.
qsizetype zoneCount(const Proposal& proposal, const ProposedPool& pool)
{
    QMap<QString, qint64> zones;
    for (const ProposedPool& each : proposal.pools) {
        if (each.lines == pool.lines)
            zones.insert(each.zones);
    }
    return zones.size();
}

/// The labels of the lines that pass the test on one of their pools.
QStringList linesWhere(const Proposal& proposal,
                       const std::function<bool(const DemandLine&, const ProposedPool&)>& test)
{
    QStringList labels;
    for (const ProposedPool& pool : proposal.pools) {
        for (const int line : pool.lines) {
            if (test(proposal.market->lines[line], pool))
                labels.append(proposal.market->lines[line].label);
        }
    }
    labels.removeDuplicates();
    return labels;
}

/// Nothing if there are no names.
void addAbout(QList<Finding>& findings, Severity severity, const QString& code, const QStringList& names,
              const QString& sentence)
{
    if (!names.isEmpty())
        findings.append(aboutDemand(severity, code, sentence.arg(someOf(names))));
}

void checkThatItHolds(const Proposal& proposal, QList<Finding>& findings)
{
    for (const LeftOut& left : proposal.leftOut)
        findings.append(leftOutFinding(proposal, left));
    QStringList exposed;
    for (const int line : proposal.inOneZone) {
        if (std::ranges::count(proposal.leftOut, line, &LeftOut::line) == 0)
            exposed.append(proposal.market->lines[line].label);
    }
    addAbout(
        findings, Severity::Error, "one-zone", exposed,
        Tr::tr("%1 would not survive the loss of a zone, having only one. Give the pools two or more zones, or survive "
               "a node instead."));
    addAbout(findings, Severity::Error, "not-alone",
             linesWhere(proposal,
                        [](const DemandLine& line, const ProposedPool& pool) {
                            return line.fixed.restrictions().staysAlone && pool.lines.size() > 1;
                        }),
             Tr::tr("%1 must run alone, but a selector ties other workloads to the same pool, so some pods may stay "
                    "Pending. Select another pool for one of them."));
    QStringList overfull;
    for (const ProposedPool& each : proposal.pools) {
        qint64 count = 0;
        for (const ProposedPool& other : proposal.pools)
            count += other.candidate == each.candidate ? other.count : 0;
        if (const Pool& pool = proposal.market->candidates[each.candidate].node;
            count > pool.purchase.maxNodes.value_or(unlimited) && pool.name == each.pool.name)
            overfull.append(pool.name);
    }
    addAbout(findings, Severity::Error, "over-bound", overfull,
             Tr::tr("The proposal needs more nodes of %1 than max_nodes allows. Raise that."));
}

void checkWorkloads(const Proposal& proposal, QList<Finding>& findings)
{
    addAbout(findings, Severity::Warning, "not-modelled",
             linesWhere(proposal,
                        [](const DemandLine& line, const ProposedPool&) {
                            return line.fixed.restrictions().unmodelled.size() >
                                   (line.fixed.restrictions().staysAlone ? 1 : 0);
                        }),
             Tr::tr("The promise does not cover %1, with constraints that nodefit does not model."));
    addAbout(
        findings, Severity::Warning, "no-zones",
        linesWhere(proposal, [&](const DemandLine& line,
                                 const ProposedPool& pool) { return line.spreads && zoneCount(proposal, pool) < 2; }),
        Tr::tr("%1 must spread over zones, but no pool that takes it has several, so that was not counted. Give the "
               "pools their zones."));
    addAbout(
        findings, Severity::Warning, "zonal-volumes",
        linesWhere(proposal,
                   [&](const DemandLine& line, const ProposedPool& pool) {
                       return proposal.today && !pool.zones.isEmpty() && line.fixed.request[Resource::Volumes] > 0 &&
                              std::ranges::count(line.fixed.restrictions().requirements(), zoneLabel,
                                                 &Requirement::key) == 0;
                   }),
        Tr::tr("A disk cannot leave its zone, and nodefit does not know where the volumes of %1 are. Check that the "
               "pool has room in each of their zones, or select the zone."));
    addAbout(
        findings, Severity::Info, "costly-spread",
        linesWhere(proposal,
                   [&](const DemandLine& line, const ProposedPool& pool) {
                       return line.spreads && proposal.adopted.fleet.maxPools && zoneCount(proposal, pool) > 1 &&
                              std::ranges::any_of(pool.lines,
                                                  [&](int other) { return !proposal.market->lines[other].spreads; });
                   }),
        Tr::tr("Because of the spread of %1, each zone needs room for all else in that pool. One pool more may cost "
               "much less."));
    addAbout(
        findings, Severity::Warning, "no-requests",
        linesWhere(proposal,
                   [](const DemandLine& line, const ProposedPool& pool) {
                       return !line.choice && line.fixed.request[Resource::Memory] == 0 &&
                              line.fixed.request[Resource::Cpu] == 0 && pool.pool.scheduler() == Scheduler::Kubernetes;
                   }),
        Tr::tr("No CPU or memory is requested by %1, so no room is bought for what they use. Give them requests, or "
               "adopt advice from their usage."));
    addAbout(findings, Severity::Warning, "on-spot",
             linesWhere(proposal,
                        [](const DemandLine& line, const ProposedPool& pool) {
                            return !line.allowsSpot && !line.choice && pool.pool.purchase.buy == Buy::Spot;
                        }),
             Tr::tr("Only spot nodes take %1, which may be stopped at any time. Set spot on them if that is meant."));
    addAbout(
        findings, Severity::Info, "queue",
        linesWhere(proposal, [](const DemandLine&, const ProposedPool& pool) { return pool.hasQueue; }),
        Tr::tr("At the peak, max_nodes makes the jobs of %1 wait for each other. The forecast says for how long."));
}

/// A choice gets its share of the node's CPU too, which is less on a type with more memory for each CPU.
void checkMovedChoices(const Proposal& proposal, QList<Finding>& findings)
{
    const Market& market = *proposal.market;
    QStringList vacated;
    for (const ProposedPool& pool : proposal.pools) {
        for (const int index : pool.lines) {
            const DemandLine& line = market.lines[index];
            const auto home = std::ranges::find_if(
                market.candidates, [&](const Candidate& each) { return each.isOwn && each.node.name == line.home; });
            if (!line.choice || home == market.candidates.end() || !home->requests[index])
                continue;
            const qint64 before = (*home->requests[index])[Resource::Cpu];
            const qint64 after = (*market.candidates[pool.candidate].requests[index])[Resource::Cpu];
            if (4 * after < 3 * before)
                findings.append(aboutDemand(Severity::Warning, "less-cpu",
                                            Tr::tr("On %1, the choice of %2 guarantees only %3, where it has %4 on %5.")
                                                .arg(pool.pool.name, displayBytes(*line.choice),
                                                     describeAmount(Resource::Cpu, after),
                                                     describeAmount(Resource::Cpu, before), line.home)));
        }
    }
    for (const Pool& pool : proposal.adopted.nodes) {
        if (!pool.menu.choices.isEmpty() && !proposal.find(pool.name))
            vacated.append(pool.name);
    }
    addAbout(findings, Severity::Info, "menu-only", vacated,
             Tr::tr("No demand is stated for the choices on %1, so they are in the menu and the node pools, but not in "
                    "the cost."));
}

/// The scheduler does not know which processors an image was built for.
void checkArchitecture(const Proposal& proposal, QList<Finding>& findings)
{
    const Market& market = *proposal.market;
    const auto isArm = [](const Candidate& each) { return each.traits.labels.value(architectureLabel) == u"arm64"; };
    QStringList moved;
    for (const ProposedPool& pool : proposal.pools) {
        for (const int line : pool.lines) {
            const auto takesItOtherwise = [&](const Candidate& each) {
                return each.isOwn && each.requests[line] && !isArm(each);
            };
            if (isArm(market.candidates[pool.candidate]) && market.lines[line].home != pool.pool.name &&
                std::ranges::any_of(market.candidates, takesItOtherwise))
                moved.append(market.lines[line].label);
        }
    }
    moved.removeDuplicates();
    addAbout(findings, Severity::Warning, "on-arm", moved,
             Tr::tr("The proposal puts %1 on Arm nodes. Check that the images are built for arm64, or select "
                    "kubernetes.io/arch=amd64."));
}

void checkPeaks(const Proposal& proposal, QList<Finding>& findings)
{
    for (const Demand& peak : peaksOfPeriods(proposal.adopted)) {
        qint64 stated = 0;
        for (const DemandLine& line : proposal.market->lines)
            stated += line.choice == peak.choice && (line.choice || line.key == peak.shape) ? line.count : 0;
        if (const DemandLine line = lineOf(proposal.adopted, peak); stated > 0 && stated < peak.count && !line.isJob)
            findings.append(
                aboutDemand(Severity::Warning, "under-peak",
                            Tr::tr("The periods bring about %1 of %2 at once, but the demand says %3. Raise that "
                                   "line, or remove it so that the periods decide.")
                                .arg(QString::number(*peak.count), line.label, QString::number(stated))));
    }
}

void checkProposedPools(const Proposal& proposal, QList<Finding>& findings)
{
    QStringList committed;
    QStringList twins;
    for (const ProposedPool& each : proposal.pools) {
        if (each.pool.purchase.buy > Buy::Spot && each.count > each.pool.purchase.minNodes)
            committed.append(each.pool.name);
        const auto isTwin = [&](const ProposedPool& other) {
            return &other != &each && !other.pool.menu.choices.isEmpty() &&
                   other.pool.hardware.instance == each.pool.hardware.instance;
        };
        if (!each.pool.menu.choices.isEmpty() && pinOf(proposal.market->candidates[each.candidate].node).isEmpty() &&
            std::ranges::any_of(proposal.pools, isTwin))
            twins.append(each.pool.name);
    }
    addAbout(
        findings, Severity::Warning, "committed", committed,
        Tr::tr(
            "A commitment is paid for every hour, but %1 may shrink. Set min_nodes to the number that you commit to."));
    addAbout(findings, Severity::Warning, "unpinned-menu", twins,
             Tr::tr("Adopt the proposal before you export the menu, so that it tells %1 apart."));
    QStringList lone;
    for (const ProposedPool& each : proposal.pools) {
        if (each.count == 1 && !each.lines.isEmpty() &&
            std::ranges::count(proposal.pools, each.lines, &ProposedPool::lines) == 1)
            lone.append(each.pool.name);
    }
    addAbout(findings, Severity::Info, "one-node", lone,
             Tr::tr("All that runs on %1 depends on one node. Let the fleet survive a node to cover that."));
}

} // namespace

QList<Finding> proposalFindings(const Proposal& proposal)
{
    QList<Finding> findings;
    for (const auto check :
         {checkThatItHolds, checkWorkloads, checkMovedChoices, checkArchitecture, checkPeaks, checkProposedPools})
        check(proposal, findings);
    QStringList gaps = proposal.bill.gaps + proposal.today.value_or(Bill()).gaps;
    gaps.removeDuplicates();
    for (const QString& gap : std::as_const(gaps))
        findings.append(aboutDemand(proposal.bill.nodes && proposal.today.value_or(Bill()).nodes ? Severity::Info
                                                                                                 : Severity::Warning,
                                    "no-price", gap));
    return findings;
}

} // namespace nodefit
