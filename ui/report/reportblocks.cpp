#include "ui/report/reportblocks.h"

#include "core/base/wording.h"
namespace nodefit {

Chapter paragraphsOf(const QStringList& texts, bool muted)
{
    constexpr qsizetype longest = 2500;
    Chapter blocks;
    for (QString text : texts) {
        while (!text.isEmpty()) {
            const qsizetype space = text.size() > longest ? text.lastIndexOf(u' ', longest) : -1;
            const qsizetype end = space > 0 ? space + 1 : longest;
            blocks.append(Paragraph{text.left(end), muted});
            text.remove(0, end);
        }
    }
    return blocks;
}

Chapter findingBlocks(const QList<WordedFinding>& findings)
{
    const QStringList severities{Tr::tr("Error"), Tr::tr("Warning"), Tr::tr("Note")};
    Chapter blocks;
    for (const WordedFinding& finding : findings)
        blocks.append(Paragraph{severities[qsizetype(finding.severity)] + ". " + finding.message.left(2500), false,
                                finding.severity});
    return blocks;
}

TextTable withOneUnitEach(TextTable table)
{
    for (qsizetype column = 0; column < table.titles.size(); ++column) {
        const auto count = [&](QStringView unit) {
            return std::ranges::count_if(table.rows,
                                         [&](const QStringList& row) { return row[column].endsWith(unit); });
        };
        const QString unit = count(u"MiB") > count(u"GiB") ? QString("MiB") : QString("GiB");
        for (QStringList& row : table.rows)
            row[column] = table.numeric[column] ? inUnitOf(unit, row[column]) : row[column];
    }
    return table;
}

Chapter explainedTable(Listing listing, int maxRows)
{
    listing.columns.removeIf([&](const Listing::Column& column) {
        for (int row = 0; row < listing.rows; ++row) {
            if (!QStringList{"–", "0", "0%", {}}.contains(column.text(row)))
                return false;
        }
        return listing.rows > 0;
    });
    QStringList helps;
    for (const Listing::Column& column : std::as_const(listing.columns)) {
        if (!column.help.isEmpty())
            helps.append(column.title + ": " + column.help);
    }
    Chapter blocks{withOneUnitEach(listing.table(maxRows))};
    if (!helps.isEmpty())
        blocks.append(Paragraph{.text = helps.join("   "), .muted = true, .isFootnote = true});
    return blocks;
}

} // namespace nodefit
