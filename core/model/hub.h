#pragma once

#include "core/model/workload.h"

namespace nodefit {

/// One way through a hub's menu, and the pod that the hub spawns for it.
struct HubSelection {
    /// Its label has the display names that users see.
    Workload workload;
    /// It is the profile's slug, and empty in a hub without profiles.
    QString profile;
    /// For each of the profile's options, the keys of the choices that lead here, and the one that is preselected.
    QMap<QString, QStringList> choices;
    Labels defaultChoices;
    /// The options that set resources, with its choice of each.
    Labels options;
    bool isDefaultProfile = false;
    /// Whether JupyterHub or Kubernetes would refuse its pod.
    bool isRefused = false;
    /// It is empty for the hub's own.
    QString image;
};

template <class Value>
struct HubSetting {
    Value value;
    /// It is a file and a line, or empty for the chart's default.
    QString origin;
};

/// A hub as its values files have it.
struct Hub {
    QString name;
    QList<HubSelection> selections;
    /// It is unset if the culler is off.
    HubSetting<std::optional<Seconds>> cullTimeout;
    Seconds cullEvery;
    std::optional<Seconds> maxAge;
    HubSetting<Seconds> startTimeout;
    HubSetting<qint64> placeholders;
    HubSetting<bool> hasPriority;
    HubSetting<bool> hasUserScheduler;
    HubSetting<bool> hasPrePuller;
    /// It is the disk that each user gets, or 0 without any storage. It is unset if that is shared or not known.
    std::optional<Bytes> homeDisk;
    bool statesStorage = false;
    /// Whether a wrapper chart may have defaults that were not given.
    bool lacksDefaults = false;
    /// They are the keys under which a wrapper chart has its values.
    QStringList wrapperKeys;
    Workload placeholder;
    DaemonSet prePuller;
    /// Those of `scheduling.userPods`, which the chart gives to users and placeholders alike.
    QList<Toleration> userTolerations;

    /// What is left out is the hub's default. It throws InputError, with the nearest name.
    const HubSelection& select(const QString& profile, const Labels& options) const;
    /// Gives a line without a count that names one of its selections.
    Demand demandFor(const HubSelection& selection) const;
};

/// The hubs that a plan lists, each read when it is first wanted. Any thread may ask, and both throw InputError.
class HubDirectory {
public:
    virtual ~HubDirectory() = default;
    virtual QStringList names() const = 0;
    virtual std::shared_ptr<const Hub> read(qsizetype position) const = 0;
};

QStringList hubNames(const Plan& plan);
/// The name may be left out if the plan has one hub. It throws InputError, with the nearest name.
std::shared_ptr<const Hub> hubNamed(const Plan& plan, const QString& name);
/// Gives the display names of the selection that a line names, or else its keys.
QString selectionLabel(const Plan& plan, const Demand& demand);

/// Gives the pool or type that the plan's `hub_pools` name for one of a hub's pods, or nothing. A label that they
/// explain is taken out of the pod's constraints.
QString takeMeantPool(Workload& pod, const QString& hub, const Plan& plan);

} // namespace nodefit
