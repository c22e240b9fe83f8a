#pragma once

#include "core/present/messages.h"
#include "core/present/summary.h"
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
    /// Smaller, and it belongs to what is above it.
    bool isFootnote = false;
};

/// Charts side by side, each under its title.
struct ChartBlock {
    QList<Chart> charts;
};

struct PageBreak {};

using Block = std::variant<Heading, Paragraph, TextTable, ChartBlock, QList<KeyFigure>, PageBreak>;

/// Blocks that are kept on one page if they can be.
using Chapter = QList<Block>;

// What one chart can hold on the smallest page.
inline constexpr int rowsPerChart = 18;
inline constexpr int columnsPerChart = 11;

/// Paragraphs, none of them longer than a page.
Chapter paragraphsOf(const QStringList& texts, bool muted = false);
/// With the sizes of each column in the unit that most of them have.
TextTable withOneUnitEach(TextTable table);
/// A table without its empty columns, and beneath it what the window says in the titles' tooltips.
Chapter explainedTable(Listing listing, int maxRows = std::numeric_limits<int>::max());
Chapter findingBlocks(const QList<WordedFinding>& findings);

} // namespace nodefit
