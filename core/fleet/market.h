#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/nodes/room.h"
#include "core/shapes/shape.h"

namespace nodefit {

/// A line of the plan's demand. Lines for one shape are added up.
struct DemandLine {
    /// A shape's name, or a choice's exported key.
    QString key;
    QString label;
    qint64 count;
    Scheduler scheduler;
    /// A choice is cut anew on each candidate; all else has one shape.
    std::optional<Bytes> choice;
    Shape fixed;
};

/// A node type that could be bought.
struct Candidate {
    NodeType node;
    /// Whether it is one of the plan's own.
    bool isOwn;
    Room room;
    std::optional<Price> price;
    /// What a pod of each line asks for here; unset where not even one fits.
    QList<std::optional<Resources>> requests;

    /// The least part of its name that any choice's memory comes to here; unset without choices.
    std::optional<double> leastShare;
};

struct Market {
    QList<DemandLine> lines;
    QList<Candidate> candidates;
    QString currency;
};

/// Throws PlanError on a shape that the plan lacks.
/// A Spark application's name stands for its driver and its executors at their peak.
QList<DemandLine> linesOf(const Plan& plan, const Demand& demand, int position = -1);
/// Of an application, its executors.
DemandLine lineOf(const Plan& plan, const Demand& demand);
/// Without the lines of no pods. Throws PlanError, also if that leaves none.
QList<DemandLine> demandOf(const Plan& plan);
Candidate candidateOf(const NodeType& node, bool isOwn, const QList<DemandLine>& lines, const Plan& plan);

/// The plan's nodes; with a filter, those of its cloud and all the catalogue's that pass it.
Market marketOf(const Plan& plan, const std::optional<MachineFilter>& filter);
/// The plan's own cloud and architecture, without burstable types, and without GPUs unless the demand needs them.
MachineFilter usualFilter(const Plan& plan);

/// Adds the candidate to the plan with the demand's choices and a ladder, unless the plan has it.
void adoptCandidate(Plan& plan, const Candidate& candidate);
/// "8 GiB gets 7.1 GiB and 0.95 CPU; 16 per node", for each line.
QString describeRequests(const Market& market, const Candidate& candidate);

/// "40 × 4 GiB and 2 × api".
QString describeDemand(const Plan& plan);

} // namespace nodefit
