#pragma once

#include "core/present/proposaloutput.h"
#include "core/present/reportdata.h"

namespace nodefit {

/// The sizes that a report leads with: those of one kind, on the pool that is offered first.
struct LeadMenu {
    const Evaluation* evaluation;
    int node;
    WorkloadKind kind;

    /// The size that the menu starts on, how many of it a node holds, and what each costs.
    QList<KeyFigure> figures() const;
    /// Every pool's sizes if they are few, and else this pool's.
    Listing listing() const;
    /// If not, the listing has only the sizes of this node.
    bool listsAll() const;
};

/// It borrows from the report. It is unset if nothing fits on any pool.
std::optional<LeadMenu> leadMenuOf(const ReportData& report);

} // namespace nodefit
