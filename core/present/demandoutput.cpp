#include "core/present/demandoutput.h"
#include "core/base/wording.h"
#include "core/fit/fit.h"
#include "core/present/reasons.h"
#include "core/units/display.h"

namespace nodefit {

QString describeRequests(const Market& market, const Candidate& candidate)
{
    QStringList parts;
    for (qsizetype line = 0; line < market.lines.size(); ++line) {
        const std::optional<Resources>& request = candidate.requests[line];
        if (market.lines[line].scheduler != candidate.node.scheduler())
            continue;
        const Resource processor = candidate.room.processor;
        parts.append(!request ? market.lines[line].label + u' ' +
                                    (candidate.refusals.contains(line) ? describeObstacles(candidate.refusals[line])
                                                                       : Tr::tr("does not fit"))
                              : Tr::tr("%1 gets %2 and %3; %4 per node")
                                    .arg(market.lines[line].label, displayBytes(request->memory()),
                                         describeAmount(processor, (*request)[processor]),
                                         QString::number(countOf(*request, candidate.room.schedulable))));
    }
    return parts.join(u'\n');
}

QString describeDemand(const Plan& plan)
{
    QStringList parts;
    for (const Demand& demand : plan.demand)
        parts.append(QString::number(demand.count.value_or(0)) + " × " +
                     (demand.choice ? displayBytes(*demand.choice) : demand.shape) +
                     (demand.node.isEmpty() ? QString() : Tr::tr(" on %1").arg(demand.node)));
    return parts.isEmpty() ? Tr::tr("none") : allOf(parts);
}

QString whyRefused(const Market& market, qsizetype line)
{
    for (const Candidate& candidate : market.candidates) {
        if (candidate.refusals.contains(line))
            return u' ' + Tr::tr("On %1 it %2.").arg(candidate.node.name, describeObstacles(candidate.refusals[line]));
    }
    return {};
}

} // namespace nodefit
