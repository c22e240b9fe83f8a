#include "core/present/reportdata.h"
#include "core/checks/evaluate.h"
#include "core/present/headline.h"
#include "core/present/hubreview.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

std::shared_ptr<const Evaluation> withoutRetiredPools(const std::shared_ptr<const Evaluation>& evaluation)
{
    Plan plan = evaluation->plan;
    if (plan.nodes.removeIf([](const Pool& pool) { return pool.purchase.maxNodes == 0; }) == 0)
        return evaluation;
    auto rest = std::make_shared<Evaluation>(evaluate(plan));
    rest->baseline = evaluation->baseline;
    return rest;
}

/// A change that is under review is reported as it is.
void takeRecommendedSetting(ReportData& report, const ReportSources& sources, Progress& progress)
{
    const Trial* best = report.search ? report.search->best() : nullptr;
    if (!best || best->means == Trial::Means::AsItIs || report.search->trials.first().meetsTarget() ||
        report.evaluation->baseline || (sources.hubs && !sources.hubs->editedFiles().isEmpty()))
        return;
    Result better{.evaluation = std::make_shared<const Evaluation>(evaluate(best->plan)),
                  .record = report.record,
                  .usage = report.usage};
    std::tie(better.search, better.ranking, better.menu) = std::tie(report.search, report.ranking, report.menu);
    better.complete(reportParts(best->plan), progress);
    if (!better.forecast)
        return;
    static_cast<Result&>(report) = better;
    report.recommended = best;
}

} // namespace

Result::Parts reportParts(const Plan& plan)
{
    Result::Parts parts = mainParts + Result::Parts{Result::Part::Alternative};
    if (plan.report.shows(ReportPart::Fleet))
        parts.append(Result::Part::Savings);
    if (plan.report.shows(ReportPart::Usage))
        parts.append(Result::Part::Menu);
    if (plan.report.shows(ReportPart::Alternatives))
        parts.append(Result::Part::Ranking);
    return plan.report.shows(ReportPart::Replay) ? parts << Result::Part::Search : parts;
}

ReportData reportDataOf(const ReportSources& sources, Progress& progress)
{
    ReportData report{sources.result};
    report.usage = sources.usage;
    report.complete(reportParts(report.plan()), progress);
    if (report.plan().report.shows(ReportPart::Replay))
        takeRecommendedSetting(report, sources, progress);
    report.inUse = withoutRetiredPools(report.evaluation);
    const Plan& plan = report.plan();
    const ReportSettings& wanted = plan.report;
    if (!wanted.shows(ReportPart::Alternatives) || (report.ranking && report.ranking->ranked.size() < 2))
        report.ranking = {};
    if (!wanted.shows(ReportPart::Replay))
        report.search = {};
    for (const auto& [error, place] : report.errors())
        report.gaps.append(asSentence(error.message()));

    const auto attempt = [&](bool applies, const std::function<void()>& chapter) {
        try {
            if (applies)
                chapter();
        } catch (const InputError& error) {
            report.gaps.append(asSentence(error.message()));
        }
    };
    attempt(!plan.scenarios.isEmpty() && wanted.shows(ReportPart::Comparison), [&] {
        report.scenarios = compareScenarios(sources.whole.value_or(sources.result.plan()), report.record, progress);
    });
    if (!wanted.shows(ReportPart::Usage))
        report.menu = {};
    attempt(sources.usage && wanted.shows(ReportPart::Usage) && !(report.menu && report.menu->recommended),
            [&] { report.sizing = rightsize(sources.usage, *report.evaluation); });
    if (report.menu.error)
        report.gaps.append(asSentence(report.menu.error->message()));
    attempt(plan.backlog.allocated != PartialResources() && wanted.shows(ReportPart::Backlog),
            [&] { report.scaling = scale(plan); });
    attempt(!sources.hub.files.isEmpty() && wanted.shows(ReportPart::Audit),
            [&] { report.audit = auditHub(sources.hub, plan); });
    attempt(report.evaluation->baseline && wanted.shows(ReportPart::Comparison), [&] {
        report.comparison = compare(*report.evaluation->baseline, *report.evaluation);
        compareFleets(*report.comparison, report.evaluation->baseline->plan, plan, progress);
    });
    const bool hasHubs = sources.hubs && !sources.hubs->hubs.isEmpty();
    attempt(hasHubs && wanted.shows(ReportPart::Audit),
            [&] { report.hubs = auditRepository(*sources.hubs, plan, progress); });
    attempt(hasHubs && !sources.hubs->editedFiles().isEmpty() && !report.comparison &&
                wanted.shows(ReportPart::Comparison),
            [&] { report.comparison = reviewOfEdits(*sources.hubs, plan, progress); });
    report.gaps.removeDuplicates();
    if (sources.hubs)
        report.ofHubs = hubFindings(*sources.hubs, plan, progress);
    return report;
}

} // namespace nodefit
