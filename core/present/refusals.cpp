#include "core/present/refusals.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/present/messages.h"
#include "core/present/reasons.h"

namespace nodefit {

const Plan& adoptable(const Proposal& proposal)
{
    for (const Finding& finding : proposal.leavesWorkOut() ? proposalFindings(proposal) : QList<Finding>()) {
        if (finding.code() == u"left-out")
            throw InputError(Tr::tr("nothing was adopted, since the proposal leaves work out. %1")
                                 .arg(describe(finding.message).chopped(1)));
    }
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
