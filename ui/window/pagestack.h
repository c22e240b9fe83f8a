#pragma once

#include "core/hub/audit.h"
#include "core/simulation/replay.h"
#include "ui/pages/fitpage.h"
#include "ui/report/pagination.h"
#include "ui/widgets/tabbutton.h"

#include "ui/pages/exportpanel.h"
#include "ui/window/headlinebar.h"
#include <QVBoxLayout>

class QStackedLayout;

namespace nodefit {

enum class PageId {
    HubValues,
    Usage,
    Backlog,
    Choices,
    Pods,
    Flavours,
    Spark,
    Buy,
    Forecast,
    Budget,
    Scenarios,
    HandOver
};

/// The side bar, and the page that it has picked. A page is built when it is first shown.
class PageStack : public QWidget {
    Q_OBJECT

public:
    explicit PageStack(Document& document);

    template <class Page = DocumentPage>
    Page& show(PageId id)
    {
        return static_cast<Page&>(showPage(id));
    }
    /// The entries of the side bar, some of which have several pages.
    QStringList groupNames() const;
    /// Its page that was in view last, or else one that the plan uses.
    DocumentPage& showGroup(int group);
    DocumentPage& currentPage() const;
    /// The pages for other kinds of work than the plan's, with their names. They have no tab until they are asked for.
    QMap<PageId, QString> otherPages() const;
    /// Shows the page of choices, flavours or pods that was in view last.
    FitPage& fitPage() { return show<FitPage>(m_lastFitPage); }
    /// Shows the export that goes with the page in view.
    ExportPanel& showExports();
    HeadlineBar& headlineBar() const { return *m_headlineBar; }
    /// Goes to the page and the row of a place.
    void reveal(const Place& place);

signals:
    /// A setting that no page shows.
    void settingRequested(const FieldKey& field);
    void planOffered(const nodefit::Plan& plan);
    void pageShown(nodefit::PageId page);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Group {
        TabButton* button;
        QWidget* tabs;
        PageId last;
    };
    struct Entry {
        int group;
        TabButton* tab;
        std::function<DocumentPage*()> make;
        DocumentPage* page = nullptr;
    };

    bool suitsThePlan(PageId id) const;
    void addPages();
    void addGroup(const QString& name, const QString& icon, const QString& help);
    void addPage(PageId id, const QString& name, const std::function<DocumentPage*()>& make);
    DocumentPage& showPage(PageId id);
    /// Whether the plan has anything for it.
    bool isInUse(PageId id) const;
    void markUnused();
    void showWhatThePlanHas();

    Document& m_document;
    QWidget* m_sideBar;
    QVBoxLayout* m_column;
    QStackedLayout* m_stack;
    QList<Group> m_groups;
    QMap<PageId, Entry> m_entries;
    HeadlineBar* m_headlineBar;
    PageId m_current = PageId::Choices;
    PageId m_lastFitPage = PageId::Choices;
};

} // namespace nodefit
