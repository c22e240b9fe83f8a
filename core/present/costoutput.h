#pragma once

#include "core/planning/proposal.h"
#include "core/present/listing.h"

#include <QJsonArray>

namespace nodefit {

enum class CostGrouping { Namespace, Workload };

// These share out the cost of today's nodes, or of the proposed ones if none run. A pod pays for its requests, and for
// a like part of its pool's unused room. Both are empty if a price is not known.
Listing costListing(const Proposal& proposal, CostGrouping grouping);
QJsonArray costsJson(const Proposal& proposal, CostGrouping grouping);

} // namespace nodefit
