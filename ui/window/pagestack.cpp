#include "ui/window/pagestack.h"

#include "ui/pages/auditpage.h"
#include "ui/pages/backlogpage.h"
#include "ui/pages/budgetpage.h"
#include "ui/pages/fleetpage.h"
#include "ui/pages/replaypage.h"
#include "ui/pages/settings.h"
#include "ui/pages/sparkpage.h"
#include "ui/pages/usagepage.h"
#include "ui/window/scenariobar.h"

#include "ui/pages/handoverpage.h"
#include "ui/pages/scenariospage.h"
#include <QHBoxLayout>
#include <QLayout>
#include <QStackedLayout>

namespace nodefit {

PageStack::PageStack(Document& document)
    : m_document(document), m_sideBar(new QWidget), m_column(new QVBoxLayout), m_stack(new QStackedLayout),
      m_headlineBar(new HeadlineBar(document))
{
    auto* buttons = new QVBoxLayout(m_sideBar);
    buttons->setContentsMargins(7, 10, 8, 10);
    buttons->setSpacing(4);
    m_column->setContentsMargins(9, 9, 9, 2);
    m_column->setSpacing(7);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_sideBar);
    row->addLayout(m_column, 1);
    m_column->addWidget(m_headlineBar);
    m_column->addWidget(new ScenarioBar(document));
    addPages();
    buttons->addStretch();
    m_column->addLayout(m_stack, 1);
    connect(&document, &Document::filled, this, &PageStack::showWhatThePlanHas);
    connect(&document, &Document::changed, this, &PageStack::markUnused);
    connect(&document, &Document::attachmentsChanged, this, &PageStack::markUnused);
    connect(m_headlineBar, &HeadlineBar::placeWanted, this, &PageStack::reveal);
    connect(m_headlineBar, &HeadlineBar::forecastWanted, this, [this] { showPage(PageId::Forecast).setFocus(); });

    connect(&document, &Document::placeWanted, this, &PageStack::reveal);
}

void PageStack::addPages()
{
    addGroup(tr("Your files"), "files", tr("What you have today, and what it uses"));
    addPage(PageId::HubValues, tr("Hub values"), [this] { return new AuditPage(m_document); });
    addPage(PageId::Usage, tr("Measured usage"), [this] { return new UsagePage(m_document); });
    addPage(PageId::Backlog, tr("YARN backlog"), [this] { return new BacklogPage(m_document); });
    addGroup(tr("Workloads"), "workloads", tr("Your node types, and what runs on them"));
    addPage(PageId::Choices, tr("Memory choices"), [this] { return new FitPage(m_document, WorkloadKind::Choice); });
    addPage(PageId::Pods, tr("Pods"), [this] { return new FitPage(m_document, WorkloadKind::Pod); });
    addPage(PageId::Flavours, tr("Nomad flavours"), [this] { return new FitPage(m_document, WorkloadKind::Flavour); });
    addPage(PageId::Spark, tr("Spark"), [this] { return new SparkPage(m_document); });
    addGroup(tr("Buy"), "fleet", tr("The pools that hold the demand, and what they cost"));
    addPage(PageId::Buy, {}, [this] { return new FleetPage(m_document); });
    addGroup(tr("Forecast"), "forecast", tr("Cost and waiting over time, and variants of the plan"));
    addPage(PageId::Forecast, tr("Over time"), [this] { return new ReplayPage(m_document); });
    addPage(PageId::Budget, tr("Budget"), [this] { return new BudgetPage(m_document); });
    addPage(PageId::Scenarios, tr("Scenarios"), [this] { return new ScenariosPage(m_document); });
    addGroup(tr("Hand over"), "report", tr("The report, and every file to deploy"));
    addPage(PageId::HandOver, {}, [this] { return new HandOverPage(m_document); });
}

void PageStack::addGroup(const QString& name, const QString& icon, const QString& help)
{
    const Group group{new TabButton(name, icon), new QWidget};
    group.button->setToolTip(help);
    m_sideBar->layout()->addWidget(group.button);
    auto* row = new QHBoxLayout(group.tabs);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addStretch();
    m_column->addWidget(group.tabs);
    connect(group.button, &TabButton::clicked, this, [this, index = int(m_groups.size())] { showGroup(index); });
    m_groups.append(group);
}

void PageStack::addPage(PageId id, const QString& name, const std::function<DocumentPage*()>& make)
{
    auto* row = static_cast<QHBoxLayout*>(m_groups.last().tabs->layout());
    if (row->count() == 1)
        m_groups.last().last = id;
    auto* tab = new TabButton(name);
    row->insertWidget(row->count() - 1, tab);
    connect(tab, &TabButton::clicked, this, [this, id] { showPage(id); });
    m_entries.insert(id, {int(m_groups.size() - 1), tab, make});
}

QStringList PageStack::groupNames() const
{
    QStringList names;
    for (const Group& group : m_groups)
        names.append(group.button->text());
    return names;
}

DocumentPage& PageStack::showPage(PageId id)
{
    Entry& entry = m_entries[id];
    m_groups[entry.group].last = m_current = id;
    m_groups[entry.group].button->setChecked(true);
    entry.tab->setChecked(true);
    markUnused();
    for (int group = 0; group < m_groups.size(); ++group)
        m_groups[group].tabs->setVisible(group == entry.group && !entry.tab->text().isEmpty());
    if (!entry.page) {
        entry.page = entry.make();
        m_stack->addWidget(entry.page);
        connect(entry.page, &DocumentPage::placeRequested, this, &PageStack::reveal);
        connect(entry.page, &DocumentPage::exportsWanted, this, [this] { showExports(); });
        connect(entry.page, &DocumentPage::forecastWanted, this, [this] { showPage(PageId::Forecast).setFocus(); });
        connect(entry.page, &DocumentPage::planOffered, this, &PageStack::planOffered);
    }
    if (qobject_cast<FitPage*>(entry.page))
        m_lastFitPage = id;
    m_stack->setCurrentWidget(entry.page);
    emit pageShown(id);
    return *entry.page;
}

DocumentPage& PageStack::currentPage() const
{
    return static_cast<DocumentPage&>(*m_stack->currentWidget());
}

DocumentPage& PageStack::showGroup(int group)
{
    for (const PageId id : QList{m_groups[group].last} + m_entries.keys()) {
        if (m_entries[id].group == group && isInUse(id))
            return showPage(id);
    }
    return showPage(group == 0 && !suitsThePlan(m_groups[group].last) ? PageId::Usage : m_groups[group].last);
}

ExportPanel& PageStack::showExports()
{
    static const QMap<PageId, QString> formats{
        {PageId::Choices, "profile-list"}, {PageId::Pods, "resources"}, {PageId::Flavours, "nomad"},
        {PageId::Spark, "spark"},          {PageId::Buy, "pools"},      {PageId::Forecast, "schedule"}};
    const QString format = m_current == PageId::Forecast && m_document.plan().autoscaler.placeholders > 0
                               ? QString("placeholders")
                               : formats.value(m_current);
    return show<HandOverPage>(PageId::HandOver).showExport(format);
}

bool PageStack::isInUse(PageId id) const
{
    const Plan& plan = m_document.plan();
    const auto hasPool = [&](auto test) { return std::ranges::any_of(plan.nodes, test); };
    const bool hasChoices = hasPool([](const Pool& pool) { return !pool.menu.choices.isEmpty(); });
    switch (id) {
    case PageId::HubValues:
        return !plan.hubs.isEmpty();
    case PageId::Usage:
        return m_document.attachments().usage != nullptr;
    case PageId::Backlog:
        return !plan.backlog.allocated.isEmpty();
    case PageId::Choices:
        return hasChoices;
    case PageId::Pods:
        return !plan.pods.isEmpty() || (!hasChoices && plan.spark.isEmpty() && hasPool([](const Pool& pool) {
            return pool.scheduler() == Scheduler::Kubernetes;
        }));
    case PageId::Flavours:
        return !plan.flavours.isEmpty() ||
               hasPool([](const Pool& pool) { return pool.scheduler() == Scheduler::Nomad; });
    case PageId::Spark:
        return !plan.spark.isEmpty();
    case PageId::Scenarios:
        return !plan.scenarios.isEmpty();
    default:
        return true;
    }
}

void PageStack::markUnused()
{
    for (const auto& [id, entry] : m_entries.asKeyValueRange()) {
        entry.tab->setQuiet(!isInUse(id));
        entry.tab->setVisible(id == m_current || suitsThePlan(id));
    }
}

bool PageStack::suitsThePlan(PageId id) const
{
    constexpr std::array others{PageId::Backlog, PageId::Flavours, PageId::Spark};
    if (isInUse(id) || std::ranges::count(others, id) > 0)
        return isInUse(id);
    const bool isOfKubernetes = id == PageId::HubValues || id == PageId::Choices || id == PageId::Pods;
    return !isOfKubernetes || isInUse(PageId::HubValues) || isInUse(PageId::Choices) ||
           std::ranges::none_of(others, [&](PageId other) { return isInUse(other); });
}

QMap<PageId, QString> PageStack::otherPages() const
{
    QMap<PageId, QString> names;
    for (const auto& [id, entry] : m_entries.asKeyValueRange()) {
        if (!suitsThePlan(id))
            names.insert(id, entry.tab->text());
    }
    return names;
}

void PageStack::reveal(const Place& place)
{
    const auto isAmong = [&](const QList<Setting>& settings) {
        return std::ranges::count(settings, place.field, &Setting::field) > 0;
    };
    if (place.section == Section::Settings && isAmong(planSettings())) {
        emit settingRequested(place.field);
        return;
    }
    // In the order of Section.
    constexpr std::array pages{PageId::Choices,  PageId::Choices,   PageId::Choices, PageId::Flavours,
                               PageId::Pods,     PageId::Buy,       PageId::Spark,   PageId::Forecast,
                               PageId::Forecast, PageId::Scenarios, PageId::Budget,  PageId::HubValues};
    PageId id = isAmong(budgetSettings()) ? PageId::Budget : pages[size_t(place.section)];
    const bool isPool = place.section == Section::Nodes;
    if (isPool ? m_document.plan().nodes[place.index].scheduler() == Scheduler::Nomad : isAmong(jobSettings()))
        id = PageId::Flavours;
    else if (isPool && (m_lastFitPage == PageId::Pods ||
                        (!isInUse(PageId::Choices) && isInUse(PageId::Pods) && m_current != PageId::Choices)))
        id = PageId::Pods;
    showPage(id).reveal(place);
}

void PageStack::showWhatThePlanHas()
{
    constexpr std::array pages{PageId::Choices, PageId::Flavours,  PageId::Spark,
                               PageId::Pods,    PageId::HubValues, PageId::Backlog};
    const auto* used = std::ranges::find_if(pages, [&](PageId id) { return isInUse(id); });
    showPage(used == pages.end() ? PageId::Choices : *used).setFocus();
}

void PageStack::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(this);
    painter.fillRect(m_sideBar->geometry(), theme.card);
    painter.fillRect(m_sideBar->geometry().right(), 0, 1, height(), theme.border);
}

} // namespace nodefit
