#include "ui/pages/fleetpage.h"

#include "core/base/wording.h"
#include "core/fleet/proposalchecks.h"
#include "core/present/messages.h"
#include "core/present/refusals.h"
#include "ui/charts/fleetcharts.h"
#include "ui/pages/settings.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLayout>
#include <QSplitter>
#include <QStackedWidget>

namespace nodefit {

FleetPage::FleetPage(Document& document)
    : DocumentPage(document), m_demand(new DemandCard(document)),
      m_bounds(new TableCard(document, boundsTable(), tr("Pools"))), m_card(new Card({})),
      m_table(new ResultView(tr("Proposed pools"))), m_figures(new FiguresView), m_bill(new ResultView(tr("Bill"))),
      m_remarks(new FindingsView), m_chart(new ChartPanel), m_ranking(new RankingPanel(document))
{
    QLabel* searching = mutedLabel(tr("Looking for a cheaper mix…"));
    m_card->addControl(searching);
    QWidget* stop = m_card->addButton(m_card->addAction(tr("Stop"), &m_job, &BackgroundJob::cancel));
    m_adopt = m_card->addAction(tr("Adopt"), this, &FleetPage::adopt);
    m_card->addButton(m_adopt)->setToolTip(tr("Make these the plan's pools, and pin its workloads to them"));
    m_export = m_card->addAction(tr("Export…"), this, &FleetPage::exportsWanted);
    m_card->addButton(m_export)->setToolTip(
        tr("The node pools and the workloads' selectors, once the proposal is the plan's own"));
    m_card->layout()->addWidget(m_figures);
    m_card->setBody(m_table);
    m_chart->addTabs({{tr("Cost"), tr("Each pool, today and as proposed")},
                      {tr("Perfect packing"), tr("The bound that no scheduler reaches")}});
    auto* bill = new Card(tr("The bill"));
    bill->setBody(m_bill);
    auto* remarks = new Card(tr("What to know"));
    remarks->setBody(m_remarks);
    QSplitter* money = splitter(Qt::Vertical, {m_chart, bill});
    money->setSizes({5600, 4400});
    QSplitter* below = splitter(Qt::Horizontal, {remarks, money});
    below->setSizes({4800, 5200});
    QSplitter* left = splitter(Qt::Vertical, {m_demand, makeRules()});
    left->setSizes({4000, 6000});
    QSplitter* right = splitter(Qt::Vertical, {m_card, below});
    right->setSizes({3700, 6300});
    QSplitter* columns = splitter(Qt::Horizontal, {left, withRanking(right)});
    columns->setSizes({3400, 6600});
    fillWith(this, columns);
    startAt(&m_demand->view());

    for (QWidget* widget : {static_cast<QWidget*>(searching), stop})
        connect(&m_job, &BackgroundJob::runningChanged, widget, &QWidget::setVisible);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& cause) {
        showProposal(
            {}, {},
            !hasDemand(this->document().plan())
                ? tr("Which pools do you need? Import your cluster (Ctrl+I), or add a line of demand on the left.")
                : asSentence(cause));
    });

    connect(m_chart, &ChartPanel::tabChanged, this, &FleetPage::showChart);
}

QWidget* FleetPage::withRanking(QWidget* proposal)
{
    auto* views = new QStackedWidget;
    auto* tabs = new QHBoxLayout;
    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    auto* proposalTab = new TabButton(tr("Proposal"));
    m_rankingTab = new TabButton(tr("Node types, ranked"));
    views->addWidget(proposal);
    views->addWidget(m_ranking);
    tabs->setSpacing(4);
    tabs->addWidget(proposalTab);
    tabs->addWidget(m_rankingTab);
    tabs->addStretch();
    column->setContentsMargins({});
    column->setSpacing(7);
    column->addLayout(tabs);
    column->addWidget(views, 1);
    proposalTab->setChecked(true);
    connect(m_rankingTab, &TabButton::toggled, views, [views](bool isOn) { views->setCurrentIndex(isOn ? 1 : 0); });
    return whole;
}

RankingPanel& FleetPage::showRanking()
{
    m_rankingTab->setChecked(true);
    return *m_ranking;
}

QWidget* FleetPage::makeRules()
{
    m_bounds->addControl(
        settingEditor(document(), {{"catalogue", "fleet"},
                                   tr("With the catalogue"),
                                   tr("Look for an alternative among the types that are listed under Node types")}));
    m_bounds->layout()->addWidget(settingsForm(document(), fleetSettings(), 2));
    return m_bounds;
}

void FleetPage::refresh()
{
    const Snapshot snapshot = document().snapshot();
    m_demand->showSnapshot(snapshot);
    m_bounds->view().showSnapshot(snapshot);
    if (std::exchange(m_proposedFor, snapshot) == snapshot)
        return; // A search that was stopped stays so.
    m_adopt->setEnabled(false);
    m_export->setEnabled(false);
    m_card->setTitle(m_proposal ? tr("From before the last change") : tr("Proposal"));
    m_job.start([this, snapshot](Progress& progress, const BackgroundJob::Post& post) {
        const Plan& plan = snapshot->plan;
        const auto show = [&](const Proposal& proposal, const QStringList& remarks) {
            post([=, this, shared = std::make_shared<Proposal>(proposal)] { showProposal(shared, remarks); });
        };
        const Proposal proposal = propose(plan, fleetMarket(plan, fleetFilter(plan)), progress,
                                          [&](const Proposal& quick) { show(quick, proposalRemarks(quick)); });
        const std::optional<Proposal> own =
            plan.catalogue.inFleet ? std::optional(propose(plan, progress)) : std::nullopt;
        Comparison costs;
        if (snapshot->baseline)
            compareFleets(costs, snapshot->baseline->plan, plan, progress);
        QStringList remarks = costs.other + proposalRemarks(proposal, own ? &*own : nullptr);
        if (own && own->leftOut.isEmpty() && proposal.usesCatalogue())
            remarks.prepend(
                tr("Until this is adopted, the report and the exports have the plan's own pools, for %1 a month.")
                    .arg(monthlyCost(own->bill.total(), plan.pricing.currency)));
        show(proposal, remarks);
        if (!proposal.bill.nodes || proposal.pools.isEmpty())
            return;
        const Fleet packing = planFleet(proposal.market, plan.fleet, progress);
        show(proposal, remarks << againstPacking(proposal, packing));
        post([this, packing] {
            m_packing = packing;
            showChart();
        });
    });
}

void FleetPage::hideEvent(QHideEvent* /*event*/)
{
    if (m_job.isRunning())
        m_proposedFor = {};
    m_job.cancel();
}

void FleetPage::showProposal(const std::shared_ptr<const Proposal>& proposal, const QStringList& remarks,
                             const QString& hint)
{
    m_proposal = proposal;
    m_packing.reset();
    const bool isAlternative = proposal && document().plan().catalogue.inFleet;
    m_card->setTitle(isAlternative ? tr("Alternative, with the catalogue") : tr("Proposal"));
    m_figures->showFigures(proposal ? proposalFigures(*proposal) : QList<KeyFigure>());
    m_table->showListing(proposal ? proposalListing(*proposal) : Listing(), hint);
    m_bill->showListing(proposal ? billListing(*proposal) : Listing());
    QList<WordedFinding> findings = proposal ? inWords(proposalFindings(*proposal)) : QList<WordedFinding>();
    std::ranges::copy_if(inWords(document().snapshot()->ownFindings), std::back_inserter(findings),
                         [](const WordedFinding& each) { return each.place.section == Section::Demand; });
    for (const QString& remark : remarks) {
        if (!remark.isEmpty())
            findings.append({Severity::Info, {}, {}, remark});
    }
    m_remarks->showFindings(findings);
    m_adopt->setEnabled(proposal && !proposal->pools.isEmpty() && proposal->adopted != document().plan());
    m_export->setEnabled(proposal && !proposal->pools.isEmpty() && !isAlternative);
    showChart();
}

void FleetPage::showChart()
{
    constexpr int maxGroups = 40;
    std::optional<Chart> chart;
    if (m_chart->currentTab() == 1 && m_packing && !m_packing->groups.isEmpty())
        chart = nodeMapChart(*m_packing, false, -1, {0, maxGroups});
    else if (m_chart->currentTab() == 0 && m_proposal && !m_proposal->pools.isEmpty())
        chart = proposalChart(*m_proposal);
    m_chart->showChart({}, chart, tr("The chart appears with the pools."));
}

void FleetPage::adopt()
{
    const std::shared_ptr<const Proposal> proposal = m_proposal;
    if (const auto error = document().edit(tr("adopt the proposal"), [&](Plan& plan) { plan = adoptable(*proposal); }))
        ErrorBubble::showAt(m_table, m_table->rect(), error->cause());
    else
        announce(this, tr("These are now the plan's pools. Export… has the files that create them."));
}

} // namespace nodefit
