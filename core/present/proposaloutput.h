#pragma once

#include "core/planning/proposal.h"
#include "core/present/listing.h"

namespace nodefit {

struct KeyFigure {
    QString value;
    QString meaning;
};

/// Gives "$1,234" for a month of this, or a dash.
QString monthlyCost(std::optional<double> perHour, const QString& currency);

/// Joins the figures that are known into one line.
QString describeFigures(const QList<KeyFigure>& figures);

/// Where work comes and goes, its peak lasts no month.
bool isPricedByTheHour(const Plan& plan);
/// "$2,916" for a month, or "$25.20" for an hour, whichever suits the plan; and the same with "a month" or "an hour".
QString rateOf(const Proposal& proposal, std::optional<double> perHour);
QString describeRate(const Proposal& proposal, std::optional<double> perHour);
/// Gives today's cost, the proposed one and the saving.
QList<KeyFigure> proposalFigures(const Proposal& proposal);
/// It is set if all the work is Spark's, whose nodes are paid for only while it runs.
std::optional<KeyFigure> runFigure(const Proposal& proposal);
/// Gives words such as "3 × m5.xlarge and 1 × r5.large".
QString describePools(const Proposal& proposal);
Listing proposalListing(const Proposal& proposal);
/// Lists the nodes, the boot disks and the control plane, today and as proposed.
Listing billListing(const Proposal& proposal);

/// Says where the saving comes from, and what is promised. `onOwnPools` is for an alternative.
QStringList proposalReasons(const Proposal& proposal, const Proposal* onOwnPools = nullptr);
/// Adds to those what fewer pools would cost, the lower bound and the prices' dates.
QStringList proposalRemarks(const Proposal& proposal, const Proposal* onOwnPools = nullptr);

} // namespace nodefit
