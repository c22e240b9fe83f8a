#include "core/present/answer.h"

#include "core/base/guard.h"
#include "core/checks/findings.h"
#include "core/fleet/proposalchecks.h"
#include "core/hub/repositoryaudit.h"
#include "core/present/replayoutput.h"
#include "core/simulation/periods.h"
#include "core/units/display.h"
#include <QFileInfo>
#include <cmath>

namespace nodefit {

namespace {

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

/// For when the forecast does not tell what the proposed pools would cost.
QList<WordedFinding> adoptionFindings(const Outcome& outcome, const QString& currency)
{
    constexpr double tolerance = 0.05;
    const std::optional<Replay>& adopted = outcome.onceAdopted;
    const std::optional<double> now = outcome.forecast->cost;
    if (!adopted || !adopted->cost || !now || std::abs(*adopted->cost - *now) <= tolerance * *now)
        return {};
    return {
        {Severity::Warning,
         "not-adopted",
         {Section::Demand, 0},
         Tr::tr("The forecast of %1 is for the plan's pools as they are, where the autoscaler takes %2. With only the "
                "proposed pools it is %3. Adopt the proposal, or remove the pools that you will not run.")
             .arg(displayCost(*now, currency, 2), outcome.forecast->node, displayCost(*adopted->cost, currency, 2))}};
}

} // namespace

Answer answerOf(const Evaluation& evaluation, const Outcome& outcome, const QList<WordedFinding>& ofHubs)
{
    const Plan& plan = evaluation.plan;
    const QString& currency = plan.pricing.currency;
    const KeyFigure noPrice{Tr::tr("No price"), {}};
    Answer answer{{Tr::tr("No proposal"), hasDemand(plan) ? QString() : Tr::tr("say how much runs")},
                  {},
                  {Tr::tr("No forecast"), statesActivity(plan) ? QString() : Tr::tr("say who comes when")}};
    if (const std::optional<Proposal>& proposal = outcome.proposal) {
        const QString nodes = Tr::tr("%n node(s)", nullptr, pluralFor(proposal->bill.nodeCount));
        answer.pools = {proposal->pools.size() == 1
                            ? describePools(*proposal)
                            : Tr::tr("%1 in %2").arg(nodes, Tr::tr("%n pool(s)", nullptr, int(proposal->pools.size()))),
                        Tr::tr("to hold the peak")};
        const std::optional<double> today = proposal->today ? proposal->today->total() : std::nullopt;
        if (proposal->bill.total())
            answer.cost = {monthlyCost(proposal->bill.total(), currency),
                           !proposal->leftOut.isEmpty() ? Tr::tr("a month, in part")
                           : today                      ? Tr::tr("a month; today %1").arg(monthlyCost(today, currency))
                                                        : Tr::tr("a month")};
        else
            answer.cost = noPrice;
        answer.findings = inWords(proposalFindings(*proposal));
    }
    if (outcome.forecast) {
        const ForecastFigures figures = forecastFigures(*outcome.forecast, currency);
        answer.cost =
            outcome.forecast->cost
                ? KeyFigure{figures.whole.value,
                            Tr::tr("for %1; %2 a month").arg(describeSpan(*outcome.forecast), figures.month.value)}
                : noPrice;
        answer.waits = figures.wait;
        answer.findings += adoptionFindings(outcome, currency);
        for (const WordedFinding& finding : forecastFindings(*outcome.forecast, plan)) {
            if (std::ranges::count(answer.findings, finding.message, &WordedFinding::message) == 0)
                answer.findings.append(finding);
        }
    }
    for (const QString& gap : outcome.gaps)
        answer.findings.append({Severity::Error, "gap", {Section::Demand, 0}, gap});
    answer.findings += groupedFindings(evaluation, [](const Finding&) { return true; }) + ofHubs;
    std::ranges::stable_sort(answer.findings, {}, &WordedFinding::severity);
    return answer;
}

QList<WordedFinding> hubFindings(const Repository& hubs, const Plan& plan, Progress& progress)
{
    QList<WordedFinding> findings;
    const auto audit = [&] {
        for (const SharedFinding& each : auditRepository(hubs, plan, progress).findings) {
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
                         Tr::tr("The command nodefit check lists %n more finding(s).", nullptr, count - maxListed)});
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
