#pragma once

#include "core/planning/rehearsal.h"
#include "core/present/listing.h"
#include "core/present/messages.h"

#include <QJsonArray>

namespace nodefit {

/// Lists each drill that applies, for today's cluster and for the proposal.
Listing drillListing(const Rehearsal& rehearsal, const ClusterModel& model);
/// Lists each workload that blocks a drill on either side, with why and what would help.
Listing blockListing(const Rehearsal& rehearsal, const ClusterModel& model);
/// Gives the same for one drill, as sentences. What only the proposal does is an error.
QList<WordedFinding> blockFindings(const Rehearsal& rehearsal, const ClusterModel& model, Drill drill);
/// Says what passing the drill means.
QString drillHelp(Drill drill);
/// Gives the drills in the order of drillListing()'s rows.
QList<Drill> drillsThatApply(const Rehearsal& rehearsal);

/// Says what the drills come to, and in how many orders they were played.
QString drillVerdict(const Rehearsal& rehearsal, const ClusterModel& model);

QJsonArray drillsJson(const Rehearsal& rehearsal, const ClusterModel& model);

} // namespace nodefit
