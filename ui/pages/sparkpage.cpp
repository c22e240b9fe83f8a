#include "ui/pages/sparkpage.h"

#include "core/base/wording.h"
#include "ui/charts/sizingcharts.h"
#include "ui/dialogs/importdialog.h"
#include "ui/widgets/layouts.h"

#include "core/present/sparkoutput.h"
#include "ui/dialogs/cataloguedialog.h"
#include <QSplitter>

namespace nodefit {
namespace {

Chart roleFillChart(const Evaluation& evaluation, int node, const SparkApp& app, Resource resource)
{
    const PoolResult& result = evaluation.nodes[node];
    const auto driver = int(result.find(idOf(app, SparkPart::Driver)) - result.fitsOf(WorkloadKind::SparkRole).data());
    return fillChart(evaluation, {node, idOf(app, SparkPart::Executor)}, resource, {driver, 2});
}

} // namespace

SparkPage::SparkPage(Document& document)
    : DocumentPage(document), m_apps(new TableCard(document, sparkTable(), tr("Spark applications"))),
      m_nodesCard(new Card({})), m_nodes(new ResultView(tr("Node types"))),
      m_fill(m_nodesCard->addAction(tr("Fill this node"), this, &SparkPage::fillNode)), m_chart(new ChartPanel),
      m_findings(new FindingsView)
{
    applications()
        .addAction(tr("Import…"), this, [this] { importInto(this, this->document()); })
        ->setObjectName("import");
    m_apps->addRowButtons();
    m_apps->addButton(m_apps->addAction(tr("Export…"), this, &SparkPage::exportsWanted));
    m_nodesCard->addButton(m_nodesCard->addAction(
        tr("Catalogue…"), this, [this] { addFromCatalogue(this, this->document(), Scheduler::Kubernetes); }));
    m_nodesCard->addButton(m_fill)->setToolTip(
        tr("Give the executors the heap and the core request that fill the current node type"));
    m_nodesCard->setBody(m_nodes);
    m_chart->addTabs({{tr("Pods"), tr("Where their memory goes")},
                      {tr("Fill"), tr("How they fill the current node's memory")},
                      {tr("CPU"), tr("How they fill the current node's CPU")}});
    auto* findingsCard = new Card(tr("Findings"));
    findingsCard->setBody(m_findings);
    m_findings->applyFixesTo(document);
    QSplitter* left = splitter(Qt::Vertical, {m_nodesCard, findingsCard});

    QSplitter* columns = splitter(Qt::Horizontal, {left, m_chart});
    QSplitter* rows = splitter(Qt::Vertical, {m_apps, columns});
    left->setSizes({5500, 4500});
    columns->setSizes({5800, 4200});
    rows->setSizes({2700, 7300});
    fillWith(this, rows);
    startAt(&applications());

    connect(m_apps, &TableCard::dumpPasted, this,
            [this](const QString& text) { importInto(this, this->document(), {}, text); });
    connect(&applications(), &PlanView::currentRowChanged, this, &SparkPage::refresh, Qt::QueuedConnection);
    connect(m_nodes, &ResultView::currentRowChanged, this, &SparkPage::showChart);
    connect(m_chart, &ChartPanel::tabChanged, this, &SparkPage::showChart);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& cause) { showRows({}, asSentence(cause)); });
    connect(&m_job, &BackgroundJob::runningChanged, this, &SparkPage::showChart);
    connect(m_findings, &FindingsView::placeChosen, this, &SparkPage::placeRequested);
}

void SparkPage::reveal(const Place& place)
{
    applications().goTo(place.index, place.field);
    applications().setFocus();
}

void SparkPage::refresh()
{
    const Snapshot snapshot = document().snapshot();
    applications().showSnapshot(snapshot);
    const int app = applications().currentRow();
    m_nodesCard->setTitle(app < 0 ? tr("Node types") : tr("Executors of %1").arg(snapshot->plan.spark[app].name));
    m_findings->showFindingsAbout(snapshot, WorkloadKind::SparkRole);
    m_job.start([this, snapshot, app](Progress& progress, const BackgroundJob::Post& post) {
        post([this, app, rows = app < 0 ? QList<SparkOnNode>() : sparkOnNodes(*snapshot, app, progress)] {
            showRows(rows,
                     app < 0 ? QString()
                             : tr("The plan has no Kubernetes nodes. Pick some from the catalogue, or import yours."));
        });
    });
}

void SparkPage::showRows(const QList<SparkOnNode>& rows, const QString& hint)
{
    m_rows = rows;
    m_nodes->showListing(sparkListing(m_rows, document().plan().pricing.currency), hint);
}

void SparkPage::showChart()
{
    // The rows are of an earlier plan until the job ends.
    if (isBusy() || !isVisible()) {
        m_fill->setEnabled(false);
        return;
    }
    const Snapshot snapshot = document().snapshot();
    const int app = applications().currentRow();
    const int row = m_nodes->currentRow();
    std::optional<Chart> chart;
    if (app >= 0 && m_chart->currentTab() == 0)
        chart = sparkChart(snapshot->plan.spark[app]);
    else if (row >= 0)
        chart = roleFillChart(*snapshot, m_rows[row].node, snapshot->plan.spark[app],
                              m_chart->currentTab() == 1 ? Resource::Memory : Resource::Cpu);
    m_fill->setEnabled(row >= 0 && m_rows[row].filling);
    m_chart->showChart(snapshot, chart, tr("The chart appears once there is an application and a node."));
}

void SparkPage::fillNode()
{
    const SparkApp filling = *m_rows[m_nodes->currentRow()].filling;
    const auto fill = [&](Plan& plan) { plan.spark[applications().currentRow()] = filling; };
    if (const auto error = document().edit(tr("fill the node"), fill))
        applications().complain(error->cause());
}

} // namespace nodefit
