#pragma once

#include "ui/pages/chartcard.h"
#include "ui/pages/exportcard.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/tablecard.h"

class QSplitter;

namespace nodefit {

/// Node types, one kind of shape on the selected one, and the charts, export and findings that follow.
/// Shares is this for choices; Jobs has one for flavours and one for pods.
class FitPage : public QWidget {
    Q_OBJECT

public:
    FitPage(Document& document, Section section);

    PlanView& nodes() const { return m_nodes->view(); }
    PlanView& shapes() const { return m_shapes->view(); }
    ChartCard& charts() const { return *m_charts; }
    ExportCard& exports() const { return *m_exports; }
    FindingsView& findings() const { return *m_findings; }

    /// Selects the place's rows, and puts the keyboard there.
    void reveal(const Place& place);

signals:
    /// A finding was chosen, whose place may be on another page.
    void placeRequested(const nodefit::Place& place);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addSharingEditors();
    QWidget* withJobCard(QWidget* charts);
    void startOnTheDefault();
    void shareOutSpace();
    void refresh(bool scrollToSelected);
    void select(const Place& place);

    Document& m_document;
    Section m_section;
    TableCard* m_nodes;
    TableCard* m_shapes;
    ChartCard* m_charts;
    ExportCard* m_exports;
    FindingsView* m_findings;
    QSplitter* m_rows;
    QSplitter* m_columns;
    QSplitter* m_left;
    bool m_refreshing = false;
    /// Whether the page has yet to show this plan.
    bool m_isFresh = true;
    bool m_sizedByUser = false;
};

} // namespace nodefit
