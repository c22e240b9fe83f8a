#pragma once

#include "ui/pages/chartcard.h"
#include "ui/pages/documentpage.h"
#include "ui/pages/refusalbar.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/tablecard.h"
#include "ui/widgets/searchbox.h"

class QSplitter;

namespace nodefit {

/// Node types, one kind of shape on the selected one, and the charts and findings that follow.
class FitPage : public DocumentPage {
    Q_OBJECT

public:
    FitPage(Document& document, WorkloadKind kind);

    PlanView& nodes() const { return m_nodes->view(); }
    PlanView& shapes() const { return m_shapes->view(); }
    ChartCard& charts() const { return *m_charts; }

    FindingsView& findings() const { return *m_findings; }

    void reveal(const Place& place) override;

protected:
    void refresh() override;
    void startAfresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addSharingEditors();
    QWidget* withJobCard(QWidget* charts);
    void addNodeSources();
    void shareOutSpace();
    void showSelected();
    void select(const Place& place);

    WorkloadKind m_kind;
    TableCard* m_nodes;
    TableCard* m_shapes;
    RefusalBar* m_refusal;
    ChartCard* m_charts;

    FindingsView* m_findings;
    QSplitter* m_rows;
    QSplitter* m_columns;

    SearchBox* m_search = nullptr;
    bool m_refreshing = false;

    bool m_sizedByUser = false;
};

} // namespace nodefit
