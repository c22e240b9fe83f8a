#include "ui/pages/replaypage.h"

#include "core/base/wording.h"
#include "core/checks/resultchecks.h"
#include "core/history/history.h"
#include "core/present/replayoutput.h"
#include "ui/charts/fleetcharts.h"
#include "ui/dialogs/historydialog.h"
#include "ui/dialogs/presetdialog.h"
#include "ui/pages/settings.h"
#include "ui/tables/planview.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"
#include <QLabel>
#include <QLayout>
#include <QSplitter>
#include <QToolButton>

namespace nodefit {

ReplayPage::ReplayPage(Document& document)
    : DocumentPage(document), m_periods(new TableCard(document, periodTable(), tr("Periods of use"))),
      m_warmUp(new TableCard(document, warmUpTable(), tr("Warm-up"))), m_card(new Card({})),
      m_busy(mutedLabel(tr("Simulating…"))), m_figures(new FiguresView), m_remarks(new FindingsView),
      m_target(new Card(tr("Ways to meet the target"))), m_trials(new ResultView(tr("Settings that were tried"))),
      m_chart(new ChartPanel)
{
    addPeriodActions();
    m_warmUp->addRowButtons();
    m_card->addControl(m_busy);
    m_card->layout()->addWidget(m_figures);
    m_card->setBody(m_remarks);
    m_adopt = m_target->addAction(tr("Use this setting"), this, &ReplayPage::adopt);
    m_target->addButton(m_adopt)->setToolTip(tr("Make the selected setting the plan's"));
    m_target->addButton(m_target->addAction(tr("Export…"), this, &ReplayPage::exportsWanted))
        ->setToolTip(tr("The schedule, the placeholders and the node pools"));
    m_target->setBody(m_trials);
    m_chart->addTabs({{tr("Capacity"), tr("What is asked for and what runs, over time")},
                      {tr("Queue"), tr("How many wait, over time")},
                      {tr("Cost and waits"), tr("Each setting that was tried")}});

    QSplitter* inputs = splitter(Qt::Horizontal, {m_periods, m_warmUp});
    inputs->setSizes({6500, 3500});
    QSplitter* answers = splitter(Qt::Vertical, {m_card, m_target});
    answers->setSizes({5600, 4400});
    QSplitter* results = splitter(Qt::Horizontal, {answers, m_chart});
    results->setSizes({5500, 4500});
    QSplitter* right = splitter(Qt::Vertical, {inputs, results});
    right->setSizes({2600, 7400});
    QSplitter* columns = splitter(Qt::Horizontal, {makeSettings(), right});
    columns->setSizes({1800, 8200});
    fillWith(this, columns);
    startAt(&m_periods->view());

    connect(m_chart, &ChartPanel::tabChanged, this, &ReplayPage::showChart);
    connect(m_trials, &ResultView::currentRowChanged, this, &ReplayPage::showChart);
    connect(m_trials, &ResultView::rowActivated, this, &ReplayPage::adopt);
    connect(&m_chart->view(), &ChartView::rowChosen, m_trials, &ResultView::goTo);
}

QWidget* ReplayPage::makeSettings()
{
    auto* target = new Card(tr("Target and period"));
    target->setBody(settingsForm(document(), activitySettings()));
    auto* autoscaler = new Card(tr("Autoscaler"));
    autoscaler->setBody(settingsForm(document(), autoscalerSettings()));
    return cardColumn({target, autoscaler});
}

void ReplayPage::addPeriodActions()
{
    m_periods->addButton(m_periods->addAction(tr("Preset…"), this, [this] { askForPreset(this, document()); }))
        ->setToolTip(tr("Add the periods of a workshop, a term, a research week or a deadline"));
    m_close =
        m_periods->addAction(tr("Close the file"), this, [this] { document().attach(&Attachments::stayLog, {}); });
    connect(m_close, &QAction::enabledChanged, m_periods->addButton(m_close), &QWidget::setVisible);
    m_periods->addButton(m_periods->addAction(tr("History…"), this, [this] { takeFiles(askForHistory(this)); }))
        ->setToolTip(tr("Replay what really ran, from Prometheus, Grafana, the hub's log or a CSV"));
    m_periods->addRowButtons();
}

void ReplayPage::takeFiles(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    attempt(this, tr("The activity cannot be replayed."), [&] {
        auto log = std::make_shared<StayLog>();
        const auto read = [&, plan = document().plan()](Progress& progress) {
            activityOf(*log = readHistory(paths, progress), plan);
        };
        if (runWithProgress(this, tr("Reading…"), read))
            document().attach(&Attachments::stayLog, log);
    });
}

void ReplayPage::reveal(const Place& place)
{
    PlanView& view = (place.section == Section::WarmUp ? m_warmUp : m_periods)->view();
    view.goTo(std::max(0, place.index), place.field);
    view.setFocus();
}

void ReplayPage::refresh()
{
    const Snapshot snapshot = document().snapshot();
    const std::shared_ptr<const StayLog> log = document().attachments().stayLog;
    m_periods->view().showSnapshot(snapshot);
    m_warmUp->view().showSnapshot(snapshot);
    m_periods->setTitle(log ? tr("Replaced by %1").arg(log->name()) : tr("Periods of use"));
    m_close->setEnabled(log != nullptr);
}

void ReplayPage::showResult()
{
    const Result& result = document().result();
    m_busy->setVisible(isBusy());
    m_adopt->setEnabled(false);
    if (!result.applies(Result::Part::Forecast)) {
        showForecast({}, {{Severity::Info,
                           {},
                           {},
                           tr("What will it cost, and how long will the last one wait? Pick a preset above, or open a "
                              "history of what really ran.")}});
        showSearch({}, tr("The cheapest ways to keep the waits short appear here."));
        return;
    }
    if (result.forecast.error) {
        showForecast({}, {{Severity::Error, {}, {}, asSentence(result.forecast.error->message())}});
        showSearch({}, {});
    }
    if (!result.forecast)
        return;
    QList<WordedFinding> findings = inWords(forecastFindings(*result.forecast, result.plan()));
    std::ranges::stable_sort(findings, {}, &WordedFinding::severity);
    if (result.search)
        findings.insert(
            std::ranges::find(std::as_const(findings), Severity::Info, &WordedFinding::severity),
            {Severity::Info, {}, {}, searchVerdict(*result.search, result.plan(), result.forecast->activity)});
    for (const QString& remark : forecastRemarks(*result.forecast, result.plan()))
        findings.append({Severity::Info, {}, {}, remark});
    showForecast(result.forecast.value, findings);
    if (result.search.isDone())
        showSearch(result.search ? *result.search : TargetSearch(),
                   result.search ? QString() : asSentence(result.search.error->message()));
}

void ReplayPage::showForecast(const std::shared_ptr<const Forecast>& forecast, const QList<WordedFinding>& findings)
{
    m_forecast = forecast;
    m_card->setTitle(forecast ? tr("Forecast for %1").arg(forecast->activity.name) : tr("Forecast"));
    m_figures->showFigures(forecast ? forecastFigures(*forecast, document().plan().pricing.currency).all()
                                    : QList<KeyFigure>());
    m_remarks->showFindings(findings);
    showChart();
}

void ReplayPage::showSearch(const TargetSearch& search, const QString& hint)
{
    m_search = search;
    m_trials->showListing(trialListing(m_search, document().plan().pricing.currency), hint);
    if (m_search.best())
        m_trials->goTo(int(m_search.best() - m_search.trials.constData()));
    m_adopt->setEnabled(!m_search.trials.isEmpty());
    showChart();
}

void ReplayPage::showChart()
{
    std::optional<Chart> chart;
    if (m_chart->currentTab() == 2)
        chart = waitingChart(m_search, document().plan().pricing.currency, m_trials->currentRow());
    else if (m_forecast)
        chart = m_chart->currentTab() == 0 ? replayChart(*m_forecast) : queueChart(*m_forecast);
    m_chart->showChart({}, chart,
                       m_chart->currentTab() == 2 ? tr("The chart appears once pools with a price are tried.")
                                                  : tr("The chart appears with the forecast."));
}

void ReplayPage::adopt()
{
    if (!m_adopt->isEnabled() || m_trials->currentRow() < 0)
        return;
    const Trial trial = m_search.trials[m_trials->currentRow()];
    const QString changes = describeChanges(document().plan(), trial);
    if (const auto error = document().edit(tr("use the setting"), [&](Plan& plan) { plan = trial.plan; }))
        ErrorBubble::showAt(m_trials, m_trials->rect(), error->cause());
    else
        announce(this, tr("The plan now has %1. %2").arg(describeTrial(trial), changes), true);
}

} // namespace nodefit
