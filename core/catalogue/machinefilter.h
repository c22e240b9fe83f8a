#pragma once

#include "core/catalogue/catalogue.h"
#include "core/units/resources.h"

namespace nodefit {

/// Which of the catalogue's types are wanted. What is left empty lets all pass.
struct MachineFilter {
    struct Range {
        qint64 min = 0;
        qint64 max = unlimited;

        bool holds(qint64 amount) const { return min <= amount && amount <= max; }
        bool operator==(const Range&) const = default;
    };

    /// Each must occur in the name, the cloud or the GPU model.
    QString words;
    std::optional<Cloud> cloud;
    QString family;
    QString architecture;
    Range cpu;
    Range memory;
    Range gpus;
    bool burstable = true;
    /// The types that a plan adds to the catalogue. Matches point into that plan's own list.
    QList<Machine> added;

    QList<const Machine*> matches() const;
    bool operator==(const MachineFilter&) const = default;
};

} // namespace nodefit
