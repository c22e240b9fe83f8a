#include "core/present/hubsettings.h"

#include "core/base/wording.h"
#include "core/units/notation.h"

#include <QJsonObject>

namespace nodefit {

namespace {

QList<UsedSetting> settingsOf(const PlannedWorkload& server, const Plan& plan)
{
    const Hub& hub = *server.hub;
    const Autoscaler& stated = plan.autoscaler;
    const auto time = [](Seconds seconds) { return formatDuration(seconds, Notation::cell()); };
    const auto onOrOff = [](bool isOn) { return isOn ? Tr::tr("on") : Tr::tr("off"); };
    const auto from = [&](bool isStated, const QString& origin) {
        return isStated            ? Tr::tr("the plan")
               : !origin.isEmpty() ? origin
               : hub.lacksDefaults ? Tr::tr("the chart's default, unless its wrapper has another")
                                   : Tr::tr("the chart's default");
    };
    const qint64 placeholders = stated.placeholders.value_or(hub.placeholders.value);
    QList<UsedSetting> all{{hub.name, "cull", Tr::tr("Culled after"),
                            plan.use.cull || hub.cullTimeout.value ? time(server.lingers) : Tr::tr("never"),
                            from(plan.use.cull.has_value(), hub.cullTimeout.origin)},
                           {hub.name, "start_timeout", Tr::tr("Start timeout"), time(*server.startTimeout),
                            from(stated.startTimeout.has_value(), hub.startTimeout.origin)},
                           {hub.name, "placeholders", Tr::tr("Placeholders"), QString::number(placeholders),
                            from(stated.placeholders.has_value(), hub.placeholders.origin)},
                           {hub.name, "user_scheduler", Tr::tr("User scheduler"),
                            onOrOff(stated.placement ? stated.placement == Scoring::Pack : hub.hasUserScheduler.value),
                            from(stated.placement.has_value(), hub.hasUserScheduler.origin)},
                           {hub.name, "pre_puller", Tr::tr("Pre-puller"), onOrOff(hub.hasPrePuller.value),
                            from(false, hub.hasPrePuller.origin)}};
    if (placeholders > 0)
        all.insert(3, {hub.name, "pod_priority", Tr::tr("Pod priority"),
                       onOrOff(stated.placeholders || hub.hasPriority.value),
                       from(stated.placeholders.has_value(), hub.hasPriority.origin)});
    return all;
}

} // namespace

QList<UsedSetting> settingsUsedBy(const QList<PlannedWorkload>& workloads, const Plan& plan)
{
    QList<UsedSetting> all;
    for (const PlannedWorkload& workload : workloads) {
        if (workload.hub && std::ranges::count(all, workload.hub->name, &UsedSetting::hub) == 0)
            all += settingsOf(workload, plan);
    }
    return all;
}

Listing settingsListing(const QList<UsedSetting>& settings)
{
    ListingOf listing(settings);
    if (!settings.isEmpty() && settings.first().hub != settings.last().hub)
        listing.text(Tr::tr("Hub"), &UsedSetting::hub);
    return listing.text(Tr::tr("Hub's setting"), &UsedSetting::title)
        .text(Tr::tr("Value"), &UsedSetting::value)
        .text(Tr::tr("From"), &UsedSetting::origin);
}

QJsonArray settingsJson(const QList<UsedSetting>& settings)
{
    QJsonArray all;
    for (const UsedSetting& each : settings)
        all.append(QJsonObject{{"hub", each.hub}, {"name", each.key}, {"value", each.value}, {"origin", each.origin}});
    return all;
}

} // namespace nodefit
