#include "ui/pages/usagepage.h"

#include "core/present/usageoutput.h"
#include "ui/charts/sizingcharts.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/settings.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/emptystate.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include "core/present/demandoutput.h"
#include <QFileInfo>
#include <QInputDialog>
#include <QLayout>
#include <QSplitter>
#include <QStackedWidget>

namespace nodefit {

UsagePage::UsagePage(Document& document)
    : DocumentPage(document), m_stack(new QStackedWidget), m_card(new Card({})), m_table(new ResultView(tr("Series"))),
      m_remarks(noteLabel()), m_timeline(new ChartPanel), m_peaks(new ChartPanel)
{
    m_eachSeries = new QAction(tr("Each series"), this);
    m_eachSeries->setCheckable(true);
    connect(m_eachSeries, &QAction::toggled, this, &UsagePage::refresh);
    QAction* add = m_card->addAction(tr("Add files…"), this, &UsagePage::askForFiles);
    QAction* close = m_card->addAction(tr("Close"), this, [this] { this->document().attach(&Attachments::usage, {}); });
    close->setToolTip(tr("Go back to the commands that make usage files"));
    connect(m_eachSeries, &QAction::enabledChanged, m_card->addButton(m_eachSeries), &QWidget::setVisible);
    m_card->addButton(add);
    m_card->addButton(close);
    m_menu = new MenuPanel(document, {m_eachSeries, add, close});
    connect(m_menu, &MenuPanel::taken, this, &UsagePage::placeRequested);
    m_adopt = m_card->addAction({}, this, &UsagePage::makeDemand);
    m_card->addButton(m_adopt);
    m_card->layout()->addWidget(settingsForm(document, adviceSettings(), int(adviceSettings().size())));
    m_card->setBody(m_table);
    m_card->layout()->addWidget(m_remarks);
    m_timeline->addTabs({{tr("Memory"), tr("The current series' memory over time")},
                         {tr("CPU"), tr("The current series' CPU over time")}});
    QSplitter* charts = splitter(Qt::Horizontal, {m_timeline, m_peaks});
    charts->setSizes({5600, 4400});
    QSplitter* rows = splitter(Qt::Vertical, {m_card, charts});
    rows->setSizes({5400, 4600});
    m_stack->addWidget(makeEmptyState());
    m_stack->addWidget(rows);
    m_stack->addWidget(m_menu);
    fillWith(this, m_stack);
    connect(m_table, &ResultView::currentRowChanged, this, &UsagePage::showTimeline);
    connect(m_timeline, &ChartPanel::tabChanged, this, &UsagePage::showTimeline);
}

QWidget* UsagePage::makeEmptyState()
{
    const QString filter = R"({name!="",pod=~"jupyter-.*"}[5m])";
    const QString containers = R"({container!="",container!="POD"}[5m])";
    auto* card =
        new EmptyState(tr("Size from what is really used"),
                       tr("Open about a week of measurements, and nodefit advises a request for each user or job. It "
                          "reads the replies of Prometheus's query_range, Grafana's CSV exports (Inspect > Data, "
                          "joined by time), Slurm's accounts, Arvados crunchstat logs, and a plain CSV."));
    card->addCommands(
        {{tr("A hub's memory"),
          "sum by (namespace,pod) (max by (namespace,pod,container) (max_over_time(container_memory_working_set_bytes" +
              filter + ")))"},
         {tr("A hub's CPU"), "sum by (namespace,pod) (rate(container_cpu_usage_seconds_total" + filter + "))"},
         {tr("A cluster's memory"),
          "max by (namespace,pod,container) (max_over_time(container_memory_working_set_bytes" + containers + "))"},
         {tr("A cluster's CPU"),
          "max by (namespace,pod,container) (rate(container_cpu_usage_seconds_total" + containers + "))"},
         {tr("Prometheus"),
          "curl $PROM/api/v1/query_range -d start=$FROM -d end=$TO -d step=5m --data-urlencode \"query=$Q\""},
         {tr("Slurm"), "sacct -P -S now-7days -o " + sacctColumns},
         {tr("Arvados"), "arv-get LOG_COLLECTION/crunchstat.txt"},
         {tr("Plain CSV"), "time,name,cpu_cores,memory_bytes"}});
    card->addChoice(tr("Open files…"), [this] { askForFiles(); });
    card->addChoice(tr("Try an example"), [this] { open({":/examples/synthetic-usage.csv"}); });
    return card;
}

void UsagePage::askForFiles()
{
    if (const QStringList paths =
            askOpenPaths(this, tr("Open usage"), tr("Usage (*.json *.csv *.tsv *.txt *.log *.gz)"));
        !paths.isEmpty()) {
        QStringList all =
            (document().attachments().usage ? document().attachments().usage->files : QStringList()) + paths;
        all.removeDuplicates();
        open(all);
    }
}

void UsagePage::open(const QStringList& paths)
{
    attempt(this, tr("The usage cannot be read."), [&] {
        for (QStringList units;;) {
            try {
                auto usage = std::make_shared<Usage>();
                if (runWithProgress(this, tr("Reading…"),
                                    [&](Progress& progress) { *usage = readUsage(paths, units, progress); }))
                    document().attach(&Attachments::usage, usage);
                return;
            } catch (const UnitQuestion& question) {
                bool isAnswered = false;
                const QString text = tr("%1 does not state the unit of %2. Which is it?")
                                         .arg(QFileInfo(question.file).fileName(), question.subject);
                units.append(QInputDialog::getItem(this, "nodefit", "<p>" + text.toHtmlEscaped(), question.offered, 0,
                                                   false, &isAnswered));
                if (!isAnswered)
                    return;
            }
        }
    });
    setFocus();
}

void UsagePage::refresh()
{
    const std::shared_ptr<const Usage> usage = document().attachments().usage;
    m_eachSeries->setEnabled(usage && isUseOfHub(*usage, document().plan()));
    const bool showsMenu = m_eachSeries->isEnabled() && !m_eachSeries->isChecked();
    m_stack->setCurrentIndex(showsMenu ? 2 : usage ? 1 : 0);
    startAt(showsMenu ? &m_menu->settings() : usage ? m_table : m_stack->widget(0));
    if (!usage || showsMenu)
        return;
    m_sizing = rightsize(usage, *document().snapshot());
    m_adopt->setText(m_sizing.matchesWorkloads() ? tr("Set these requests") : tr("Make this the demand"));
    m_adopt->setToolTip(m_sizing.matchesWorkloads()
                            ? tr("Give each workload the largest advice of its pods")
                            : tr("Replace the plan's demand with the most that ran at once on each size"));
    QStringList names;
    for (const QString& path : usage->files)
        names.append(QFileInfo(path).fileName());
    m_card->setTitle(tr("%1 series in %2").arg(QString::number(usage->series.size()), allOf(names)));
    m_remarks->setText(usageRemarks(m_sizing).join(u' '));
    m_table->showListing(m_sizing.matchesWorkloads() ? workloadAdviceListing(m_sizing) : adviceListing(m_sizing));
    m_peaks->showChart({}, peaksChart(m_sizing), tr("No series has any memory."));
}

void UsagePage::showTimeline()
{
    const Resource resource = m_timeline->currentTab() == 0 ? Resource::Memory : Resource::Cpu;
    int row = m_table->currentRow();
    if (row >= 0 && row < m_sizing.byWorkload.size()) // A workload shows the first of its pods.
        row = int(m_sizing.workloads.indexOf(m_sizing.byWorkload[row].workload));
    m_timeline->showChart({}, row < 0 ? std::nullopt : usageChart(m_sizing, row, resource),
                          tr("This series has no samples of that."));
}

void UsagePage::makeDemand()
{
    const Rightsizing sizing = m_sizing;
    if (const auto error = document().edit(tr("take the demand from usage"), [&](Plan& plan) { sizing.applyTo(plan); }))
        ErrorBubble::showAt(m_table, m_table->rect(), error->cause());
    else {
        emit placeRequested({Section::Demand, 0});
        announce(this, sizing.matchesWorkloads()
                           ? tr("The workloads have the advised requests. Undo brings the old ones back.")
                           : tr("The demand is now %1. Undo brings the old one back.")
                                 .arg(describeDemand(document().plan().demand, document().plan())));
    }
}

} // namespace nodefit
