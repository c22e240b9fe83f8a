#include "ui/pages/proposalpanels.h"

#include "core/base/wording.h"
#include "core/kube/podselection.h"
#include "core/present/costoutput.h"
#include "core/present/drilloutput.h"
#include "core/present/savingsoutput.h"
#include "ui/charts/nodemap.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QLabel>
#include <QLayout>
#include <QSplitter>

namespace nodefit {

namespace {

/// Says why a part of the result has no value.
template <class Value>
QString hintFor(const ResultPart<Value>& part, const Result& result)
{
    return part.error ? asSentence(part.error->message())
           : result.applies(Result::Part::Proposal)
               ? Tr::tr("Placing the pods…")
               : Tr::tr("Import your cluster (Ctrl+I), or add a line of demand on the left.");
}

} // namespace

DrillsPanel::DrillsPanel(Document& document)
    : DocumentPage(document), m_card(new Card(tr("Drills"))), m_grid(new ResultView(tr("Drills"))),
      m_verdict(noteLabel()), m_blockers(new FindingsView)
{
    m_card->setBody(m_grid);
    m_card->layout()->addWidget(m_verdict);
    auto* details = new Card(tr("What blocks it"));
    details->setBody(m_blockers);
    QSplitter* rows = splitter(Qt::Vertical, {m_card, details});
    rows->setSizes({5000, 5000});
    fillWith(this, rows);
    startAt(m_grid);
    connect(m_grid, &ResultView::currentRowChanged, this, &DrillsPanel::showBlockers);
    connect(m_blockers, &FindingsView::placeChosen, this, &DrillsPanel::placeRequested);
}

void DrillsPanel::showResult()
{
    const Result& result = document().result();
    const bool isFirstLook = !result.rehearsal.isDone() && result.today && result.today->rehearsal.today;
    m_card->setTitle(isFirstLook ? tr("A first look at today's nodes") : tr("Drills"));
    m_drills.clear();
    m_findings.clear();
    if (!result.rehearsal && !isFirstLook) {
        m_verdict->clear();
        m_grid->showListing({}, hintFor(result.rehearsal, result));
        showBlockers();
        return;
    }
    const Rehearsal& rehearsal = isFirstLook ? result.today->rehearsal : *result.rehearsal;
    const ClusterModel& model = isFirstLook ? result.today->model : result.shown()->model;
    m_drills = drillsThatApply(rehearsal);
    for (const Drill drill : std::as_const(m_drills))
        m_findings.append(blockFindings(rehearsal, model, drill));
    m_verdict->setText(drillVerdict(rehearsal, model));
    m_grid->showListing(drillListing(rehearsal, model));
    if (const auto failing = std::ranges::find(m_findings, false, &QList<WordedFinding>::isEmpty);
        failing != m_findings.end() && m_grid->currentRow() <= 0)
        m_grid->goTo(int(failing - m_findings.begin()));
    showBlockers();
}

void DrillsPanel::showBlockers()
{
    const int row = m_grid->currentRow();
    const bool isKnown = row >= 0 && row < m_drills.size();
    m_blockers->showFindings(
        isKnown ? QList<WordedFinding>{{Severity::Info, {}, {}, tr("To pass: %1").arg(drillHelp(m_drills[row]))}} +
                      m_findings[row]
                : QList<WordedFinding>());
}

SavingsPanel::SavingsPanel(Document& document)
    : DocumentPage(document), m_card(new Card(tr("Savings, the largest first"))),
      m_table(new ResultView(tr("Savings"))), m_change(noteLabel()),
      m_take(m_card->addAction(tr("Take"), this, &SavingsPanel::take))
{
    m_card->addButton(m_take)->setToolTip(tr("Make this one change in the plan"));
    m_card->setBody(m_table);
    m_card->layout()->addWidget(m_change);
    fillWith(this, m_card);
    startAt(m_table);
    connect(m_table, &ResultView::currentRowChanged, this, &SavingsPanel::showCurrent);
}

void SavingsPanel::showResult()
{
    const Result& result = document().result();
    const bool isFirst = std::exchange(m_savings, result.savings ? *result.savings : QList<Saving>()).isEmpty();
    const bool hasNone = result.savings || (hasDemand(result.plan()) && !result.applies(Result::Part::Savings));
    m_table->showListing(savingsListing(m_savings, result.plan().pricing.currency),
                         hasNone ? tr("No saving was found. They are looked for in a cluster that runs today, with "
                                      "prices and without periods of use.")
                                 : hintFor(result.savings, result));
    if (isFirst && !m_savings.isEmpty())
        m_table->goTo(int(std::ranges::min_element(m_savings, {}, &Saving::risk) - m_savings.begin()));
    showCurrent();
}

void SavingsPanel::showCurrent()
{
    const int row = m_table->currentRow();
    const bool isKnown = row >= 0 && row < m_savings.size();
    m_take->setEnabled(isKnown && m_savings[row].plan != document().plan());
    const auto& proposal = document().result().proposal;
    QStringList lines =
        isKnown && proposal ? QStringList{describe(m_savings[row].change), savingsRemark(*proposal)} : QStringList();
    if (isKnown && !document().attachments().usage)
        lines.append(tr("Drop a week of measured usage on the window to see what lower requests would save."));
    m_change->setText(lines.join(u'\n'));
}

void SavingsPanel::take()
{
    const Saving saving = m_savings.value(m_table->currentRow());
    if (const auto error = document().edit(tr("take a saving"), [&](Plan& plan) { plan = saving.plan; }))
        ErrorBubble::showAt(m_table, m_table->rect(), error->cause());
    else
        announce(this, tr("The proposal now has this saving. Undo takes it back."));
}

NodesPanel::NodesPanel(Document& document)
    : DocumentPage(document), m_namespace(new QComboBox), m_chart(new ChartPanel({m_namespace}))
{
    m_namespace->setAccessibleName(tr("Namespace"));
    m_namespace->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_namespace->setMinimumContentsLength(14);
    m_chart->addTabs({{tr("CPU"), tr("The CPU that pods ask for on each node")},
                      {tr("Memory"), tr("The memory that pods ask for on each node")}});
    m_chart->layout()->addWidget(noteLabel(tr("Each column is a node, and each band a workload. This is one of the "
                                              "placements that the scheduler may make.")));
    fillWith(this, m_chart);
    startAt(&m_chart->view());
    connect(m_chart, &ChartPanel::tabChanged, this, &NodesPanel::showResult);
    connect(m_namespace, &QComboBox::activated, this, &NodesPanel::showResult);
}

void NodesPanel::showResult()
{
    const ResultPart<Proposal>& proposal = document().result().shown();
    if (!proposal) {
        m_chart->showChart({}, {}, hintFor(proposal, document().result()));
        return;
    }
    QStringList names;
    for (const PlannedWorkload& workload : proposal->model.workloads)
        names.append(namespaceOf(workload.restrictions()));
    names.removeDuplicates();
    names.sort();
    const qsizetype current = m_namespace->currentIndex() > 0 ? names.indexOf(m_namespace->currentText()) : -1;
    m_namespace->clear();
    m_namespace->addItems(QStringList{tr("All namespaces")} + names);
    m_namespace->setCurrentIndex(int(current + 1));
    m_namespace->setVisible(names.size() > 1);
    m_chart->showChart(proposal.value, nodeMap(*proposal, m_chart->currentTab() == 0 ? Resource::Cpu : Resource::Memory,
                                               names.value(current)));
}

CostsPanel::CostsPanel(Document& document)
    : DocumentPage(document), m_card(new Card({})), m_grouping(new QComboBox), m_table(new ResultView(tr("Costs"))),
      m_search(new SearchBox(*m_table, 2))
{
    m_grouping->addItems({tr("By namespace"), tr("By workload")});
    m_grouping->setAccessibleName(tr("Grouping"));
    m_card->addControl(m_search);
    m_card->addControl(m_grouping);
    m_card->setBody(m_table);
    fillWith(this, m_card);
    startAt(m_table);
    connect(m_grouping, &QComboBox::currentIndexChanged, this, &CostsPanel::showResult);
}

void CostsPanel::showResult()
{
    const ResultPart<Proposal>& proposal = document().result().shown();
    m_card->setTitle(proposal && proposal->today ? tr("What today's nodes cost a month")
                                                 : tr("What the nodes cost a month"));
    m_table->showListing(proposal ? costListing(*proposal, CostGrouping(m_grouping->currentIndex())) : Listing(),
                         proposal ? tr("Some pool has no price.") : hintFor(proposal, document().result()));
    m_search->apply();
}

} // namespace nodefit
