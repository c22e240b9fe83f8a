#pragma once

#include "core/export/formats.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/documentpage.h"
#include "ui/widgets/card.h"

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace nodefit {

/// One export: its text, and the ways to take it away.
class ExportPanel : public DocumentPage {
    Q_OBJECT

public:
    explicit ExportPanel(Document& document);

    void showFormat(const ExportFormat& format);
    QPlainTextEdit& preview() const { return *m_preview; }
    bool isBusy() const override { return DocumentPage::isBusy() || m_job.isRunning(); }
    void writeInto();

protected:
    void refresh() override;
    Result::Parts wantedParts() const override;
    void showResult() override;

private:
    /// The pools or the applications, of which one may be exported alone.
    void offerParts();
    ExportOptions options() const;
    void showFiles(const ExportFiles& files, const QString& note);
    void copy();
    void save();

    const ExportFormat* m_format = exportFormats().constData();
    ExportFiles m_files;
    Card* m_card;
    QComboBox* m_part;
    QLineEdit* m_prefix;
    QLabel* m_note;
    QPlainTextEdit* m_preview;
    QToolButton* m_into = nullptr;
    bool m_isStale = true;
    BackgroundJob m_job;
};

} // namespace nodefit
