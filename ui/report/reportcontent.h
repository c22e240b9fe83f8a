#pragma once

#include "ui/report/reportblocks.h"

namespace nodefit {

QString reportTitle(const Plan& plan);

/// The charts in it borrow the evaluation.
QList<Chapter> reportContent(const Evaluation& evaluation);

} // namespace nodefit
