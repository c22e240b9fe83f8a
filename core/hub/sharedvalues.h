#pragma once

#include "core/hub/repository.h"

namespace nodefit {

/// Throws InputError if an edit would, through an anchor, change a part of the chart that is no user's server.
void refuseToChangeOtherParts(const Repository& repository, const QList<FileEdit>& edits);

/// The edits of `fixes`, made to spare whatever only shares an anchor with a fault. `wanted` has the edits of all
/// findings, which tell the uses that have the same fault. Throws InputError where the uses cannot be parted.
QList<FileEdit> sparingOtherUses(const Repository& repository, const QList<FileEdit>& fixes,
                                 const QList<FileEdit>& wanted);

} // namespace nodefit
