#pragma once

#include "ui/charts/chartpanel.h"
#include "ui/pages/demandcard.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/resultview.h"

#include "core/planning/proposal.h"
#include "ui/pages/rankingpanel.h"
#include "ui/tables/findingsview.h"
#include "ui/widgets/figuresview.h"
#include "ui/widgets/tabbutton.h"

class QLabel;

namespace nodefit {

/// Today's cost beside the proposal, which can be adopted and exported.
class FleetPage : public DocumentPage {
    Q_OBJECT

public:
    explicit FleetPage(Document& document);

    DemandCard& demand() const { return *m_demand; }
    /// In place of the proposal.
    RankingPanel& showRanking();
    ResultView& pools() const { return *m_table; }
    void reveal(const Place& place) override { m_demand->reveal(place); }

protected:
    void refresh() override;
    Result::Parts wantedParts() const override { return {Result::Part::Proposal, Result::Part::Alternative}; }
    void showResult() override;

private:
    QWidget* makeRules();
    QWidget* withRanking(QWidget* proposal);
    void showProposal(const std::shared_ptr<const Proposal>& proposal, const QStringList& remarks,
                      const QString& hint = {});
    void adopt();

    std::shared_ptr<const Proposal> m_proposal;
    DemandCard* m_demand;
    TableCard* m_bounds;

    Card* m_card;
    QLabel* m_busy;
    ResultView* m_table;
    FiguresView* m_figures;
    ResultView* m_bill;
    FindingsView* m_remarks;
    QAction* m_adopt = nullptr;
    QAction* m_export = nullptr;
    ChartPanel* m_chart;
    RankingPanel* m_ranking;
    TabButton* m_rankingTab = nullptr;
};

} // namespace nodefit
