#pragma once

#include "core/model/constraints.h"

namespace nodefit {

// These three throw InputError with a spelling that works.
QString parseDatacenter(const QString& text);
QString parseNodePool(const QString& text);
/// "${meta.rack} = r1", "${attr.kernel.name} is_set", "distinct_hosts" or "${meta.rack} distinct_property 2".
NomadConstraint parseNomadConstraint(const QString& text);
QString formatNomadConstraint(const NomadConstraint& constraint);

} // namespace nodefit
