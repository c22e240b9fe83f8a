#pragma once

#include "core/hub/resize.h"

namespace nodefit {

struct Moved : Resized {
    /// It is the given one, with the pools that were added to the file.
    Plan plan;
};

/// Resizes and moves hubs, and sees that each new type has a pool. `poolsPath` may name a file of eksctl or Karpenter,
/// which then gets a copy of each pool that is left, and joins the repository's files. It throws MoveRefusal or another
/// InputError, and then nothing has changed.
Moved moveHubs(Repository& repository, const Plan& plan, const ResizeRequest& request, const QString& poolsPath,
               Progress& progress);

} // namespace nodefit
