#include "ui/pages/reportpage.h"

#include "ui/pages/settings.h"
#include "ui/report/reportactions.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"

#include <QSplitter>

namespace nodefit {

ReportPage::ReportPage(Document& document)
    : DocumentPage(document), m_card(new Card(tr("Preview"))), m_preview(new ReportPreview)
{
    auto* head = new Card(tr("Report"));
    head->setBody(settingsForm(document, reportSettings()));
    auto* sections = new Card(tr("Sections"));
    sections->setBody(settingsForm(document, reportSections()));
    const auto addOutput = [&](const QString& text, const std::function<void()>& action) {
        m_card->addButton(m_card->addAction(text, this, [this, action] {
            finishTyping(window());
            action();
        }));
    };
    addOutput(tr("Print…"), [this] { previewAndPrintReport(this, this->document()); });
    addOutput(tr("Save PDF…"), [this] { saveReport(this, this->document(), ReportFile::Pdf); });
    addOutput(tr("Save HTML…"), [this] { saveReport(this, this->document(), ReportFile::Html); });
    m_card->setBody(m_preview);
    QSplitter* columns = splitter(Qt::Horizontal, {cardColumn({head, sections}), m_card});
    columns->setSizes({2900, 7100});
    fillWith(this, columns);
    startAt(m_preview);
    connect(&m_job, &BackgroundJob::failed, this,
            [this](const QString& cause) { m_card->setTitle(tr("This preview is out of date: %1").arg(cause)); });
}

void ReportPage::hideEvent(QHideEvent* event)
{
    m_job.cancel();
    DocumentPage::hideEvent(event);
}

void ReportPage::showResult()
{
    if (DocumentPage::isBusy())
        return;
    m_job.start([this, sources = document().reportSources()](Progress& progress, const BackgroundJob::Post& post) {
        post([this, report = std::make_shared<const ReportPreview::Sheets>(reportDataOf(sources, progress))] {
            m_preview->showReport(report);
            m_card->setTitle(tr("%n page(s)", nullptr, int(m_preview->pageCount())));
        });
    });
}

} // namespace nodefit
