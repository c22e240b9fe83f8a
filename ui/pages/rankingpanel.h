#pragma once

#include "core/planning/ranking.h"
#include "ui/charts/chartpanel.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/machinefilterbar.h"

#include <QComboBox>

class QLabel;

namespace nodefit {

/// Every candidate type against the demand, as a table above a scatter plot.
class RankingPanel : public DocumentPage {
    Q_OBJECT

public:
    explicit RankingPanel(Document& document);

    ResultView& candidates() const { return *m_table; }

protected:
    void refresh() override;
    Result::Parts wantedParts() const override { return {Result::Part::Ranking}; }
    void showResult() override;

private:
    void keepFilter();
    void showRanking(const std::shared_ptr<const Ranking>& ranking, const QString& hint);
    void showChosen();
    void adoptCurrent();

    /// The table's listing borrows it.
    std::shared_ptr<const Ranking> m_ranking;

    Card* m_card;
    QWidget* m_catalogue;
    QComboBox* m_scheduler;
    MachineFilterBar* m_filter;
    ResultView* m_table;
    QLabel* m_notes;
    ChartPanel* m_chart;
    QAction* m_adopt;
};

} // namespace nodefit
