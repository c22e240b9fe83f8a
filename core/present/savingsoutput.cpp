#include "core/present/savingsoutput.h"

#include "core/base/wording.h"
#include "core/present/messages.h"
#include "core/units/display.h"

#include <QJsonObject>

namespace nodefit {
namespace {

QString riskOf(const Saving& saving)
{
    return QStringList{Tr::tr("low"), Tr::tr("medium"), Tr::tr("high")}[qsizetype(saving.risk)];
}

} // namespace

QString savingKey(Saving::Kind kind)
{
    constexpr std::array keys{"fewer-nodes", "autoscaler", "lower-minimum", "consolidation", "newer-type",
                              "arm",         "spot",       "commitment",    "requests"};
    return QString::fromLatin1(keys[size_t(kind)]);
}

Listing savingsListing(const QList<Saving>& savings, const QString& currency)
{
    const QStringList titles{Tr::tr("Fewer nodes"),   Tr::tr("Autoscaler"), Tr::tr("Lower minimum"),
                             Tr::tr("Consolidation"), Tr::tr("Newer type"), Tr::tr("Arm"),
                             Tr::tr("Spot"),          Tr::tr("Commitment"), Tr::tr("Requests")};
    const auto change = [](const Saving& each) { return describe(each.change); };
    return ListingOf(savings)
        .text(Tr::tr("Saving"), [=](const Saving& each) { return titles[qsizetype(each.kind)]; })
        .text(Tr::tr("Pool"), [](const Saving& each) { return each.pool.isEmpty() ? QString("–") : each.pool; })
        .number(Tr::tr("A month"), &Saving::perMonth, [=](double amount) { return displayCost(amount, currency, 0); })
        .text(Tr::tr("Risk"), riskOf)
        .text(Tr::tr("Change"), change)
        .explained(change);
}

QStringList describeSavings(const QList<Saving>& savings, const QString& currency)
{
    QStringList sentences;
    for (const Saving& each : savings) {
        const QString amount = Tr::tr("%1 a month").arg(displayCost(each.perMonth, currency, 0));
        sentences.append(Tr::tr("%1, at %2 risk: %3")
                             .arg(each.pool.isEmpty() ? amount : Tr::tr("%1 on %2").arg(amount, each.pool),
                                  riskOf(each), describe(each.change)));
    }
    return sentences;
}

QJsonArray savingsJson(const QList<Saving>& savings)
{
    constexpr std::array risks{"low", "medium", "high"};
    QJsonArray all;
    for (const Saving& each : savings)
        all.append(QJsonObject{{"kind", savingKey(each.kind)},
                               {"pool", each.pool.isEmpty() ? QJsonValue() : each.pool},
                               {"per_month", each.perMonth},
                               {"risk", risks[size_t(each.risk)]},
                               {"change", describe(each.change)}});
    return all;
}

QString savingsRemark(const Proposal& proposal)
{
    const auto isCut = [](const PoolChange& each) { return each.nodes < each.today; };
    QStringList sentences{std::ranges::any_of(proposal.changes, isCut)
                              ? Tr::tr("Fewer nodes are in the proposal, and the other savings come on top of it.")
                              : QString(),
                          Tr::tr("Each saving was rehearsed alone, so those of one pool do not add up.")};
    if (std::ranges::count_if(proposal.changes, &PoolChange::nodes) > poolsWithOtherMachines)
        sentences.append(Tr::tr("Other machines were tried for the %1 dearest pools.").arg(poolsWithOtherMachines));
    return sentences.join(u' ').trimmed();
}

} // namespace nodefit
