#include "core/present/refusals.h"

#include "core/base/wording.h"
#include "core/fit/candidate.h"
#include "core/fleet/proposalchecks.h"
#include "core/present/messages.h"
#include "core/present/reasons.h"

namespace nodefit {

const Plan& adoptable(const Proposal& proposal)
{
    for (const Finding& finding : proposal.leftOut.isEmpty() ? QList<Finding>() : proposalFindings(proposal)) {
        if (finding.code() == u"left-out")
            throw InputError(Tr::tr("nothing was adopted, since the proposal leaves work out. %1")
                                 .arg(describe(finding.message).chopped(1)));
    }
    return proposal.adopted;
}

void requireAllToFit(const Activity& activity, const Pool& pool, const Plan& plan)
{
    QList<DemandLine> shapes = activity.shapes;
    for (DemandLine& shape : shapes)
        shape.home = shape.pool = QString();
    const Candidate candidate = candidateOf(pool, true, shapes, plan);
    for (qsizetype index = 0; index < candidate.requests.size(); ++index) {
        const DemandLine& shape = shapes[index];
        if (!candidate.requests[index] && !shape.isJob)
            throw InputError(candidate.refusals.contains(index)
                                 ? Tr::tr("%1 may not use %2: it %3")
                                       .arg(shape.label, pool.name, describeObstacles(candidate.refusals[index]))
                                 : Tr::tr("%1 does not fit on %2").arg(shape.label, pool.name));
    }
}

} // namespace nodefit
