#pragma once

#include "core/fit/fitcolumns.h"
#include "core/review/brief.h"
#include "ui/charts/chart.h"

#include <variant>

namespace nodefit {

// A report is a list of these. They say what it holds; pagination.h decides where it goes.

struct Heading {
    enum class Level { Title, Section };

    QString text;
    Level level = Level::Section;
};

struct Paragraph {
    QString text;
    bool muted = false;
    /// Set on a finding.
    std::optional<Severity> mark;
};

/// Charts side by side, each under its title.
struct Figure {
    QList<Chart> charts;
};

struct PageBreak {};

using Block = std::variant<Heading, Paragraph, TextTable, Figure, QList<KeyFigure>, PageBreak>;

/// Blocks that are kept on one page if they can be.
using Chapter = QList<Block>;

} // namespace nodefit
