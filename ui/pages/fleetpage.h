#pragma once

#include "ui/charts/chartpanel.h"
#include "ui/pages/demandcard.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/resultview.h"

#include "core/planning/proposal.h"
#include "ui/pages/proposalpanels.h"
#include "ui/pages/rankingpanel.h"
#include "ui/pages/searchprogress.h"
#include "ui/tables/findingsview.h"
#include "ui/widgets/figuresview.h"
#include "ui/widgets/tabbutton.h"

#include <QButtonGroup>
#include <QStackedWidget>

namespace nodefit {

/// Today's cost beside the proposal, which can be adopted and exported.
class FleetPage : public DocumentPage {
    Q_OBJECT

public:
    explicit FleetPage(Document& document);

    DemandCard& demand() const { return *m_demand; }
    /// Each shows its tab in place of the proposal.
    template <class Panel>
    Panel& showPanel()
    {
        auto* panel = m_views->findChild<Panel*>();
        m_tabs->button(m_views->indexOf(panel))->click();
        return *panel;
    }
    ResultView& pools() const { return *m_table; }
    void reveal(const Place& place) override { m_demand->reveal(place); }

protected:
    void refresh() override;
    Result::Parts wantedParts() const override { return {Result::Part::Proposal, Result::Part::Alternative}; }
    void showResult() override;

private:
    QWidget* makeRules();
    QWidget* withPanels(QWidget* proposal);
    void showProposal(const std::shared_ptr<const Proposal>& proposal, const QStringList& remarks,
                      const QString& hint = {});
    void adopt();

    std::shared_ptr<const Proposal> m_proposal;
    DemandCard* m_demand;
    TableCard* m_bounds;

    Card* m_card;
    SearchProgress* m_progress;
    ResultView* m_table;
    FiguresView* m_figures;
    ResultView* m_bill;
    FindingsView* m_remarks;
    QAction* m_adopt = nullptr;
    QAction* m_export = nullptr;
    ChartPanel* m_chart;
    QStackedWidget* m_views;
    QButtonGroup* m_tabs;
};

} // namespace nodefit
