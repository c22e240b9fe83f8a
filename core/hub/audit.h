#pragma once

#include "core/fit/evaluation.h"
#include "core/hub/auditfindings.h"
#include "core/hub/selectedpools.h"
#include "core/hub/selections.h"

namespace nodefit {

enum class PodRole { User, Placeholder, DaskWorker };

struct AuditedSelection : Selection {
    Workload workload;
    /// Its row in the audit's evaluation. Unset if its node is not known.
    std::optional<Place> fit;
    /// It has each pool that admits it, with how many fit there.
    QList<std::pair<QString, qint64>> pools;
    /// Whether the plan knows the cluster, and no pool there admits it.
    bool lacksPool = false;
    /// Whether JupyterHub or Kubernetes would refuse it, so that none is placed.
    bool isRefused = false;
    /// Whether nothing selects its node, which is only one that admits it.
    bool isNodeAssumed = false;
    bool isSizedElsewhere = false;
    PodRole role = PodRole::User;

    bool isUser() const { return role == PodRole::User; }
    bool roams() const { return isNodeAssumed && pools.size() > 1; }
};

/// What a hub's configuration does on its nodes.
struct Audit {
    QList<AuditedSelection> selections;
    /// Its placeholder and its dask worker, if it has them.
    QList<AuditedSelection> otherPods;
    std::shared_ptr<const HubValues> values;
    /// It has the pools that the hub selects. Each selection is fitted only on the pool that it goes to.
    Evaluation evaluation;
    QList<AuditFinding> findings;

    /// Null if the node is not known.
    const WorkloadFit* fitOf(const AuditedSelection& selection) const
    {
        return selection.fit ? &evaluation.fitAt(*selection.fit) : nullptr;
    }

    /// The selections whose node is known, or known to be missing.
    qsizetype judged() const
    {
        return std::ranges::count_if(selections,
                                     [](const AuditedSelection& each) { return each.fit || each.lacksPool; });
    }
};

/// Audits hubs on one plan's pools, and else on the catalogue's types. It keeps what hubs have in common.
class Auditor {
public:
    /// `fallbackNode` is a pool or a type, for what names none. Throws InputError if it is not known.
    explicit Auditor(const Plan& plan, const QString& fallbackNode = {});

    /// Throws InputError with the file and the line. The files of one name must be the same in every call.
    Audit audit(const HubFiles& hub);

private:
    Plan m_plan;
    PoolSelector m_selector;
    std::optional<Pool> m_fallback;
    ParsedFiles m_parsed;
};

inline Audit auditHub(const HubFiles& hub, const Plan& plan)
{
    return Auditor(plan).audit(hub);
}

/// Profiles that share their options through an alias have selections that are one entry in the file.
bool isSameEntry(const AuditedSelection& one, const AuditedSelection& other);

} // namespace nodefit
