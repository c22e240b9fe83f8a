#pragma once

#include "core/units/resources.h"

#include <QStringList>

namespace nodefit {

struct Measured {
    /// NaN if the cell holds no number.
    double value;
    /// Unset if it has no unit.
    std::optional<Resource> resource;
    bool isPercent = false;
};

/// Nobody measures a thousand cores or GiB, so in those a point is decimal even between semicolons.
bool comesInThousands(std::optional<Resource> resource, std::optional<double> factor);
/// As Grafana formats it: "1.21 GiB", "734 MB", or "100 m" of a core. `columnGroups` is for a number with no unit.
Measured measuredIn(QStringView text, bool decimalComma, bool columnGroups);

/// It is -1 if these are not the titles of a table over time.
qsizetype timeColumnIn(const QStringList& titles);

} // namespace nodefit
