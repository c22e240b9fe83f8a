#pragma once

#include "ui/document/backgroundjob.h"
#include "ui/pages/documentpage.h"
#include "ui/report/reportpreview.h"
#include "ui/widgets/card.h"

#include <QHideEvent>

namespace nodefit {

/// The report as it would be printed, beside what goes into it.
class ReportPage : public DocumentPage {
    Q_OBJECT

public:
    explicit ReportPage(Document& document);

    const ReportPreview& preview() const { return *m_preview; }
    bool isBusy() const override { return DocumentPage::isBusy() || m_job.isRunning(); }

protected:
    void refresh() override { m_job.cancel(); }
    Result::Parts wantedParts() const override { return reportParts(document().plan()); }
    void showResult() override;
    void hideEvent(QHideEvent* event) override;

private:
    Card* m_card;
    ReportPreview* m_preview;
    BackgroundJob m_job;
};

} // namespace nodefit
