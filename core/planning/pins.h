#pragma once

#include "core/model/plan.h"

#include <QSet>

namespace nodefit {

// A pin keeps workloads to their pools: the pools have a label, and the workloads select it. An empty one is none.

QString pinOf(const Pool& pool);
void setPin(Pool& pool, const QString& pin);
void setPin(Constraints& constraints, Scheduler scheduler, const QString& pin);
/// Sets it in the pods, flavours and Spark roles of these names.
void pinWorkloads(Plan& plan, const QSet<QString>& names, const QString& pin);
Plan withoutPins(Plan plan);

} // namespace nodefit
