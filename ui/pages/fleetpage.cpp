#include "ui/pages/fleetpage.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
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
      m_busy(mutedLabel(tr("Placing the pods…"))), m_table(new ResultView(tr("Proposed pools"))),
      m_figures(new FiguresView), m_bill(new ResultView(tr("Bill"))), m_remarks(new FindingsView),
      m_chart(new ChartPanel), m_ranking(new RankingPanel(document))
{
    m_card->addControl(m_busy);
    m_adopt = m_card->addAction(tr("Adopt"), this, &FleetPage::adopt);
    m_card->addButton(m_adopt)->setToolTip(tr("Make these the plan's pools"));
    m_export = m_card->addAction(tr("Export…"), this, &FleetPage::exportsWanted);
    m_card->addButton(m_export)->setToolTip(tr("The files that create these pools"));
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
    left->setSizes({4000, 6000});
    QSplitter* right = splitter(Qt::Vertical, {m_card, below});
    right->setSizes({3700, 6300});
    QSplitter* columns = splitter(Qt::Horizontal, {left, withRanking(right)});
    columns->setSizes({3400, 6600});
    fillWith(this, columns);
    startAt(&m_demand->view());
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
}

void FleetPage::showResult()
{
    m_busy->setVisible(isBusy());
    if (isBusy()) {
        m_adopt->setEnabled(false);
        m_export->setEnabled(false);
        m_card->setTitle(m_proposal ? tr("From before the last change") : tr("Proposal"));
        return;
    }
    const Result& result = document().result();
    const bool isAlternative = result.applies(Result::Part::Alternative);
    const ResultPart<Proposal>& shown = isAlternative ? result.alternative : result.proposal;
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
        remarks.prepend(
            tr("Until this is adopted, the report and the exports have the plan's own pools, for %1 a month.")
                .arg(monthlyCost(own->bill.total(), own->currency())));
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
    m_chart->showChart({}, hasPools ? std::optional(proposalChart(*proposal)) : std::nullopt,
                       tr("The chart appears with the pools."));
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
