#pragma once

#include "core/model/hub.h"
#include "core/present/listing.h"

#include <QJsonArray>

namespace nodefit {

/// A setting by which a hub's servers come and go, as the forecast has it.
struct UsedSetting {
    QString hub;
    QString key;
    QString title;
    QString value;
    /// It is a file and a line, the plan, or the chart's default.
    QString origin;
};

/// Gives those of the hubs that these workloads come from.
QList<UsedSetting> settingsUsedBy(const QList<PlannedWorkload>& workloads, const Plan& plan);
Listing settingsListing(const QList<UsedSetting>& settings);
QJsonArray settingsJson(const QList<UsedSetting>& settings);

} // namespace nodefit
