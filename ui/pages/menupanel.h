#pragma once

#include "ui/charts/chartpanel.h"
#include "ui/document/document.h"
#include "ui/pages/searchprogress.h"
#include "ui/tables/findingsview.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/figuresview.h"

namespace nodefit {

/// The guarantee, the limit and the node type that a hub's measured use calls for.
class MenuPanel : public QWidget {
    Q_OBJECT

public:
    /// `fileActions` become buttons beside its own.
    MenuPanel(Document& document, const QList<QAction*>& fileActions);

    /// Shows the document's study, or that it is being worked out.
    void showResult();
    ResultView& settings() const { return *m_settings; }

signals:
    /// A setting has gone into the hub's files, or into the plan's choices.
    void taken(const nodefit::Place& place);

private:
    void showPicked();
    void take();

    Document& m_document;
    std::shared_ptr<const MenuStudy> m_study;
    SearchProgress* m_progress;
    FiguresView* m_figures;
    FindingsView* m_remarks;
    ResultView* m_settings;
    ChartPanel* m_chart;
    QAction* m_take;
};

} // namespace nodefit
