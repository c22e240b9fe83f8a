#pragma once

#include "core/fit/message.h"
#include "core/hub/repositoryaudit.h"

namespace nodefit {

/// From an instance type or a pool to another.
struct Move {
    QString from;
    QString to;
};

struct ResizeRequest {
    QList<Move> moves;
    /// If set, only what moves in this hub is changed. Otherwise every entry on the plan's pools is cut anew.
    std::optional<int> hub;
    /// If set, only this selection of that hub goes to the pool of the first move.
    std::optional<int> selection;
    /// Whether it goes on although users are lost, or the cluster cannot run the new type.
    bool isForced = false;
    /// The pool or type of whatever names none.
    QString fallbackNode;
    /// Whether what moves stays as large as it is, so that fewer or more may fit a node.
    bool keepsSizes = false;
};

/// A refusal that `isForced` would lift.
struct MoveRefusal : InputError {
    MoveRefusal(Message why, const FileLine& origin, bool lacksPool = false);

    /// It names the selection or the type, and so makes a better cause than the error's own.
    Message reason;
    /// Whether a pool of the new type would lift it too.
    bool lacksPool;
};

/// What a user may answer to a MoveRefusal.
struct MoveConsent {
    /// A file of eksctl or Karpenter, which gets the new pool.
    QString poolsPath;
    bool isForced = false;
};

/// Gives the move that takes this selection, or null.
const Move* moveOf(const Audit& audit, const AuditedSelection& selection, const ResizeRequest& request);

struct Resized {
    RepositoryAudit before;
    RepositoryAudit after;
    /// What was left as it is, and why.
    QList<Message> notes;
    /// How many entries keep their sizes because those cannot be judged.
    qsizetype passedOver = 0;
};

/// Changes the files' text. If it throws InputError, nothing has changed.
Resized resize(Repository& repository, const Plan& plan, const ResizeRequest& request, Progress& progress);

} // namespace nodefit
