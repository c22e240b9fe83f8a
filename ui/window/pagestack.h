#pragma once

#include "ui/pages/fitpage.h"

#include <QMap>

class QStackedLayout;

namespace nodefit {

class TabButton;

/// The side bar, and the page that it has picked. A page is built when it is first shown.
class PageStack : public QWidget {
    Q_OBJECT

public:
    explicit PageStack(Document& document);

    /// The page of choices, flavours or pods.
    FitPage& showPage(Section section);
    void showJobs();
    FitPage& currentPage() { return showPage(m_current); }

    /// Goes to the page and the row of a place.
    void reveal(const Place& place);

signals:
    /// A setting that no page shows.
    void settingRequested(const QString& field);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QWidget* makeJobTabs();
    void showWhatThePlanHas();

    Document& m_document;
    QWidget* m_sideBar;
    TabButton* m_sharesButton;
    TabButton* m_jobsButton;
    QMap<Section, TabButton*> m_jobTabs;
    QWidget* m_jobTabRow;
    QStackedLayout* m_stack;
    QMap<Section, FitPage*> m_pages;
    Section m_current = Section::Choices;
    Section m_jobsSection = Section::Flavours;
};

} // namespace nodefit
