#pragma once

#include "core/units/notation.h"
#include "core/units/resources.h"

namespace nodefit {

// Rounded for reading. What must parse back is spelt by notation.h.

/// For a column that names the resource: "7.24 GiB", "0.964", "500 MHz", "100".
QString displayAmount(Resource resource, qint64 amount);

/// For a sentence: "7.24 GiB of memory", "0.964 CPU", "1 pod slot".
QString describeAmount(Resource resource, qint64 amount);

QString displayBytes(Bytes bytes);

/// For a column of measurements, in which a round one should not stand out.
QString displayMeasuredBytes(double bytes);
/// A cell's exact spelling, or its rounded one if it is a size in so small a unit that nobody could read it.
QString readableSpelling(const QString& text, Notation notation);
/// "22%".
QString displayShare(qint64 part, qint64 whole);

QString displayPercent(double share);
/// It keeps two digits of a small chance, as in "6.7%" and "0.012%".
QString displayChance(double share);
/// " ▼4%", or as a difference " ▲2"; empty if they are the same.
QString displayChange(double before, double after, bool asDifference = false);
/// "$0.0655", "CHF 12.50". The decimals are fixed, so that a column of costs lines up.
QString displayCost(double cost, const QString& currency, int decimals = 4);
/// With the decimals that it has: "$0.252".
QString displayPrice(Price price, const QString& currency);

/// "4 CPU, 32 GiB, 110 pod slots".
QString describeSize(const Resources& amounts);

} // namespace nodefit
