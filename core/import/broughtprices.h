#pragma once

#include "core/model/plan.h"

#include <QHash>
#include <map>

namespace nodefit {

/// The prices in the files of one import, for every region that they have.
class BroughtPrices {
public:
    /// These three throw InputError past the limits. Names that no cloud would give are passed over.
    void add(const QString& type, const QString& region, Buy buy, Price price, QDate date);
    /// A region has the latest price of its dearest zone.
    void addSpot(const QString& type, const QString& zone, Price price, double time);
    /// It is kept if the catalogue lacks it, and if its name shows that it has no devices besides.
    void addType(Cloud cloud, const QString& name, Millicores cpu, Bytes memory);

    /// Those of the plan's regions. If it has none of them, those of the only region, or else of the usual one.
    QList<PriceList> listsFor(const Plan& plan) const;
    const QMap<QString, Machine>& machines() const { return m_machines; }
    bool isEmpty() const { return m_lists.empty() && m_spot.isEmpty(); }

private:
    void count();

    std::map<std::pair<QString, Buy>, PriceList> m_lists;
    /// By type and zone: a time and the price from then.
    QHash<std::pair<QString, QString>, std::pair<double, Price>> m_spot;
    QMap<QString, Machine> m_machines;
    qint64 m_count = 0;
};

bool isRegionName(const QString& name);
/// What AWS's price feed calls each region.
const QMap<QString, QString>& awsLocations();
/// The region that AWS's price feed calls so, as in "EU (Frankfurt)". It is empty if that is not known.
QString awsRegionAt(const QString& location);

} // namespace nodefit
