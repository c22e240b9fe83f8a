#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/import/readers.h"
#include "core/planfile/codecs.h"
#include "core/planfile/fields.h"

#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

struct HardwareColumn {
    QString field;
    /// Of a bare number, if the title gives it.
    QString unit;
};

const QString otherCurrencies = "eur|gbp|chf|inr|jpy|cny|cad|aud|nzd|brl|sek|nok|dkk|pln|czk|zar|krw|sgd|mxn|rs|kr";

HardwareColumn hardwareColumn(const QString& title)
{
    static const QList<std::pair<QString, QString>> titles{
        {"name", "name|node|nodetype|host|hostname|model"},
        {"instance", "instance|instancetype|type|machinetype|machine|vmsize|sku"},
        {"platform", "platform|provider|cloud"},
        {"cpu", "v?cpus?|cores|cpucores"},
        {"mhz", "(?:cpu|total)?mhz"},
        {"memory", "(?:memory|mem|ram)(?:in)?([kmgt]i?b)?"},
        {"disk", "disk(?:in)?([kmgt]i?b)?"},
        {"gpus", "gpus?(?:count)?"},
        {"volumes", "volumes"},
        {"max_pods", "(?:max)?pods"},
        {"price",
         QString(
             "(?:hourly)?(?:price|cost|usd|%1)(?:in)?(?:usd|%1)?(?:(?:per)?h(?:ou)?r?)?(?:in)?(?:usd|%1)?|(?:per)?hour")
             .arg(otherCurrencies)}};
    for (const auto& [field, pattern] : titles) {
        if (const auto match = QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(titleKey(title));
            match.hasMatch())
            return {field, match.captured(1)};
    }
    return {};
}

bool isHardwareHeader(const QStringList& titles)
{
    QSet<QString> fields;
    for (const QString& title : titles)
        fields.insert(hardwareColumn(title).field);
    return fields.intersects({"name", "instance"}) && fields.intersects({"memory", "price"});
}

void assignCell(Pool& node, const HardwareColumn& column, QString text, Notation notation)
{
    constexpr qint64 largestLikelyGibibytes = 4096;
    const bool isBare = text.back().isDigit();
    if (column.field == "platform" && cloudNamed(text))
        text = platformName(platformOf(*cloudNamed(text)));
    static const QRegularExpression currency(
        QString(R"([a-z]{0,2}\p{Sc}|(?<![a-z])(usd|%1)(?![a-z])\.?)").arg(otherCurrencies),
        QRegularExpression::CaseInsensitiveOption);
    if (column.field == "price")
        text = text.remove(currency).trimmed();
    if (isBare && column.field == "memory" && column.unit.isEmpty() &&
        parseAmount(Resource::Memory, text, notation) >= largestLikelyGibibytes * gibibyte)
        throw InputError(
            Tr::tr("is %1 in GiB or MiB? Give it a unit, or title the column memory_gib or memory_mib").arg(text));
    findField<Pool>(column.field)->assign(node, isBare ? text + column.unit : text, notation);
}

Pool hardwareOf(const CsvReader& row, const QStringList& titles, const QList<HardwareColumn>& columns)
{
    if (row.cells().size() < titles.size())
        throw wrongWidth(row.cells().size(), titles.size());
    // The platform decides which other columns a row may fill, and a speed in MHz tells it too.
    Pool node;
    QList<qsizetype> order;
    for (qsizetype index = 0; index < titles.size(); ++index) {
        order.insert(columns[index].field == "platform" ? 0 : order.size(), index);
    }
    for (const qsizetype index : std::as_const(order)) {
        try {
            if (columns[index].field == "mhz" && !row.cells()[index].isEmpty() &&
                node.platform() == Platform::Kubernetes)
                findField<Pool>("platform")->assign(node, "nomad", Notation::file());
            if (!columns[index].field.isEmpty() && !row.cells()[index].isEmpty())
                assignCell(node, columns[index], row.cells()[index], {true, row.hasDecimalComma()});
        } catch (const InputError& error) {
            throw InputError(titles[index] + ": " + error.cause());
        }
    }
    if (node.name.isEmpty())
        node.name = node.hardware.instance;
    if (node.hardware.instance.isEmpty() && findMachine(node.name))
        node.hardware.instance = node.name;
    if (node.platform() == Platform::Kubernetes && node.machine())
        node.setPlatform(platformOf(node.machine()->cloud));
    return node;
}

} // namespace

bool readHardwareCsv(TextSource& source, Inventory& inventory)
{
    const std::unique_ptr<CsvReader> reader = CsvReader::atHeader(source, isHardwareHeader);
    if (!reader)
        return false;
    const QStringList titles = reader->cells();
    const qsizetype currencyColumn = columnAmong(titles, {"currency"});
    QList<HardwareColumn> columns;
    for (const QString& title : titles) {
        const HardwareColumn column = hardwareColumn(title);
        if (!column.field.isEmpty() && std::ranges::count(columns, column.field, &HardwareColumn::field) > 0)
            throw InputError(Tr::tr("two columns give the %1; %2 is the second").arg(column.field, cited(title)),
                             reader->line());
        if (column.field.isEmpty() && !title.isEmpty() && columns.size() != currencyColumn)
            inventory.addNote(Tr::tr("The column %1 was passed over.").arg(cited(title)));
        columns.append(column);
    }
    QHash<QString, Pool> names;
    reader->forEachRow([&](const QStringList& cells) {
        if (columnAmong(cells, {"total", "totals", "grandtotal", "sum"}) == 0) {
            inventory.addNote(Tr::tr("The row %1 was passed over.").arg(cited(cells.first())));
            return;
        }
        const Pool node = hardwareOf(*reader, titles, columns);
        static const QRegularExpression foreign(
            QString(R"((?!\$)\p{Sc}|(?<![a-z])(?!us\$)[a-z]{1,2}\$|(?<![a-z])(%1)(?![a-z]))").arg(otherCurrencies),
            QRegularExpression::CaseInsensitiveOption);
        const qsizetype price = std::ranges::find(columns, QString("price"), &HardwareColumn::field) - columns.begin();
        if (const auto currency =
                foreign.match(titles.value(price) + u' ' + cells.value(price) + u' ' + cells.value(currencyColumn));
            node.purchase.price && currency.hasMatch())
            inventory.addNote(Tr::tr("The prices are in %1. They are not converted: set the plan's currency.")
                                  .arg(currency.captured()));
        // A row with no size at all prices a node that the plan has.
        if (!node.hardware.advertised.isEmpty() || node.name.isEmpty())
            checkImported(node, reader->line());
        if (names.value(node.name, node) != node) // A cloud lists a type once for each zone.

            throw InputError(Tr::tr("%1 is listed twice, with different figures").arg(cited(node.name)));
        names.insert(node.name, node);
        inventory.addListed(node);
        ++inventory.records;
    });
    if (names.isEmpty())
        throw InputError(Tr::tr("there is no row under the header"));
    return true;
}

} // namespace nodefit
