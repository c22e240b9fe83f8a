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
    bool mayLoseUsers = false;
    /// The pool or type of whatever names none.
    QString fallbackNode;
};

/// A refusal that `mayLoseUsers` would lift.
struct UserLoss : InputError {
    UserLoss(Message loss, const FileLine& origin);

    /// It says which selection loses what, and so makes a better cause than the error's own.
    Message reason;
};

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
