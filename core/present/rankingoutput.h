#pragma once

#include "core/planning/ranking.h"
#include "core/present/listing.h"

#include <QJsonObject>

namespace nodefit {

/// It borrows the ranking.
Listing rankingListing(const Ranking& ranking);
QJsonObject rankingJson(const Ranking& ranking);
/// Gives the request of each of these pods on the offering, by its workload's key.
QJsonObject requestsJson(const ClusterModel& model, const Offering& offering, const PodSet& pods);

/// A sentence if the type might not attach a volume for each of its pods, and else nothing.
QString volumeDoubt(const Ranking& ranking, const Ranked& row);

/// What was left out, and why.
QStringList rankingNotes(const Ranking& ranking);

} // namespace nodefit
