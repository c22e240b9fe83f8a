#pragma once

#include "core/planning/savings.h"
#include "core/present/listing.h"

#include <QJsonArray>

namespace nodefit {

/// Gives "fewer-nodes" or the like. Scripts go by these.
QString savingKey(Saving::Kind kind);

Listing savingsListing(const QList<Saving>& savings, const QString& currency);
/// Gives a sentence for each, since the changes are too long for a cell on paper.
QStringList describeSavings(const QList<Saving>& savings, const QString& currency);
QJsonArray savingsJson(const QList<Saving>& savings);
/// Says how to read the figures.
QString savingsRemark(const Proposal& proposal);

} // namespace nodefit
