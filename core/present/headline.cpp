#include "core/present/headline.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/checks/findings.h"
#include "core/checks/resultchecks.h"
#include "core/hub/repositoryaudit.h"
#include "core/present/proposaloutput.h"
#include "core/present/replayoutput.h"
#include "core/units/display.h"
#include "core/workloads/presets.h"
#include <QFileInfo>
#include <cmath>

namespace nodefit {

namespace {

const QString noneJudged = QStringLiteral("none-judged");

/// Those that are wanted, with one line for those that differ only in their pool.
QList<WordedFinding> groupedFindings(const Evaluation& evaluation, const std::function<bool(const Finding&)>& isWanted)
{
    struct Group {
        WordedFinding first;
        QString rest;
        QStringList pools;
    };
    std::vector<Group> groups;
    QHash<QString, size_t> byRest;
    forEachFinding(evaluation, [&](const Finding& finding) {
        if (!isWanted(finding))
            return;
        WordedFinding worded = inWords(finding);
        const QString pool = finding.place.node < 0 ? QString() : evaluation.plan.nodes[finding.place.node].name;
        const QString rest = worded.message.mid(pool.size());
        // Only a name at the head of the sentence can stand for several.
        const bool startsWithPool = !pool.isEmpty() && finding.message.subject.value(0) == pool;
        if (const auto known = startsWithPool ? byRest.constFind(rest) : byRest.cend(); known != byRest.cend()) {
            groups[*known].pools.append(pool);
            return;
        }
        if (startsWithPool)
            byRest.insert(rest, groups.size());
        groups.push_back({std::move(worded), rest, {pool}});
    });
    QList<WordedFinding> findings;
    findings.reserve(qsizetype(groups.size()));
    for (auto& [first, rest, pools] : groups) {
        if (pools.size() > 1)
            first.message = someOf(pools) + rest;
        findings.append(std::move(first));
    }
    return findings;
}

void showProposal(Headline& headline, const Proposal& proposal)
{
    const QString& currency = proposal.currency();
    const QString nodes = Tr::tr("%n node(s)", nullptr, pluralFor(proposal.bill.nodeCount));
    const int pools =
        int(std::ranges::count_if(proposal.changes, [](const PoolChange& each) { return each.nodes > 0; }));
    headline.pools = {
        pools == 1 ? describePools(proposal) : Tr::tr("%1 in %2").arg(nodes, Tr::tr("%n pool(s)", nullptr, pools)),
        proposal.leavesWorkOut()                                                      ? Tr::tr("for a part of the work")
        : std::ranges::any_of(proposal.model.workloads, &PlannedWorkload::moreAtPeak) ? Tr::tr("for the usual load")
                                                                                      : Tr::tr("to hold the peak")};
    const std::optional<double> today = proposal.today ? proposal.today->total() : std::nullopt;
    const QString meaning = proposal.leavesWorkOut() ? Tr::tr("a month, in part")
                            : today                  ? Tr::tr("a month; today %1").arg(monthlyCost(today, currency))
                                                     : Tr::tr("a month");
    headline.cost = runFigure(proposal).value_or(proposal.bill.total()
                                                     ? KeyFigure{monthlyCost(proposal.bill.total(), currency), meaning}
                                                     : KeyFigure{Tr::tr("No price"), {}});
}

void showForecast(Headline& headline, const Result& result)
{
    const Forecast& forecast = *result.forecast;
    const ForecastFigures figures = forecastFigures(forecast, result.plan().pricing.currency);
    headline.cost = forecast.budget.total
                        ? KeyFigure{figures.whole.value, Tr::tr("in all for %1").arg(describeSpan(forecast))}
                        : KeyFigure{Tr::tr("No price"), {}};
    headline.waits = figures.wait;
    if (!result.proposal || !result.proposal->leavesWorkOut())
        headline.pools = {forecast.pools.size() == 1 ? describePeakPools(forecast)
                                                     : Tr::tr("%n node(s)", nullptr, pluralFor(forecast.peakNodes)),
                          Tr::tr("at the most")};
}

} // namespace

Headline headlineOf(const Result& result, const QList<WordedFinding>& ofHubs)
{
    Headline headline{
        {Tr::tr("No proposal"), result.applies(Result::Part::Proposal) ? QString() : Tr::tr("say how much runs")},
        {},
        {}};
    const Plan& plan = result.plan();
    if (result.applies(Result::Part::Forecast))
        headline.waits = {Tr::tr("No forecast"), {}};
    else if (hasUsers(plan))
        headline.waits = {Tr::tr("No forecast"), Tr::tr("say who comes when")};
    if (result.proposal)
        showProposal(headline, *result.proposal);
    if (result.forecast)
        showForecast(headline, result);
    headline.findings = groupedFindings(*result.evaluation, [](const Finding&) { return true; }) +
                        inWords(resultFindings(result)) + ofHubs;
    std::ranges::stable_sort(headline.findings, {}, &WordedFinding::severity);
    headline.isJudged =
        std::ranges::any_of(result.evaluation->nodes, [](const PoolResult& pool) { return !pool.fits.isEmpty(); }) ||
        (!plan.hubs.isEmpty() && std::ranges::count(ofHubs, noneJudged, &WordedFinding::code) == 0) ||
        headline.findings.value(0, {Severity::Info}).severity != Severity::Info;
    return headline;
}

QList<WordedFinding> hubFindings(const Repository& hubs, const Plan& plan, Progress& progress)
{
    QList<WordedFinding> findings;
    const auto audit = [&] {
        const RepositoryAudit all = auditRepository(hubs, plan, progress);
        if (std::ranges::none_of(all.hubs, [](const HubResult& hub) {
                return std::ranges::any_of(hub.selections, [](const AuditedSelection& each) { return bool(each.fit); });
            }))
            findings.append({Severity::Info,
                             noneJudged,
                             {Section::Hubs},
                             Tr::tr("No selection is judged, since its nodes are not known. Import the cluster, or say "
                                    "which pool the hub uses.")});
        for (const SharedFinding& each : all.findings) {
            const QString where =
                Tr::tr(" (%1, line %2)").arg(QFileInfo(each.origin.file).fileName(), QString::number(each.origin.line));
            findings.append({each.severity,
                             each.code(),
                             {Section::Hubs},
                             describe(each.message) + (each.origin.line > 0 ? where : QString())});
        }
    };
    if (const std::optional<InputError> error = hubs.hubs.isEmpty() ? std::nullopt : failureOf(audit))
        findings.append({Severity::Error, "unreadable", {Section::Hubs}, error->message()});
    return findings;
}

QList<WordedFinding> findingsAbout(const Evaluation& evaluation, WorkloadKind kind)
{
    constexpr int maxListed = 2000;
    const auto isAbout = [&](const Place& place) {
        if (place.section == Section::Nodes)
            return evaluation.plan.nodes[place.index].scheduler() == infoOf(kind).scheduler;
        return place.section == Section::Settings || place.section == infoOf(kind).section;
    };
    int count = 0;
    QList<WordedFinding> findings = groupedFindings(
        evaluation, [&](const Finding& finding) { return isAbout(finding.place) && ++count <= maxListed; });
    if (count > maxListed)
        findings.append({findings.last().severity,
                         {},
                         {},
                         Tr::tr("%n more finding(s) would appear once these are mended.", nullptr, count - maxListed)});
    return findings;
}

QString withRemedy(const WordedFinding& finding)
{
    if (!finding.fix)
        return finding.message;
    const QString label = describe(finding.fix->label);
    return Tr::tr("%1 Remedy: %2.").arg(finding.message, label.left(1).toLower() + label.mid(1));
}

} // namespace nodefit
