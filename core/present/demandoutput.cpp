#include "core/present/demandoutput.h"
#include "core/base/wording.h"
#include "core/fit/fit.h"
#include "core/model/hub.h"
#include "core/present/reasons.h"
#include "core/units/display.h"

namespace nodefit {

QString describeRequests(const ClusterModel& model, const Offering& offering)
{
    QStringList parts;
    for (int index = 0; index < model.workloads.size(); ++index) {
        const PlannedWorkload& workload = model.workloads[index];
        const std::optional<Resources>& request = offering.requests[index];
        const Resource processor = offering.room.processor;
        if (request)
            parts.append(Tr::tr("%1 gets %2 and %3; %4 per node")
                             .arg(workload.label, displayBytes(request->memory()),
                                  describeAmount(processor, (*request)[processor]),
                                  QString::number(offering.perNode[index])));
        else if (const FilterResult filtered = offering.restrictions.value(index);
                 workload.scheduler == offering.pool.scheduler())
            parts.append(workload.label + u' ' +
                         (filtered.admits() ? Tr::tr("does not fit") : describeObstacles(filtered)));
    }
    return parts.join(u'\n');
}

QString describeDemand(const QList<Demand>& lines, const Plan& plan)
{
    QStringList parts;
    for (const Demand& demand : lines)
        parts.append(QString::number(demand.count.value_or(0)) + " × " +
                     (demand.choice             ? displayBytes(*demand.choice)
                      : demand.namesSelection() ? selectionLabel(plan, demand)
                                                : demand.shape) +
                     (demand.node.isEmpty() ? QString() : Tr::tr(" on %1").arg(demand.node)));
    return parts.isEmpty() ? Tr::tr("none") : allOf(parts);
}

QString whyRefused(const ClusterModel& model, int workload)
{
    for (const Offering& offering : model.offerings) {
        if (const FilterResult filtered = offering.restrictions.value(workload); !filtered.admits())
            return u' ' + Tr::tr("On %1 it %2.").arg(offering.pool.name, describeObstacles(filtered));
    }
    return {};
}

} // namespace nodefit
