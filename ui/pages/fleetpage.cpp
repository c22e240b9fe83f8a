#include "ui/pages/fleetpage.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/present/messages.h"
#include "core/present/refusals.h"
#include "core/present/steps.h"
#include "ui/charts/fleetcharts.h"
#include "ui/pages/settings.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include <QBoxLayout>
#include <QLayout>
#include <QSplitter>
#include <QToolButton>

namespace nodefit {

FleetPage::FleetPage(Document& document)
    : DocumentPage(document), m_demand(new DemandCard(document)),
      m_bounds(new TableCard(document, boundsTable(), tr("Pools"))), m_card(new Card({})),
      m_progress(new SearchProgress(document.resultJob(), FleetPage::wantedParts())),
      m_table(new ResultView(tr("Proposed pools"))), m_figures(new FiguresView), m_bill(new ResultView(tr("Bill"))),
      m_remarks(new FindingsView), m_chart(new ChartPanel), m_views(new QStackedWidget), m_tabs(new QButtonGroup(this))
{
    m_card->addControl(m_progress);
    connect(m_progress, &SearchProgress::toggled, this, &FleetPage::showResult);
    m_adopt = m_card->addAction(tr("Take these pools"), this, &FleetPage::adopt);
    m_card->addButton(m_adopt)->setToolTip(tr("Make these the plan's pools"));
    m_export = m_card->addAction(tr("Export…"), this, &FleetPage::exportsWanted);
    m_card->addButton(m_export)->setToolTip(tr("The files that make these changes"));
    m_card->layout()->addWidget(m_figures);
    m_card->setBody(m_table);
    auto* bill = new Card(tr("The bill"));
    bill->setBody(m_bill);
    auto* remarks = new Card(tr("What to know"));
    remarks->setBody(m_remarks);
    QSplitter* money = splitter(Qt::Vertical, {m_chart, bill});
    money->setSizes({5600, 4400});
    QSplitter* below = splitter(Qt::Horizontal, {remarks, money});
    below->setSizes({4800, 5200});
    QSplitter* left = splitter(Qt::Vertical, {m_demand, makeRules()});
    left->setSizes({4800, 5200});
    QSplitter* right = splitter(Qt::Vertical, {m_card, below});
    right->setSizes({4000, 6000});
    QSplitter* columns = splitter(Qt::Horizontal, {left, withPanels(right)});
    columns->setSizes({4000, 6000});
    fillWith(this, columns);
    startAt(&m_demand->view());
}

QWidget* FleetPage::withPanels(QWidget* proposal)
{
    auto* tabs = new QHBoxLayout;
    auto* whole = new QWidget;
    auto* column = new QVBoxLayout(whole);
    const QList<std::pair<QString, QWidget*>> views{{tr("Proposal"), proposal},
                                                    {tr("Drills"), new DrillsPanel(document())},
                                                    {tr("Savings"), new SavingsPanel(document())},
                                                    {tr("Nodes"), new NodesPanel(document())},
                                                    {tr("Costs"), new CostsPanel(document())},
                                                    {tr("Node types, ranked"), new RankingPanel(document())}};
    for (const auto& [title, view] : views) {
        auto* tab = new TabButton(title);
        m_tabs->addButton(tab, m_views->addWidget(view));
        tabs->addWidget(tab);
        if (const auto* panel = qobject_cast<DocumentPage*>(view))
            connect(panel, &DocumentPage::placeRequested, this, &FleetPage::placeRequested);
    }
    tabs->setSpacing(4);
    tabs->addStretch();
    column->setContentsMargins({});
    column->setSpacing(7);
    column->addLayout(tabs);
    column->addWidget(m_views, 1);
    m_tabs->button(0)->setChecked(true);
    connect(m_tabs, &QButtonGroup::idToggled, this, [this] { m_views->setCurrentIndex(m_tabs->checkedId()); });
    return whole;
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
}

void FleetPage::showResult()
{
    m_progress->refresh();
    if (isBusy()) {
        if (const std::optional<Bill> today = m_proposal ? std::nullopt : billOfToday(document().plan()))
            m_figures->showFigures(
                {{monthlyCost(today->total(), document().plan().pricing.currency), tr("a month today")}});
        m_adopt->setEnabled(false);
        m_export->setEnabled(false);
        m_card->setTitle(m_proposal ? tr("From before the last change") : tr("Proposal"));
        return;
    }
    const Result& result = document().result();
    const bool isAlternative = result.applies(Result::Part::Alternative);
    const ResultPart<Proposal>& shown = result.shown();
    if (!shown) {
        showProposal(
            {}, {},
            shown.error
                ? asSentence(shown.error->message())
                : tr("Which pools do you need? Import your cluster (Ctrl+I), or add a line of demand on the left."));
        return;
    }
    const Proposal* own = isAlternative ? result.proposal.value.get() : nullptr;
    QStringList remarks = proposalRemarks(*shown, own);
    if (own && !own->leavesWorkOut() && shown->usesCatalogue)
        remarks.prepend(tr("Until you take these pools, the report and the exports have the plan's own, for %1.")
                            .arg(describeRate(*own, own->bill.total())));
    showProposal(shown.value, remarks);
}

void FleetPage::showProposal(const std::shared_ptr<const Proposal>& proposal, const QStringList& remarks,
                             const QString& hint)
{
    m_proposal = proposal;
    const bool isAlternative = proposal && document().plan().catalogue.inFleet;
    m_card->setTitle(isAlternative ? tr("Alternative, with the catalogue") : tr("Proposal"));
    m_figures->showFigures(proposal ? proposalFigures(*proposal) : QList<KeyFigure>());
    m_table->showListing(proposal ? proposalListing(*proposal) : Listing(), hint);
    m_bill->showListing(proposal ? billListing(*proposal) : Listing());
    QList<WordedFinding> findings = proposal ? inWords(proposalFindings(*proposal)) : QList<WordedFinding>();
    // The steps come after the errors, which forbid them, and before all else.
    qsizetype position = std::ranges::count(findings, Severity::Error, &WordedFinding::severity);
    for (int number = 0; const QString& step : proposal && proposal->today ? stepsOf(*proposal) : QStringList())
        findings.insert(position++, {Severity::Info, {}, {}, tr("Step %1: %2").arg(QString::number(++number), step)});
    std::ranges::copy_if(inWords(document().snapshot()->ownFindings), std::back_inserter(findings),
                         [](const WordedFinding& each) { return each.place.section == Section::Demand; });
    for (const QString& remark : remarks) {
        if (!remark.isEmpty())
            findings.append({Severity::Info, {}, {}, remark});
    }
    m_remarks->showFindings(findings);
    const bool hasPools = proposal && !proposal->pools.isEmpty();
    m_adopt->setEnabled(hasPools && proposal->adopted != document().plan());
    m_export->setEnabled(hasPools && !isAlternative);
    const std::optional<Chart> chart = hasPools ? proposalChart(*proposal) : std::nullopt;
    m_chart->showChart({}, chart, {});
    m_chart->setVisible(chart.has_value());
}

void FleetPage::adopt()
{
    const std::shared_ptr<const Proposal> proposal = m_proposal;
    if (const auto error =
            document().edit(tr("take the proposed pools"), [&](Plan& plan) { plan = adoptable(*proposal); }))
        ErrorBubble::showAt(m_table, m_table->rect(), error->cause());
    else
        announce(this, tr("These are now the plan's pools. Export… has the files that create them."));
}

} // namespace nodefit
