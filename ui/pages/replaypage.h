#pragma once

#include "core/present/messages.h"
#include "core/simulation/replay.h"
#include "ui/charts/chartpanel.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/resultview.h"

#include "core/planning/forecast.h"
#include "core/planning/targetsearch.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/tablecard.h"
#include "ui/widgets/figuresview.h"
#include <QAction>

namespace nodefit {

/// Who comes when, what that costs and how long they wait, and the cheapest way to meet a target.
class ReplayPage : public DocumentPage {
    Q_OBJECT

public:
    explicit ReplayPage(Document& document);

    /// They are a history, which takes the place of the periods.
    void takeFiles(const QStringList& paths) override;
    ResultView& trials() const { return *m_trials; }
    PlanView& periods() const { return m_periods->view(); }
    void reveal(const Place& place) override;

protected:
    void refresh() override;
    Result::Parts wantedParts() const override { return {Result::Part::Forecast, Result::Part::Search}; }
    void showResult() override;

private:
    QWidget* makeSettings();
    void addPeriodActions();
    void showForecast(const std::shared_ptr<const Forecast>& forecast, const QList<WordedFinding>& findings);
    void showSearch(const TargetSearch& search, const QString& hint);
    void showChart();
    void adopt();

    std::shared_ptr<const Forecast> m_forecast;
    TargetSearch m_search;
    TableCard* m_periods;
    TableCard* m_warmUp;
    QAction* m_close = nullptr;
    Card* m_card;
    QLabel* m_busy;
    FiguresView* m_figures;
    FindingsView* m_remarks;
    Card* m_target;
    ResultView* m_trials;
    QAction* m_adopt = nullptr;
    ChartPanel* m_chart;
};

} // namespace nodefit
