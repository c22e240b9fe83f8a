#include "ui/pages/budgetpage.h"

#include "core/base/wording.h"
#include "core/present/budgetoutput.h"
#include "core/present/hubsettings.h"
#include "core/present/replayoutput.h"
#include "ui/pages/settings.h"
#include "ui/tables/planview.h"
#include "ui/widgets/layouts.h"

#include <QLayout>
#include <QSplitter>

namespace nodefit {

BudgetPage::BudgetPage(Document& document)
    : DocumentPage(document), m_figures(new FiguresView), m_lines(new ResultView(tr("Lines of the budget"))),
      m_remarks(new FindingsView), m_costs(new TableCard(document, costTable(), tr("Other costs"))),
      m_settings(new ResultView(tr("The hub's settings")))
{
    auto* budget = new Card(tr("Budget"));
    budget->layout()->addWidget(m_figures);
    budget->setBody(m_lines);
    auto* remarks = new Card(tr("What it rests on"));
    remarks->setBody(m_remarks);
    auto* basis = new Card(tr("People and dates"));
    basis->setBody(settingsForm(document, budgetSettings(), 2));
    auto* settings = new Card(tr("Taken from the hub"));
    settings->setBody(m_settings);
    m_costs->addRowButtons();

    QSplitter* left = splitter(Qt::Vertical, {budget, remarks});
    left->setSizes({7200, 2800});
    QSplitter* tables = splitter(Qt::Vertical, {m_costs, settings});
    tables->setSizes({4200, 5800});
    QSplitter* columns = splitter(Qt::Horizontal, {left, cardColumn({basis, tables}, false)});
    columns->setSizes({5600, 4400});
    fillWith(this, columns);
    startAt(m_lines);
}

void BudgetPage::reveal(const Place& place)
{
    if (place.section != Section::Costs)
        return;
    costs().goTo(std::max(0, place.index), place.field);
    costs().setFocus();
}

void BudgetPage::refresh()
{
    costs().showSnapshot(document().snapshot());
}

void BudgetPage::showResult()
{
    const Result& result = document().result();
    const Plan& plan = result.plan();
    if (result.applies(Result::Part::Forecast) && !result.forecast.isDone())
        return;
    const Forecast forecast = result.forecast ? *result.forecast : Forecast();
    m_figures->showFigures(result.forecast ? forecastFigures(forecast, plan.pricing.currency).all()
                                           : QList<KeyFigure>());
    m_lines->showListing(
        budgetListing(forecast.budget, plan.pricing.currency),
        result.forecast.error ? asSentence(result.forecast.error->message())
        : result.forecast
            ? tr("A budget needs a price for every pool.")
            : tr("A budget is for the periods under Over time. Buy has the bill of work that always runs."));
    m_settings->showListing(
        settingsListing(settingsUsedBy(forecast.activity.workloads, plan)),
        tr("If the periods name a hub's selections, its culler, timeout and placeholders appear here."));
    QList<WordedFinding> remarks;
    for (const QString& text : budgetRemarks(forecast, plan) + forecast.activity.record.notes)
        remarks.append(
            {remarks.size() < forecast.budget.gaps.size() ? Severity::Warning : Severity::Info, {}, {}, text});
    m_remarks->showFindings(remarks);
}

} // namespace nodefit
