#pragma once

#include "core/import/survey.h"
#include "core/io/listing.h"
#include "core/plan/place.h"

#include <variant>

namespace nodefit {

/// One row of the preview: a node type, a pod or a Spark application as the import would leave it.
struct ImportItem {
    enum class Effect { Add, Change, Same };

    std::variant<NodeType, Pod, SparkApp> record;
    Effect effect;
    /// The position of the record that it replaces, or -1.
    int replaces = -1;
    /// How many running machines it stands for.
    int hosts = 0;
    /// "allocatable memory 29.9 GiB → 29.7 GiB", or a new record's size.
    QString detail;

    QString name() const
    {
        return std::visit([](const auto& each) { return each.name; }, record);
    }
};

/// What importing a survey would do to one plan.
struct Proposal {
    QList<ImportItem> items;
    /// What was passed over or assumed.
    QStringList notes;

    /// With `ladder`, new Kubernetes nodes get the halving ladder of choices.
    void applyTo(Plan& plan, bool ladder) const;
    /// Where its last item is, once it has been applied.
    Place placeIn(const Plan& plan) const;
    Listing listing() const;
};

/// Throws InputError if the survey has nothing for this plan. Pods name only their machines, so if they come
/// without nodes, the machines of an earlier import may tell the types.
Proposal propose(const Survey& survey, const Plan& plan, const QMap<QString, NodeType>& earlierHosts = {});

} // namespace nodefit
