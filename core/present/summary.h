#pragma once

#include "core/present/messages.h"
#include "core/present/proposaloutput.h"
#include "core/present/reportdata.h"

namespace nodefit {

/// What a manager needs on the first page.
struct Summary {
    /// Today, proposed and the difference; and with a forecast, a row of its cost and its waits.
    QList<QList<KeyFigure>> figures;
    QString recommendation;
    QStringList noticed;
    /// At most three, the gravest first, each with its remedy.
    QList<WordedFinding> risks;
};

Summary summaryOf(const ReportData& report);
} // namespace nodefit
