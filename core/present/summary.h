#pragma once

#include "core/present/messages.h"
#include "core/present/proposaloutput.h"
#include "core/present/reportdata.h"

namespace nodefit {

/// What a manager needs on the first page.
struct Summary {
    /// What the plan asks: what an event costs, whether to move hubs, what a running cluster should be, which pools
    /// some work needs, which sizes to offer, or what is wrong with hubs' files.
    enum class Question { Event, Move, Cluster, Pools, Menu, Audit };

    Question question;
    QList<KeyFigure> figures;
    QString recommendation;
    QStringList noticed;
    /// At most three, the gravest first, each with its remedy.
    QList<WordedFinding> risks;
};

Summary::Question questionOf(const ReportData& report);
Summary summaryOf(const ReportData& report);
} // namespace nodefit
