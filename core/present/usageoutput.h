#pragma once

#include "core/present/listing.h"
#include "core/usage/rightsizing.h"

#include <QJsonObject>

namespace nodefit {

Listing adviceListing(const Rightsizing& sizing);
/// Lists the advice by workload and container. It is empty unless the series are of the plan's workloads.
Listing workloadAdviceListing(const Rightsizing& sizing);
QJsonObject adviceJson(const Rightsizing& sizing);
/// The saving, a caution if the record is short, and what was skipped.
QStringList usageRemarks(const Rightsizing& sizing);

/// What the advised sizes save against the requests, or else against one size for all.
QString describeSaving(const Rightsizing& sizing);

QStringList adviceRemarks(const Advice& advice, const Usage& usage);

} // namespace nodefit
