#include "core/import/broughtprices.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

bool isTypeName(const QString& name)
{
    static const QRegularExpression form(R"(^[A-Za-z][\w.-]{1,62}$)");
    return name.contains(form);
}

} // namespace

bool isRegionName(const QString& name)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern(regionPattern));
    return name.contains(form);
}

void BroughtPrices::count()
{
    if (++m_count > 150'000)
        throw InputError(Tr::tr("more than 150,000 prices. Fetch those of your own region"));
}

void BroughtPrices::add(const QString& type, const QString& region, Buy buy, Price price, QDate date)
{
    if (price.value <= 0 || price.value > 10'000 * million || !isTypeName(type) || !isRegionName(region))
        return;
    count();
    PriceList& list = m_lists.try_emplace({region, buy}, PriceList{region, buy, date}).first->second;
    list.date = std::min(list.date, date);
    list.perHour.insert(type, price);
}

void BroughtPrices::addSpot(const QString& type, const QString& zone, Price price, double time)
{
    if (!m_spot.contains({type, zone}))
        count();
    auto& latest = m_spot[{type, zone}];
    latest = std::max(latest, std::pair(time, price));
}

void BroughtPrices::addType(Cloud cloud, const QString& name, Millicores cpu, Bytes memory)
{
    static const QRegularExpression plainOnAws(R"(^(?!.*metal)([acdhimrtxz]|im|is)\d)");
    static const QRegularExpression plainOnGcp(R"(^(?!.*metal)[cehmntxz]\d)");
    static const QRegularExpression armOnAws(R"(^([a-z]+\d+g|a1))");
    static const QRegularExpression armOnGcp(R"(^[a-z]\da-)");
    const bool isAws = cloud == Cloud::Aws;
    if (findMachine(name) || !isTypeName(name) || !name.contains(isAws ? plainOnAws : plainOnGcp) ||
        cpu.value < milliPerCore || cpu.value > largestAmount(Resource::Cpu) || memory.value < mebibyte ||
        memory.value > largestAmount(Resource::Memory))
        return;
    if (m_machines.size() >= maxNodeTypes)
        throw InputError(Tr::tr("more than %1 node types").arg(maxNodeTypes));
    m_machines.insert(name,
                      {.cloud = cloud,
                       .name = name,
                       .family = name.section(isAws ? u'.' : u'-', 0, 0),
                       .architecture = name.contains(isAws ? armOnAws : armOnGcp) ? QString("arm64") : QString("amd64"),
                       .cpu = cpu,
                       .memory = Bytes(memory.value / mebibyte * mebibyte)});
}

QList<PriceList> BroughtPrices::listsFor(const Plan& plan) const
{
    BroughtPrices all;
    all.m_lists = m_lists;
    double last = 0;
    for (const auto& [time, price] : m_spot)
        last = std::max(last, time);
    for (const auto& [key, latest] : m_spot.asKeyValueRange()) {
        const QString region = Pool{.placement = {.zones = {key.second}}}.region();
        const auto list = all.m_lists.find({region, Buy::Spot});
        if (list == all.m_lists.end() || list->second.perHour.value(key.first) < latest.second)
            all.add(key.first, region, Buy::Spot, latest.second,
                    QDateTime::fromSecsSinceEpoch(qint64(last)).toUTC().date());
    }
    QSet<QString> own{plan.pricing.region};
    for (const Pool& pool : plan.nodes)
        own.insert(plan.pricing.billedRegionOf(pool));
    QSet<QString> regions;
    for (const auto& [key, list] : all.m_lists)
        regions.insert(list.region);
    if (!regions.intersects(own))
        own = regions.size() == 1 ? regions
                                  : QSet{usualRegion(Cloud::Aws), usualRegion(Cloud::Gcp), usualRegion(Cloud::Azure)};
    QList<PriceList> lists;
    for (const auto& [key, list] : all.m_lists) {
        if (own.contains(list.region))
            lists.append(list);
    }
    return lists;
}

const QMap<QString, QString>& awsLocations()
{
    static const QMap<QString, QString> locations{{"us-east-1", "US East (N. Virginia)"},
                                                  {"us-east-2", "US East (Ohio)"},
                                                  {"us-west-1", "US West (N. California)"},
                                                  {"us-west-2", "US West (Oregon)"},
                                                  {"us-gov-east-1", "AWS GovCloud (US-East)"},
                                                  {"us-gov-west-1", "AWS GovCloud (US)"},
                                                  {"af-south-1", "Africa (Cape Town)"},
                                                  {"ap-east-1", "Asia Pacific (Hong Kong)"},
                                                  {"ap-east-2", "Asia Pacific (Taipei)"},
                                                  {"ap-northeast-1", "Asia Pacific (Tokyo)"},
                                                  {"ap-northeast-2", "Asia Pacific (Seoul)"},
                                                  {"ap-northeast-3", "Asia Pacific (Osaka)"},
                                                  {"ap-south-1", "Asia Pacific (Mumbai)"},
                                                  {"ap-south-2", "Asia Pacific (Hyderabad)"},
                                                  {"ap-southeast-1", "Asia Pacific (Singapore)"},
                                                  {"ap-southeast-2", "Asia Pacific (Sydney)"},
                                                  {"ap-southeast-3", "Asia Pacific (Jakarta)"},
                                                  {"ap-southeast-4", "Asia Pacific (Melbourne)"},
                                                  {"ap-southeast-5", "Asia Pacific (Malaysia)"},
                                                  {"ap-southeast-6", "Asia Pacific (New Zealand)"},
                                                  {"ap-southeast-7", "Asia Pacific (Thailand)"},
                                                  {"ca-central-1", "Canada (Central)"},
                                                  {"ca-west-1", "Canada West (Calgary)"},
                                                  {"eu-central-1", "EU (Frankfurt)"},
                                                  {"eu-central-2", "EU (Zurich)"},
                                                  {"eu-north-1", "EU (Stockholm)"},
                                                  {"eu-south-1", "EU (Milan)"},
                                                  {"eu-south-2", "EU (Spain)"},
                                                  {"eu-west-1", "EU (Ireland)"},
                                                  {"eu-west-2", "EU (London)"},
                                                  {"eu-west-3", "EU (Paris)"},
                                                  {"il-central-1", "Israel (Tel Aviv)"},
                                                  {"me-central-1", "Middle East (UAE)"},
                                                  {"me-south-1", "Middle East (Bahrain)"},
                                                  {"mx-central-1", "Mexico (Central)"},
                                                  {"sa-east-1", "South America (Sao Paulo)"}};
    return locations;
}

QString awsRegionAt(const QString& location)
{
    return awsLocations().key(
        QString(location).replace("Europe (", "EU (").replace(u'ã', u'a').replace("(US-West)", "(US)"));
}

} // namespace nodefit
