#pragma once

#include "core/base/inputerror.h"
#include "core/export/exportfile.h"

namespace nodefit {

struct SplicedJob {
    QString text;
    QStringList notes;
    /// It is set if the job would lose a setting, or would not place as many as the plan says.
    std::optional<InputError> loss;
};

/// Gives a job file the plan's sizes: as a map between its markers, or else in place of its own numbers. It reads the
/// result back, and throws InputError.
SplicedJob spliceJob(const QString& text, const Plan& plan, const ExportOptions& options, const QString& markerPlace);

} // namespace nodefit
