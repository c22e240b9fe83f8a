#pragma once

#include "core/units/resources.h"

namespace nodefit {

// Rounded for reading. What must parse back is spelt by notation.h.

/// For a column that names the resource: "7.24 GiB", "0.964", "500 MHz", "100".
QString displayAmount(Resource resource, qint64 amount);

/// For a sentence: "7.24 GiB of memory", "0.964 CPU", "1 pod slot".
QString describeAmount(Resource resource, qint64 amount);

QString displayBytes(Bytes bytes);

/// "22%".
QString displayShare(qint64 part, qint64 whole);

/// Four decimals, so that a column of costs lines up.
QString displayCost(double perHour);

} // namespace nodefit
