#include "core/base/wording.h"
#include "core/formats/timestamp.h"
#include "core/formats/yamltree.h"
#include "core/import/readers.h"
#include "core/units/recordnumber.h"

#include <QDateTime>
#include <QRegularExpression>
#include <cmath>

namespace nodefit {
namespace {

/// The lists give more digits than a price keeps, and at times an exponent.
Price priceIn(const YamlNode& field, double hours = 1)
{
    bool isNumber = false;
    const double dollars = field.text.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(dollars) || dollars < 0 || dollars >= 1e9)
        throw InputError(Tr::tr("%1: %2 is not a price").arg(field.key, cited(field.text)), field.line);
    return Price(qRound64(dollars / hours * million));
}

void requireDollars(const YamlNode& currency)
{
    if (!currency.isNull() && currency.text != u"USD")
        throw InputError(Tr::tr("these prices are in %1. Fetch them in USD").arg(cited(currency.text)), currency.line);
}

double timeIn(const YamlNode& field, int line)
{
    if (field.isNull())
        throw InputError(Tr::tr("these prices do not say their date; is the file cut short?"), line);
    return parseScalar(field, [](const QString& text) { return parseTimestamp(text); });
}

QDate dayIn(const YamlNode& field, int line)
{
    const QDate day = QDateTime::fromSecsSinceEpoch(qint64(timeIn(field, line))).toUTC().date();
    if (day.year() < 2000 || day.year() > 2999)
        throw InputError(Tr::tr("%1 is not the date of a price list").arg(cited(field.text)), field.line);
    return day;
}

void addAwsPrice(const YamlNode& entry, const QString& region, QDate date, BroughtPrices& prices)
{
    const QString& type = entry[u"Instance Type"].text;
    if (type.isEmpty() || (entry.find(u"Operating System") && entry[u"Operating System"].text != u"Linux"))
        return;
    prices.add(type, region, Buy::OnDemand, priceIn(entry[u"price"]), date);
    const std::optional<Decimal> memory = Decimal::parse(entry[u"Memory"].text.section(u' ', 0, 0).remove(u','));
    if (memory && entry[u"Memory"].text.endsWith(u" GiB"))
        prices.addType(Cloud::Aws, type, Millicores(entry[u"vCPU"].text.toInt() * milliPerCore),
                       Bytes(memory->times(gibibyte, Rounding::Down)));
}

/// Reads compute.instance of the calculator's file by its indentation, since it is too large to be held as YAML.
class GcpPriceReader {
public:
    explicit GcpPriceReader(BroughtPrices& prices) : m_prices(prices) {}

    void read(QStringView line, int number)
    {
        const QStringView content = line.trimmed();
        const qsizetype colon = content.indexOf(u':');
        if (colon < 0 || content.startsWith(u'#'))
            return;
        const qsizetype indent = content.data() - line.data();
        while (!m_path.isEmpty() && m_indents.last() >= indent)
            close();
        const QString key = content.first(colon).toString().remove(u'"').remove(u'\'');
        const QString value =
            content.sliced(colon + 1).toString().section(" #", 0, 0).trimmed().remove(u'"').remove(u'\'');
        if (value.isEmpty()) {
            m_path.append(key);
            m_indents.append(indent);
        } else if (m_path == QStringList{"about"} && key == u"timestamp") {
            m_day = dayIn(scalarNode(key, value, number), number);
        } else if (m_path == QStringList{"about"} && key == u"generated" && !m_day.isValid()) {
            m_day = QDateTime::fromString(value.simplified()).date();
        } else if (isInType() && m_path.size() <= 5 && m_fields[m_path.size() / 5].children.size() < 50) {
            m_fields[m_path.size() / 5].children.append(scalarNode(key, value, number));
        }
    }

    void finish(int line)
    {
        // A type's size is the last that the file says of it.
        if (isInType() && !m_fields[0].find(u"ram"))
            throw InputError(Tr::tr("the prices stop inside a machine type: the file is cut short"), line);
        while (!m_path.isEmpty())
            close();
    }

private:
    bool isInType() const { return m_path.size() > 2 && m_path[0] == u"compute" && m_path[1] == u"instance"; }

    void close()
    {
        if (isInType() && m_path.size() == 5 && m_path[3] == u"cost") {
            addCosts(std::exchange(m_fields[1], mapNode({}, {})));
        } else if (isInType() && m_path.size() == 3) {
            const YamlNode type = std::exchange(m_fields[0], mapNode({}, {}));
            m_prices.addType(Cloud::Gcp, m_path[2], Millicores(numberIn(type[u"cpu"], milliPerCore).value_or(0)),
                             Bytes(numberIn(type[u"ram"], gibibyte).value_or(0)));
        }
        m_path.removeLast();
        m_indents.removeLast();
    }

    void addCosts(const YamlNode& costs)
    {
        if (!m_day.isValid())
            throw InputError(Tr::tr("these prices do not say their date"), 1);
        constexpr std::array keys{u"hour", u"hour_spot", u"month_1y", u"month_3y"};
        for (size_t buy = 0; buy < keys.size(); ++buy) {
            const YamlNode& cost = costs[keys[buy]];
            const bool isCommitted = Buy(buy) >= Buy::OneYear;
            // A commitment at the month's own price is not sold.
            if (!cost.isNull() && !(isCommitted && cost.text == costs[u"month"].text))
                m_prices.add(m_path[2], m_path[4], Buy(buy), priceIn(cost, isCommitted ? hoursPerMonth : 1), m_day);
        }
    }

    BroughtPrices& m_prices;
    QStringList m_path;
    QList<qsizetype> m_indents;
    /// Those of the present type, and of its present region.
    std::array<YamlNode, 2> m_fields{mapNode({}, {}), mapNode({}, {})};
    QDate m_day;
};

} // namespace

bool readAwsPrices(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& manifest = record.fields[u"manifest"];
    if (manifest.isNull() || !record.fields.find(u"regions"))
        return false;
    requireDollars(manifest[u"currencyCode"]);
    const QDate date = dayIn(manifest[u"hawkFilePublicationDate"], manifest.line);
    for (const YamlNode& location : record.fields[u"regions"].children) {
        const QString region = awsRegionAt(location.key);
        if (region.isEmpty())
            inventory.addNote(Tr::tr("The prices of %1 were left out, since nodefit does not know that region.")
                                  .arg(cited(location.key)));
        for (const YamlNode& entry : location.children)
            addAwsPrice(entry, region, date, inventory.prices);
    }
    if (inventory.prices.isEmpty())
        throw InputError(Tr::tr("this feed has no price for Linux in a region that nodefit knows"), manifest.line);
    return true;
}

bool readSpotPrice(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& row = record.fields;
    if (!row.find(u"SpotPrice") || !row.find(u"AvailabilityZone"))
        return false;
    if (row[u"ProductDescription"].text.startsWith(u"Linux/UNIX") && dayIn(row[u"Timestamp"], row.line).isValid())
        inventory.prices.addSpot(row[u"InstanceType"].text, row[u"AvailabilityZone"].text, priceIn(row[u"SpotPrice"]),
                                 timeIn(row[u"Timestamp"], row.line));
    else
        inventory.addNote(Tr::tr("Only the spot prices for Linux/UNIX were taken."));
    return true;
}

bool readAzurePrice(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& item = record.fields;
    if (!item.find(u"retailPrice") || !item.find(u"armSkuName"))
        return false;
    requireDollars(item[u"currencyCode"]);
    static const QRegularExpression other("Windows|Cloud ?Services|Low Priority|Promo|Dedicated Host",
                                          QRegularExpression::CaseInsensitiveOption);
    const QString& sku = item[u"skuName"].text;
    if (item[u"type"].text != u"Consumption" || !item[u"productName"].text.startsWith(u"Virtual Machines") ||
        (item[u"productName"].text + sku).contains(other))
        return true;
    const auto add = [&](Buy buy, const YamlNode& price) {
        inventory.prices.add(item[u"armSkuName"].text, item[u"armRegionName"].text, buy, priceIn(price),
                             QDateTime::currentDateTimeUtc().date());
    };
    add(sku.endsWith(u"Spot") ? Buy::Spot : Buy::OnDemand, item[u"retailPrice"]);
    for (const YamlNode& savingsPlan : item[u"savingsPlan"].children)
        add(savingsPlan[u"term"].text.startsWith(u'3') ? Buy::ThreeYears : Buy::OneYear, savingsPlan[u"retailPrice"]);
    inventory.addNote(Tr::tr("Azure's reply does not say when it was fetched, so its prices are dated today."));
    return true;
}

bool readGcpPrices(TextSource& source, Inventory& inventory)
{
    const QStringList head = source.peekLines(100);
    if (!anyLineStarts(head, "about:") || !anyLineStarts(head, "compute:|.*Cyclenerd"))
        return false;
    GcpPriceReader reader(inventory.prices);
    for (QStringView line; source.readLine(line);) {
        if (source.line() > 1'000'000)
            throw InputError(Tr::tr("more than a million lines of prices"));
        reader.read(line, source.line());
    }
    reader.finish(source.line());
    ++inventory.records;
    return true;
}

} // namespace nodefit
