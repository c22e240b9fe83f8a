#pragma once

#include "core/fit/message.h"
#include "core/planning/proposal.h"
#include "core/simulation/replay.h"

namespace nodefit {

/// All that an event or a term costs, line by line.
struct CostBudget {
    struct Line {
        QString name;
        double cost;
        /// It says how the cost comes about.
        Message basis;
    };

    QList<Line> lines;
    /// It is unset if a node has no price.
    std::optional<double> total;
    std::optional<qint64> people;
    /// They say what the total leaves out.
    QList<Message> gaps;

    std::optional<double> perPerson() const
    {
        return total && people > 0 ? std::optional(*total / double(*people)) : std::nullopt;
    }
};

/// `plan` is the one that was replayed, and `proposal` may be null.
CostBudget budgetOf(const Replay& replay, const Activity& activity, const Plan& plan, const Proposal* proposal);

} // namespace nodefit
