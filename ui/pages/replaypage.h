#pragma once

#include "core/present/messages.h"
#include "core/simulation/replay.h"
#include "ui/charts/chartpanel.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/resultview.h"

#include "core/simulation/forecast.h"
#include "core/simulation/targetsearch.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/tablecard.h"
#include "ui/widgets/figuresview.h"
#include <QAction>
#include <QHideEvent>

namespace nodefit {

/// Who comes when, what that costs and how long they wait, and the cheapest way to meet a target.
class ReplayPage : public DocumentPage {
    Q_OBJECT

public:
    explicit ReplayPage(Document& document);

    /// A CSV of start,end,shape, in place of the periods.
    void open(const QString& path);
    void takeFiles(const QStringList& paths) override { open(paths.first()); }
    ResultView& trials() const { return *m_trials; }
    PlanView& periods() const { return m_periods->view(); }
    void reveal(const Place& place) override;
    const BackgroundJob& job() const { return m_job; }

protected:
    void refresh() override;
    void hideEvent(QHideEvent* /*event*/) override { m_job.cancel(); }

private:
    QWidget* makeSettings();
    void addPeriodActions();
    void showForecast(const std::optional<Forecast>& forecast, const QList<WordedFinding>& findings);
    void showSearch(const TargetSearch& search, const QString& hint);
    void showChart();
    void adopt();

    std::optional<Forecast> m_forecast;
    TargetSearch m_search;
    TableCard* m_periods;
    TableCard* m_warmUp;
    QAction* m_close = nullptr;
    QAction* m_spellOut = nullptr;
    Card* m_card;
    FiguresView* m_figures;
    FindingsView* m_remarks;
    Card* m_target;
    ResultView* m_trials;
    QAction* m_adopt = nullptr;
    ChartPanel* m_chart;
    BackgroundJob m_job;
};

} // namespace nodefit
