#include "core/present/refusals.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/present/messages.h"
#include "core/present/reasons.h"

namespace nodefit {

std::optional<Finding> gravestFaultOf(const Proposal& proposal)
{
    for (const Finding& finding : proposalFindings(proposal)) {
        if (finding.code() == u"left-out" || finding.code() == u"fails-drill" || finding.code() == u"more-exposed")
            return finding;
    }
    return {};
}

const Plan& adoptable(const Proposal& proposal)
{
    if (const std::optional<Finding> fault = gravestFaultOf(proposal))
        throw InputError((fault->code() == u"left-out"
                              ? Tr::tr("the pools were not taken, since the proposal leaves work out. %1")
                              : Tr::tr("the pools were not taken. %1"))
                             .arg(describe(fault->message).chopped(1)));
    return proposal.adopted;
}

void requireAllToFit(const Activity& activity, const Pool& pool, const Plan& plan)
{
    const Offering offering = offeringOf(pool, activity.workloads, plan);
    for (int index = 0; index < activity.workloads.size(); ++index) {
        const PlannedWorkload& workload = activity.workloads[index];
        if (const FilterResult filtered = offering.restrictions.value(index); !offering.takes(index) && !workload.isJob)
            throw InputError(
                filtered.admits()
                    ? Tr::tr("%1 does not fit on %2").arg(workload.label, pool.name)
                    : Tr::tr("%1 may not use %2: it %3").arg(workload.label, pool.name, describeObstacles(filtered)));
    }
}

} // namespace nodefit
