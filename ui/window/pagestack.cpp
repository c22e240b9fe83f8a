#include "ui/window/pagestack.h"

#include "ui/pages/settings.h"
#include "ui/widgets/tabbutton.h"

#include <QBoxLayout>
#include <QStackedLayout>

namespace nodefit {

PageStack::PageStack(Document& document)
    : m_document(document), m_sideBar(new QWidget), m_sharesButton(new TabButton(tr("Shares"), "shares")),
      m_jobsButton(new TabButton(tr("Jobs"), "jobs")), m_jobTabRow(makeJobTabs()), m_stack(new QStackedLayout)
{
    m_sharesButton->setToolTip(tr("Cut nodes into memory choices for JupyterHub"));
    m_jobsButton->setToolTip(tr("Fit Nomad flavours and plain Kubernetes pods"));
    auto* buttons = new QVBoxLayout(m_sideBar);
    buttons->setContentsMargins(7, 10, 8, 10);
    buttons->setSpacing(4);
    buttons->addWidget(m_sharesButton);
    buttons->addWidget(m_jobsButton);
    buttons->addStretch();

    auto* page = new QVBoxLayout;
    page->setContentsMargins(9, 9, 9, 2);
    page->setSpacing(7);
    page->addWidget(m_jobTabRow);
    page->addLayout(m_stack, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_sideBar);
    row->addLayout(page, 1);

    connect(m_sharesButton, &TabButton::clicked, this, [this] { showPage(Section::Choices); });
    connect(m_jobsButton, &TabButton::clicked, this, &PageStack::showJobs);
    connect(&document, &Document::replaced, this, &PageStack::showWhatThePlanHas);
}

QWidget* PageStack::makeJobTabs()
{
    auto* tabs = new QWidget;
    auto* row = new QHBoxLayout(tabs);
    row->setContentsMargins({});
    row->setSpacing(4);
    m_jobTabs = {{Section::Flavours, new TabButton(tr("Nomad flavours"))},
                 {Section::Pods, new TabButton(tr("Kubernetes pods"))}};
    for (const Section section : m_jobTabs.keys()) {
        row->addWidget(m_jobTabs[section]);
        connect(m_jobTabs[section], &TabButton::clicked, this, [this, section] { showPage(section); });
    }
    row->addStretch();
    return tabs;
}

FitPage& PageStack::showPage(Section section)
{
    m_current = section;
    const bool isJobs = section != Section::Choices;
    (isJobs ? m_jobsButton : m_sharesButton)->setChecked(true);
    m_jobTabRow->setVisible(isJobs);
    if (isJobs) {
        m_jobsSection = section;
        m_jobTabs[section]->setChecked(true);
    }
    FitPage*& page = m_pages[section];
    if (!page) {
        page = new FitPage(m_document, section);
        m_stack->addWidget(page);
        connect(page, &FitPage::placeRequested, this, &PageStack::reveal);
    }

    m_stack->setCurrentWidget(page);
    return *page;
}

void PageStack::showJobs()
{
    showPage(m_jobsSection);
}

void PageStack::reveal(const Place& place)
{
    const auto isAmong = [&](const QList<Setting>& settings) {
        return std::ranges::count(settings, place.field, &Setting::field) > 0;
    };
    switch (place.section) {
    case Section::Settings:
        if (isAmong(planSettings()))
            emit settingRequested(place.field);
        else
            showPage(isAmong(jobSettings()) ? Section::Flavours : Section::Choices).reveal(place);
        return;
    case Section::Nodes:
        if (m_document.plan().nodes[place.index].scheduler() == Scheduler::Nomad)
            showPage(Section::Flavours).reveal(place);
        else
            showPage(m_current == Section::Pods ? Section::Pods : Section::Choices).reveal(place);
        return;
    case Section::Demand: // No page has a table of it.
        return;
    default:
        showPage(place.section).reveal(place);
    }
}

void PageStack::showWhatThePlanHas()
{
    const Plan& plan = m_document.plan();
    const bool hasChoices =
        std::ranges::any_of(plan.nodes, [](const NodeType& node) { return !node.choices.isEmpty(); });
    const bool hasNomad = !plan.flavours.isEmpty() || !m_document.snapshot()->nodesOf(Scheduler::Nomad).isEmpty();
    m_jobsSection = hasNomad || plan.pods.isEmpty() ? Section::Flavours : Section::Pods;
    showPage(!hasChoices && (hasNomad || !plan.pods.isEmpty()) ? m_jobsSection : Section::Choices).setFocus();
}

void PageStack::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.fillRect(m_sideBar->geometry(), theme.card);
    painter.fillRect(m_sideBar->geometry().right(), 0, 1, height(), theme.border);
}

} // namespace nodefit
