#pragma once

#include "core/hub/repository.h"

namespace nodefit {

/// Gives the hubs of these files, with their unsaved edits.
OpenHubs hubsIn(const std::shared_ptr<const Repository>& repository, const std::optional<InputError>& failure = {});
/// Gives hubs whose files are read when one of them is first wanted.
OpenHubs hubsListedBy(const QList<HubSource>& sources);

} // namespace nodefit
