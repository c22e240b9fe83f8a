#include "core/present/budgetoutput.h"

#include "core/base/wording.h"
#include "core/present/fitjson.h"
#include "core/present/messages.h"
#include "core/units/display.h"
#include "core/units/notation.h"

#include <QJsonArray>

namespace nodefit {

QString roundCost(std::optional<double> cost, const QString& currency)
{
    return cost ? displayCost(*cost, currency, *cost < 20 ? 2 : 0) : QString("–");
}

Listing budgetListing(const CostBudget& budget, const QString& currency)
{
    using Line = CostBudget::Line;
    QList<Line> rows = budget.total ? budget.lines : QList<Line>();
    if (budget.total)
        rows.append({Tr::tr("In all"), *budget.total});
    if (const std::optional<double> each = budget.perPerson())
        rows.append({Tr::tr("For each person"), *each, plainMessage(Tr::tr("Shared by %1").arg(*budget.people))});
    return ListingOf(rows)
        .text(Tr::tr("Budget"), &Line::name)
        .number(Tr::tr("Cost"), &Line::cost, [currency](double cost) { return displayCost(cost, currency, 2); })
        .text(Tr::tr("Basis"), [](const Line& line) { return describe(line.basis); });
}

QStringList budgetRemarks(const Forecast& forecast, const Plan& plan)
{
    QStringList remarks;
    std::ranges::transform(forecast.budget.gaps, std::back_inserter(remarks), describe);
    if (forecast.totalRange.first < forecast.totalRange.second)
        remarks.append(
            Tr::tr("The range is from %1 fewer people who stay that much less long, to as many more who stay longer.")
                .arg(formatPercent(plan.use.uncertainty, Notation::file())));
    if (forecast.budget.total)
        remarks.append(Tr::tr("Traffic, load balancers and taxes are not counted unless they are typed as costs."));
    return remarks;
}

QJsonObject budgetJson(const Forecast& forecast)
{
    const CostBudget& budget = forecast.budget;
    QJsonArray lines;
    for (const CostBudget::Line& line : budget.lines)
        lines.append(QJsonObject{{"name", line.name}, {"cost", line.cost}, {"basis", describe(line.basis)}});
    return {{"lines", lines},
            {"total", orNull(budget.total)},
            {"range", budget.total ? QJsonValue(QJsonArray{forecast.totalRange.first, forecast.totalRange.second})
                                   : QJsonValue()},
            {"people", orNull(budget.people)},
            {"per_person", orNull(budget.perPerson())}};
}

} // namespace nodefit
