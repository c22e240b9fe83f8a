#pragma once

#include "ui/pages/documentpage.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/resultview.h"
#include "ui/tables/tablecard.h"
#include "ui/widgets/figuresview.h"

namespace nodefit {

/// All that the forecast costs, line by line, and what that rests on.
class BudgetPage : public DocumentPage {
    Q_OBJECT

public:
    explicit BudgetPage(Document& document);

    ResultView& lines() const { return *m_lines; }
    PlanView& costs() const { return m_costs->view(); }
    void reveal(const Place& place) override;

protected:
    void refresh() override;
    Result::Parts wantedParts() const override { return {Result::Part::Forecast}; }
    void showResult() override;

private:
    FiguresView* m_figures;
    ResultView* m_lines;
    FindingsView* m_remarks;
    TableCard* m_costs;
    ResultView* m_settings;
};

} // namespace nodefit
