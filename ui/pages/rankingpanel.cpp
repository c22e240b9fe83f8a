#include "ui/pages/rankingpanel.h"

#include "core/base/wording.h"
#include "core/planning/cataloguefilter.h"
#include "core/present/rankingoutput.h"
#include "core/workloads/cataloguepools.h"
#include "ui/charts/fleetcharts.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include "core/present/demandoutput.h"
#include "ui/widgets/settingeditor.h"
#include <QLayout>
#include <QSplitter>

namespace nodefit {

RankingPanel::RankingPanel(Document& document)
    : DocumentPage(document), m_card(new Card({})),
      m_catalogue(settingEditor(document, {{"catalogue", "ranking"}, tr("With the catalogue")})),
      m_scheduler(new QComboBox), m_filter(new MachineFilterBar), m_table(new ResultView(tr("Candidates"))),
      m_notes(noteLabel()), m_chart(new ChartPanel),
      m_adopt(m_card->addAction(tr("Add to the plan"), this, &RankingPanel::adoptCurrent))
{

    m_scheduler->addItems({platformName(Platform::Kubernetes), platformName(Platform::Nomad)});
    m_scheduler->setAccessibleName(tr("Scheduler"));
    m_card->addControl(m_scheduler);
    m_card->addControl(m_catalogue);
    m_card->addGap();
    m_card->addButton(m_adopt)->setToolTip(tr("Add the current type, with a ladder of choices"));
    m_card->layout()->addWidget(m_filter);
    m_card->setBody(m_table);
    m_card->layout()->addWidget(m_notes);
    m_chart->addTabs({{tr("Scale-ups"), tr("Cost against how often somebody waits for a node")},
                      {tr("One alone"), tr("Cost at the peak against the cost in quiet times")}});
    QSplitter* rows = splitter(Qt::Vertical, {m_card, m_chart});
    rows->setSizes({5800, 4200});
    fillWith(this, rows);
    startAt(m_table);

    m_scheduler->hide();
    connect(m_filter, &MachineFilterBar::changed, this, &RankingPanel::keepFilter);
    connect(m_scheduler, &QComboBox::activated, this, [this] {
        this->document().setField(Place::setting({"catalogue", "scheduler"}), m_scheduler->currentText());
    });
    connect(m_table, &ResultView::currentRowChanged, this, &RankingPanel::showChosen);
    connect(m_table, &ResultView::rowActivated, m_adopt, &QAction::trigger);
    connect(m_chart, &ChartPanel::tabChanged, this, &RankingPanel::showChosen);
    connect(&m_chart->view(), &ChartView::rowChosen, m_table, &ResultView::goTo);
}

void RankingPanel::keepFilter()
{
    constexpr int gesture = 0; // So that a search, letter by letter, is one undo step.
    const auto change = [&](Plan& plan) { setFilter(plan, m_filter->filter()); };
    if (const auto error = document().edit(tr("filter the catalogue"), change, gesture))
        ErrorBubble::showAt(m_filter, m_filter->rect(), error->cause());
}

void RankingPanel::refresh()
{
    const Plan& plan = document().plan();

    m_filter->setEnabled(plan.catalogue.inRanking);
    m_filter->setFilter(filterOf(plan));
}

void RankingPanel::showResult()
{
    const ResultPart<Ranking>& ranking = document().result().ranking;
    if (isBusy() || (ranking && ranking.value == m_ranking))
        return;
    if (ranking)
        showRanking(ranking.value, tr("No type holds every shape of the demand."));
    else
        showRanking(std::make_shared<Ranking>(),
                    ranking.error
                        ? asSentence(ranking.error->message())
                        : tr("Which node should you buy? Add a line of demand on the left, and every type is ranked by "
                             "what it would cost."));
}

void RankingPanel::showRanking(const std::shared_ptr<const Ranking>& ranking, const QString& hint)
{
    const std::shared_ptr<const Ranking> shown = std::exchange(m_ranking, ranking); // The table still borrows it.
    m_scheduler->setVisible(ranking->hasOtherScheduler());
    m_scheduler->setCurrentIndex(int(ranking->scheduler));
    m_card->setTitle(tr("%1, the cheapest first").arg(tr("%n candidate(s)", nullptr, int(m_ranking->ranked.size()))));
    m_table->showListing(rankingListing(*m_ranking), hint);
}

void RankingPanel::showChosen()
{
    if (!m_ranking)
        return;
    const int row = m_table->currentRow();
    QStringList notes = rankingNotes(*m_ranking);
    if (row >= 0) {
        const Offering& candidate = m_ranking->offeringOf(m_ranking->ranked[row]);
        const QStringList requests = describeRequests(m_ranking->model, candidate).split(u'\n');
        notes = {tr("On %1: %2.")
                     .arg(candidate.pool.name,
                          requests.mid(0, 6).join(". ") + (requests.size() > 6 ? QString(" …") : QString())),
                 notes.join(u' ')};
    }
    m_notes->setText(notes.join(u'\n').trimmed());
    m_adopt->setEnabled(row >= 0 && !m_ranking->offeringOf(m_ranking->ranked[row]).isOwn);
    m_chart->showChart({}, rankingChart(*m_ranking, TradeOff(m_chart->currentTab()), row),
                       tr("The chart appears once a candidate has a price."));
}

void RankingPanel::adoptCurrent()
{
    if (m_table->currentRow() < 0)
        return;
    const Offering candidate = m_ranking->offeringOf(m_ranking->ranked[m_table->currentRow()]);
    const auto adopt = [&](Plan& plan) { addWithLadder(plan, candidate.pool); };
    if (const auto error = document().edit(tr("add %1").arg(candidate.pool.name), adopt))
        ErrorBubble::showAt(m_table->viewport(), m_table->visualRect(m_table->currentIndex()), error->cause());
    else
        announce(this, tr("%1 is in the plan now.").arg(candidate.pool.name));
}

} // namespace nodefit
