#include "ui/pages/scenariospage.h"

#include "core/base/wording.h"
#include "core/present/scenariooutput.h"
#include "ui/tables/planview.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"
#include <QLabel>
#include <QSplitter>
#include <QToolButton>

namespace nodefit {

ScenariosPage::ScenariosPage(Document& document)
    : DocumentPage(document), m_scenarios(new TableCard(document, scenarioTable(), tr("Scenarios"))),
      m_results(new ResultView(tr("Scenarios side by side"))), m_remarks(new FindingsView)
{
    m_scenarios->addButton(m_scenarios->addAction(tr("Show"), this, [this] { switchTo(scenarios().currentRow()); }))
        ->setToolTip(tr("Show this scenario on every page, and make edits there change only it"));
    m_scenarios->addRowButtons();
    auto* results = new Card(tr("Side by side"));
    QLabel* busy = mutedLabel(tr("Comparing…"));
    results->addControl(busy);
    results->setBody(m_results);
    auto* remarks = new Card(tr("What users would feel"));
    remarks->setBody(m_remarks);
    QSplitter* rows = splitter(Qt::Vertical, {m_scenarios, results, remarks});
    rows->setSizes({3200, 3400, 3400});
    fillWith(this, rows);
    startAt(&scenarios());
    connect(&m_job, &BackgroundJob::runningChanged, busy, &QWidget::setVisible);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& cause) {
        m_results->showListing({}, asSentence(cause));
        m_remarks->showFindings({});
    });
    connect(m_results, &ResultView::rowActivated, this, [this](int row) { switchTo(row - 1); });
}

void ScenariosPage::reveal(const Place& place)
{
    scenarios().goTo(std::max(0, place.index), place.field);
    scenarios().setFocus();
}

void ScenariosPage::refresh()
{
    scenarios().showSnapshot(document().snapshot());
    m_job.start([this, plan = document().wholePlan(),
                 log = document().attachments().stayLog](Progress& progress, const BackgroundJob::Post& post) {
        const QList<ScenarioResult> results = compareScenarios(plan, log, progress);
        post([this, listing = scenarioListing(results), findings = scenarioFindings(results)] {
            m_results->showListing(listing);
            m_remarks->showFindings(findings);
        });
    });
}

void ScenariosPage::switchTo(int index)
{
    attempt(this, tr("The scenario cannot be shown."),
            [&] { document().showScenario(document().plan().scenarios.value(index).name); });
}

} // namespace nodefit
