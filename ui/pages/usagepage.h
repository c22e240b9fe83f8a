#pragma once

#include "core/usage/rightsizing.h"
#include "ui/charts/chartpanel.h"
#include "ui/pages/documentpage.h"
#include "ui/pages/menupanel.h"
#include "ui/tables/resultview.h"

class QLabel;
class QStackedWidget;

namespace nodefit {

/// Measured usage, the requests that it calls for, and where those land in the plan.
class UsagePage : public DocumentPage {
    Q_OBJECT

public:
    explicit UsagePage(Document& document);

    /// Asks for the units that the files do not state. If one cannot be read, the page stays as it was.
    void open(const QStringList& paths);
    void takeFiles(const QStringList& paths) override { open(paths); }
    ResultView& series() const { return *m_table; }

protected:
    void refresh() override;
    Result::Parts wantedParts() const override { return {Result::Part::Menu}; }
    void showResult() override { m_menu->showResult(); }

private:
    QWidget* makeEmptyState();
    void askForFiles();
    void showTimeline();
    void makeDemand();

    Rightsizing m_sizing;
    QStackedWidget* m_stack;
    Card* m_card;
    QAction* m_adopt = nullptr;
    /// It is checked while the series are shown in place of a hub's settings.
    QAction* m_eachSeries = nullptr;
    MenuPanel* m_menu = nullptr;
    ResultView* m_table;
    QLabel* m_remarks;
    ChartPanel* m_timeline;
    ChartPanel* m_peaks;
};

} // namespace nodefit
