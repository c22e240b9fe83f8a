#pragma once

#include "core/simulation/activity.h"

namespace nodefit {

/// Reads when servers or jobs ran, from files of one kind: Prometheus's replies, Grafana's CSV, a hub's log or its
/// event log, or a CSV of starts and ends. It throws InputError.
StayLog readHistory(const QStringList& paths, Progress& progress);

/// Gives the commands and queries that fetch such files.
QString historyQueries();

} // namespace nodefit
