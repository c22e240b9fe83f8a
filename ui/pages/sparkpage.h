#pragma once

#include "core/planning/sparkonnodes.h"
#include "ui/charts/chartpanel.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/resultview.h"
#include "ui/tables/tablecard.h"

namespace nodefit {

/// Spark applications, the pods that they make, and how those fit the plan's nodes.
class SparkPage : public DocumentPage {
    Q_OBJECT

public:
    explicit SparkPage(Document& document);

    PlanView& applications() const { return m_apps->view(); }
    ResultView& nodes() const { return *m_nodes; }

    void reveal(const Place& place) override;
    bool isBusy() const override { return m_job.isRunning(); }

protected:
    void refresh() override;

private:
    void showRows(const QList<SparkOnNode>& rows, const QString& hint);
    void showChart();
    void fillNode();

    QList<SparkOnNode> m_rows;
    TableCard* m_apps;
    Card* m_nodesCard;
    ResultView* m_nodes;
    QAction* m_fill;
    ChartPanel* m_chart;

    FindingsView* m_findings;
    BackgroundJob m_job;
};

} // namespace nodefit
