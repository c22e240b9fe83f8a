#pragma once

#include "core/hub/resize.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/chartcard.h"
#include "ui/pages/documentpage.h"
#include "ui/pages/nodetypebar.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/card.h"

class QLabel;
class QStackedWidget;

namespace nodefit {

/// What hubs' Helm values do on the plan's nodes, and the editor of those files.
class AuditPage : public DocumentPage {
    Q_OBJECT

public:
    explicit AuditPage(Document& document);

    /// Values files in Helm's order, or a cluster.yaml or a folder. If they cannot be read, the page stays as it was.
    void open(const QStringList& paths);
    void takeFiles(const QStringList& paths) override { open(paths); }
    void reviewAndSave();

    ResultView& selections() const { return *m_selections; }
    FindingsView& findings() const { return *m_findings; }
    bool isBusy() const override { return m_job.isRunning(); }

protected:
    void refresh() override;

private:
    HubDocument& hubs() const { return document().hubs(); }
    QWidget* makeEmptyState();
    void addFileActions();
    QStringList askForFiles();
    void setSources(const QList<HubSource>& sources);
    void askAndAdopt();

    void showHubs(const RepositoryAudit& audit);
    void showAudit(const std::shared_ptr<const Audit>& audit, const std::shared_ptr<const Repository>& of);
    void showChart();
    void select(const Place& fit);
    void tellOfDisk(const QStringList& reloaded, const QStringList& inConflict);

    /// Makes `change` on a copy of the files, as one undo step. What it returns is shown under the table.
    void edit(const QString& label, const std::function<QStringList(Repository&, Progress&)>& change);
    void editCell(int row, int column, const QString& text);
    void sayWhichPool(const AuditedSelection& selection, const QString& pool);
    void move(ResizeRequest request);
    void applyFix(const Fix& fix, int row);

    std::shared_ptr<const Audit> m_audit;
    /// The files that it is of.
    std::shared_ptr<const Repository> m_audited;
    /// What the last edit left as it was.
    QString m_remarks;
    bool m_isListingHubs = false;
    QStackedWidget* m_stack;
    Card* m_card;
    Card* m_hubsCard;
    ResultView* m_hubs;
    NodeTypeBar* m_types;
    QLabel* m_notes;
    ResultView* m_selections;
    ChartCard* m_chart;
    FindingsView* m_findings;
    QAction* m_save = nullptr;
    QAction* m_discard = nullptr;
    QAction* m_fixAll = nullptr;
    BackgroundJob m_job;
};

} // namespace nodefit
