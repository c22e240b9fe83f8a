#include "core/review/review.h"

namespace nodefit {

int Review::mainReplay() const
{
    const auto spentOn = [&](const QString& node) {
        double spent = 0;
        for (const NodeGroup& group : fleet ? fleet->groups : QList<NodeGroup>()) {
            const Candidate& candidate = fleet->market->candidates[group.candidate];
            spent += candidate.node.name == node ? double(group.nodes) * perHour(*candidate.price) : 0;
        }
        return spent;
    };
    const auto best = std::ranges::max_element(replays, {}, [&](const Replay& replay) {
        return std::pair(replay.placeholders == plan().autoscaler.placeholders, spentOn(replay.node));
    });
    return replays.isEmpty() ? -1 : int(best - replays.begin());
}

Review reviewOf(const ReviewSources& sources, Progress& progress)
{
    Review review{sources.evaluation};
    const Plan& plan = review.plan();
    const ReportSettings& wanted = plan.report;
    const auto add = [&](bool applies, const std::function<void()>& part) {
        try {
            if (applies)
                part();
        } catch (const InputError& error) {
            review.gaps.append(asSentence(error.message()));
        }
    };
    const bool hasDemand = !plan.demand.isEmpty();
    add(hasDemand, [&] { review.fleet = planFleet(marketOf(plan, {}), plan.fleet, progress); });
    add(hasDemand && wanted.shows(ReportPart::Alternatives),
        [&] { review.ranking = rank(marketOf(plan, sources.candidates.value_or(usualFilter(plan)))); });
    add((hasDemand || sources.visits) && wanted.shows(ReportPart::Replay), [&] {
        review.activity = sources.visits ? activityOf(*sources.visits, plan)
                                         : syntheticActivity(plan, demandOf(plan).first().scheduler);
        review.replays = replayAlternatives(review.activity, plan, progress);
        review.activity.visits = {};
    });
    add(sources.usage && wanted.shows(ReportPart::Usage),
        [&] { review.sizing = rightsize(sources.usage, *review.evaluation); });
    add(plan.backlog.allocated != Figures() && wanted.shows(ReportPart::Backlog),
        [&] { review.scaling = scale(plan); });
    add(!sources.hubFiles.isEmpty() && wanted.shows(ReportPart::Audit),
        [&] { review.audit = auditHub(sources.hubFiles, plan); });
    add(review.evaluation->baseline && wanted.shows(ReportPart::Comparison), [&] {
        review.comparison = compare(*review.evaluation->baseline, *review.evaluation);
        compareFleets(*review.comparison, review.evaluation->baseline->plan, plan, progress);
    });
    review.gaps.removeDuplicates();
    return review;
}

} // namespace nodefit
