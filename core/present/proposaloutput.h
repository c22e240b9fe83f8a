#pragma once

#include "core/fit/finding.h"
#include "core/fleet/fleet.h"
#include "core/fleet/proposal.h"
#include "core/present/listing.h"
#include <QJsonObject>

namespace nodefit {

struct KeyFigure {
    QString value;
    QString meaning;
};

/// "$1,234" for a month of this, or a dash.
QString monthlyCost(std::optional<double> perHour, const QString& currency);
/// Today, proposed, and the saving.
QList<KeyFigure> proposalFigures(const Proposal& proposal);
/// "3 × m5.xlarge and 1 × r5.large".
QString describePools(const Proposal& proposal);
Listing proposalListing(const Proposal& proposal);
/// Nodes, boot disks and the control plane: today and proposed.
Listing billListing(const Proposal& proposal);
/// Where the saving comes from, and what is promised. `onOwnPools` is for an alternative.
QStringList proposalReasons(const Proposal& proposal, const Proposal* onOwnPools = nullptr);
/// Those, and what fewer pools would cost, and the prices' dates.
QStringList proposalRemarks(const Proposal& proposal, const Proposal* onOwnPools = nullptr);
/// "That is 1.04 times…"; empty if the two cannot be compared.
QString againstPacking(const Proposal& proposal, const Fleet& packing);
/// The fields `today` and `proposal`.
QJsonObject proposalJson(const Proposal& proposal);

} // namespace nodefit
