#include "core/present/reasons.h"
#include "core/base/wording.h"
#include "core/model/labelsyntax.h"
#include "core/model/nomadsyntax.h"
#include "core/present/messages.h"

namespace nodefit {

namespace {

QString describeWanted(const QString& condition, const Obstacle& obstacle)
{
    return obstacle.actual && !obstacle.actual->isEmpty()
               ? Tr::tr("needs %1 (here it is %2)").arg(condition, *obstacle.actual)
               : Tr::tr("needs %1").arg(condition);
}

QString describeObstacle(const Obstacle& obstacle)
{
    using enum Obstacle::Kind;
    switch (obstacle.kind) {
    case Selector:
    case Affinity:
        return describeWanted(formatRequirement(std::get<Requirement>(obstacle.subject)), obstacle);
    case Constraint:
        return describeWanted(formatNomadConstraint(std::get<NomadConstraint>(obstacle.subject)), obstacle);
    case Driver:
        return Tr::tr("needs the driver %1").arg(std::get<QString>(obstacle.subject));
    case Datacenter:
        return describeWanted(Tr::tr("the datacenter %1").arg(std::get<QString>(obstacle.subject)), obstacle);
    case NodePool:
        return describeWanted(Tr::tr("the node pool %1").arg(std::get<QString>(obstacle.subject)), obstacle);
    case TopologyKey:
        return Tr::tr("needs the label %1, for its spread or its pod affinity")
            .arg(std::get<QString>(obstacle.subject));
    case Volume:
        return describeWanted(Tr::tr("%1, for its volume").arg(std::get<QString>(obstacle.subject)), obstacle);
    case Spot:
        return Tr::tr("does not allow spot nodes");
    case Architecture:
        return Tr::tr("is known to run only on %1").arg(std::get<QString>(obstacle.subject));
    case DiskKind:
        return Tr::tr("has volumes of the kind %1").arg(std::get<QString>(obstacle.subject));
    case OtherPool:
        return Tr::tr("is kept to %1").arg(std::get<QString>(obstacle.subject));
    case Taint:
        break;
    }
    return Tr::tr("does not tolerate %1")
        .arg(formatTaint(std::get<nodefit::Taint>(obstacle.subject)).section(u':', 0, 0));
}

} // namespace

QString describeLimits(const Fit& fit)
{
    if (!fit.filtered.admits())
        return describeObstacles(fit.filtered);
    if (fit.count == 0 && !fit.limitedBy().isEmpty())
        return Tr::tr("short of %1").arg(describeShortfall(fit));
    return describeResources(fit.limitedBy());
}

QString describeResources(const QList<Resource>& resources)
{
    QStringList names;
    for (const Resource resource : resources)
        names.append(resourceName(resource));
    return names.join(", ");
}

QString describeShortfall(const Fit& fit)
{
    return describe(Message("part.verbatim", shortfallOf(fit)));
}

QString describeObstacles(const FilterResult& filtered)
{
    QStringList reasons;
    for (const Obstacle& obstacle : filtered.obstacles)
        reasons.append(describeObstacle(obstacle));
    reasons.removeDuplicates();
    return allOf(reasons);
}

QString describeRefusal(const Fit& fit)
{
    return describe(whyNoneFits(fit));
}

QString describeCount(const WorkloadFit& row)
{
    return QString::number(row.fit.count) +
           (row.countAtMost > row.fit.count ? u'–' + QString::number(row.countAtMost) : QString());
}

} // namespace nodefit
