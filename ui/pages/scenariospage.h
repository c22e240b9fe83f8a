#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/pages/documentpage.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/resultview.h"
#include "ui/tables/tablecard.h"

namespace nodefit {

/// The plan's variants, side by side.
class ScenariosPage : public DocumentPage {
    Q_OBJECT

public:
    explicit ScenariosPage(Document& document);
    void reveal(const Place& place) override;
    PlanView& scenarios() const { return m_scenarios->view(); }
    ResultView& results() const { return *m_results; }
    bool isBusy() const override { return m_job.isRunning(); }

protected:
    void refresh() override;
    void hideEvent(QHideEvent* /*event*/) override { m_job.cancel(); }

private:
    /// The plan itself is at -1.
    void switchTo(int index);

    TableCard* m_scenarios;
    ResultView* m_results;
    FindingsView* m_remarks;
    BackgroundJob m_job;
};

} // namespace nodefit
