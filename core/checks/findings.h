#pragma once

#include "core/fit/evaluation.h"

#include <functional>

namespace nodefit {

/// The plan's own and its pools', the gravest first. Pools that have not been checked yet are checked now.
QList<Finding> findingsOf(const Evaluation& evaluation);
/// The same without copying them, of which a large plan has tens of thousands. They last as long as the evaluation.
void forEachFinding(const Evaluation& evaluation, const std::function<void(const Finding&)>& visit);

/// The first call checks the pool, and `result` keeps what it finds.
const QList<Finding>& findingsOfPool(const Plan& plan, int node, const PoolResult& result);

} // namespace nodefit
