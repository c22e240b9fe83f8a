#pragma once

#include "core/import/inventory.h"
#include "core/model/place.h"

#include <variant>

namespace nodefit {

/// One row of the preview: a node type, a pod or a Spark application as the import would leave it.
struct ImportItem {

    std::variant<Pool, Pod, SparkApp, Flavour, DaemonSet, Namespace, DisruptionBudget, PriceList> record;

    /// The position of the record that it replaces, or -1.
    int replaces = -1;
    /// How many running machines it stands for.
    int hosts = 0;
    /// Of a workload: how many of its pods run at once.
    std::optional<qint64> demand;
    std::optional<qint64> minDemand;
    std::optional<qint64> usualDemand;
    /// Of a DaemonSet that measured daemons do not include yet.
    bool isNewDaemon = false;
    /// Of a flavour whose job's settings become the plan's.
    std::optional<Job> job;
    /// Of a price list: the types that it adds to the catalogue.
    QList<Machine> machines;

    QString name() const;
};

/// What importing an inventory would do to one plan.
struct ImportPreview {
    QList<ImportItem> items;
    /// What was passed over or assumed.
    QStringList notes;
    /// That of its machines, if they are all in one.
    QString region;

    /// With `ladder`, new Kubernetes pools that are meant for a hub's users get the halving ladder of choices.
    void applyTo(Plan& plan, bool ladder) const;
    /// Which new pools get no ladder, and why; empty if all get one.
    QString ladderNote() const;
    /// Where its last item is, once it has been applied.
    Place placeIn(const Plan& plan) const;
};

/// Throws InputError if the inventory has nothing for this plan. Pods name only their machines, so if they come
/// without nodes, the machines of an earlier import may tell the types.
ImportPreview previewImport(const Inventory& inventory, const Plan& plan, const QMap<QString, Pool>& earlierHosts = {});

} // namespace nodefit
