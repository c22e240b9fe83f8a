#include "core/catalogue/prices.h"

#include "core/base/wording.h"
#include "core/units/decimal.h"
#include <QByteArrayMatcher>
#include <QDateTime>
#include <QHash>
#include <QMutex>
#include <QResource>

namespace nodefit {

namespace {

using PricesByBuy = std::array<std::optional<Price>, 4>;

// Only the rows of a region that is asked for are read, so that the table costs other commands nothing.
QHash<QString, PricesByBuy> readRegion(const QString& region)
{
    const QByteArray table = QResource(":/catalogue/prices.csv").uncompressedData();
    const QByteArrayMatcher cell(',' + region.toUtf8() + ',');
    QHash<QString, PricesByBuy> prices;
    for (qsizetype at = cell.indexIn(table); at >= 0; at = cell.indexIn(table, at + 1)) {
        const qsizetype start = table.lastIndexOf('\n', at) + 1;
        const QStringList cells = QString::fromLatin1(table.mid(start, table.indexOf('\n', at) - start)).split(u',');
        for (size_t buy = 0; buy < PricesByBuy().size(); ++buy) {
            if (const std::optional<Decimal> price = Decimal::parse(cells.value(2 + qsizetype(buy))))
                prices[cells.first()][buy] = Price(price->times(million, Rounding::Down));
        }
    }
    return prices;
}

std::optional<Price> tabledPrice(const Machine& machine, const QString& region, Buy buy)
{
    static QMutex mutex;
    static QHash<QString, QHash<QString, PricesByBuy>> regions;
    const QMutexLocker lock(&mutex);
    if (!regions.contains(region))
        regions.insert(region, readRegion(region));
    return regions[region].value(machine.name)[size_t(buy)];
}

/// The catalogue's README has the sources.
QDate dateOfTable(Cloud cloud, const QString& region, Buy buy)
{
    static const std::array ofAws{QDate(2024, 8, 9), QDate(2026, 8, 11), QDate(2023, 8, 30), QDate(2026, 6, 9)};
    static const QStringList inEurope{"westeurope", "northeurope", "francecentral", "swedencentral"};
    if (cloud == Cloud::Azure)
        return inEurope.contains(region) ? QDate(2026, 8, 22) : QDate(2026, 6, 18);
    return cloud == Cloud::Aws ? ofAws[size_t(buy)] : QDate(2026, 7, 30);
}

ListPrice dated(Price price, const QString& what, QDate date)
{
    static const QDate aYearAgo = QDateTime::currentDateTimeUtc().date().addYears(-1);
    const QString origin = (what.isEmpty() ? what : what + ", ") + date.toString(Qt::ISODate);
    return {price, date < aYearAgo ? Tr::tr("%1, over a year old").arg(origin) : origin, date < aYearAgo};
}

/// By "region,disk": dollars a month, and their date.
const QHash<QString, std::pair<double, QDate>>& diskPrices()
{
    static const auto prices = [] {
        QHash<QString, std::pair<double, QDate>> all;
        for (const QString& line :
             QString::fromLatin1(QResource(":/catalogue/disks.csv").uncompressedData()).split(u'\n'))
            all.insert(line.section(u',', 0, 1),
                       {line.section(u',', 2, 2).toDouble(), QDate::fromString(line.section(u',', 3), Qt::ISODate)});
        return all;
    }();
    return prices;
}

} // namespace

QString usualRegion(Cloud cloud)
{
    static const QStringList regions{"us-east-1", "us-central1", "eastus"};
    return regions[qsizetype(cloud)];
}

QString buyName(Buy buy)
{
    static const QStringList names{"on-demand", "spot", "1-year", "3-year"};
    return names[qsizetype(buy)];
}

std::optional<ListPrice> listPriceOf(const QString& type, const QString& region, Buy buy, const QList<PriceList>& lists)
{
    std::optional<Price> price;
    QDate date;
    if (const Machine* machine = findMachine(type)) {
        const bool isInCatalogue = region == usualRegion(machine->cloud) && buy == Buy::OnDemand;
        price = isInCatalogue ? machine->price : tabledPrice(*machine, region, buy);
        date = isInCatalogue ? machine->date : dateOfTable(machine->cloud, region, buy);
    }
    for (const PriceList& list : lists) {
        if (list.region == region && list.buy == buy && list.perHour.contains(type) && (!price || list.date >= date)) {
            price = list.perHour[type];
            date = list.date;
        }
    }
    return price ? std::optional(dated(*price, (buy == Buy::OnDemand ? QString() : buyName(buy) + ", ") + region, date))
                 : std::nullopt;
}

std::optional<ListPrice> bootDiskPrice(Cloud cloud, const QString& region, Bytes size)
{
    // Azure charges by the disk, and the others by the GiB.
    const qsizetype tier = std::bit_width(quint64(std::max<qint64>(0, size.value - 1) / (128 * gibibyte)));
    const QStringList disks{"gp3", "pd-balanced", QStringList{"P10", "P15", "P20", "P30"}.value(tier)};
    const QString where = region.isEmpty() ? usualRegion(cloud) : region;
    const auto found = diskPrices().constFind(where + u',' + disks[qsizetype(cloud)]);
    if (found == diskPrices().cend())
        return {};
    const double month = found->first * (cloud == Cloud::Azure ? 1 : inGibibytes(size));
    const Price price(qRound64(month / hoursPerMonth * million));
    return found->second.isValid() ? dated(price, where, found->second)
                                   : ListPrice{price, Tr::tr("%1, undated").arg(where)};
}

ListPrice controlPlaneFee(Cloud cloud)
{
    static const std::array dates{QDate(2025, 7, 7), QDate(2026, 7, 1), QDate(2024, 8, 30)};
    return dated(Price(million / 10), {}, dates[size_t(cloud)]);
}

} // namespace nodefit
