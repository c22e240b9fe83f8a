#pragma once

#include "core/hub/audit.h"
#include "core/hub/repository.h"

namespace nodefit {

/// Gives a selection this guarantee or limit, typed as in a cell. A limit that equals the guarantee follows it, and so
/// do labels that state them. An empty text clears it. Throws InputError.
void setSize(Repository& repository, const Audit& audit, int selection, Resource resource, bool isLimit,
             const QString& text);
/// Gives it both at once. Without `limit`, that stays as it is.
void setGuaranteeAndLimit(Repository& repository, const Audit& audit, int selection, Resource resource,
                          qint64 guarantee, std::optional<qint64> limit);

} // namespace nodefit
