#pragma once

#include "core/catalogue/catalogue.h"
#include <QMap>
#include <QStringList>

namespace nodefit {

enum class Buy { OnDemand, Spot, OneYear, ThreeYears };

struct ListPrice {
    /// In US dollars.
    Price price;
    /// "us-east-1, 2026-07-20", with the way of buying unless that is on demand.
    QString origin;
    /// Whether it is over a year old, which `origin` then says too.
    bool isOld = false;
};

/// Prices that a user has fetched from a cloud, in US dollars.
struct PriceList {
    QString region;
    Buy buy = Buy::OnDemand;
    QDate date;
    QMap<QString, Price> perHour;

    bool operator==(const PriceList&) const = default;
};

/// The latest that the catalogue or one of `lists` has. It is unset if none has one.
std::optional<ListPrice> listPriceOf(const QString& type, const QString& region, Buy buy,
                                     const QList<PriceList>& lists = {});
/// The one in which the catalogue prices nearly all its types.
QString usualRegion(Cloud cloud);
/// "on-demand", "spot", "1-year" or "3-year".
QString buyName(Buy buy);

/// Of the kind of disk that the cloud's managed Kubernetes uses by default. Unset if it is not known.
std::optional<ListPrice> bootDiskPrice(Cloud cloud, const QString& region, Bytes size);
/// The same on GKE, EKS and the Standard tier of AKS.
ListPrice controlPlaneFee(Cloud cloud);

inline constexpr char regionPattern[] = "[a-z][a-z0-9-]{1,40}";

} // namespace nodefit
