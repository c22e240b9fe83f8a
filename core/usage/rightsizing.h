#pragma once

#include "core/fit/evaluation.h"
#include "core/usage/workloadadvice.h"

#include <memory>

namespace nodefit {

/// A size that the plan offers: a memory choice or, in a plan without those, a flavour.
struct Offer {
    Demand demand;
    QString label;
    /// What a user of it can reach. MHz cannot be compared with cores, so a flavour's CPU is no limit.
    qint64 memory;
    qint64 cpu;
    std::optional<double> costPerHour;
};

/// Usage, its advice, and where that lands in a plan.
struct Rightsizing {
    std::shared_ptr<const Usage> usage;
    QList<Advice> advice;
    /// The smallest first.
    QList<Offer> offers;
    QString currency;
    /// By advice: the name of the plan's pod that its series is of, or an empty one.
    QStringList workloads;
    QList<WorkloadAdvice> byWorkload;

    bool matchesWorkloads() const { return workloads.count(QString()) < workloads.size(); }

    /// The smallest that holds these amounts; null if none does, or if memory is not among them.
    const Offer* offerFor(const PartialResources& amounts) const;
    /// Gives each workload that was matched the largest advice of its pods. If none was, it instead
    /// makes the plan's demand the most that ran at once on each size, with a new pod or flavour where none is offered.
    void applyTo(Plan& plan) const;
};

Rightsizing rightsize(std::shared_ptr<const Usage> usage, const Evaluation& evaluation);

} // namespace nodefit
