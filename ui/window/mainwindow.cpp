#include "ui/window/mainwindow.h"

#include "core/base/wording.h"
#include "core/import/filekind.h"
#include "core/present/messages.h"
#include "ui/dialogs/importdialog.h"
#include "ui/document/examples.h"
#include "ui/pages/auditpage.h"
#include "ui/pages/settings.h"
#include "ui/report/reportactions.h"
#include "ui/theme/flatstyle.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/helpdialogs.h"

#include "core/base/guard.h"
#include "ui/window/startdialog.h"
#include <QActionGroup>
#include <QApplication>
#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFileInfo>
#include <QIcon>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QPixmap>
#include <QScreen>
#include <QSettings>
#include <QSizePolicy>
#include <QStatusBar>
#include <QSvgRenderer>
#include <QTimer>

namespace nodefit {
namespace {

Appearance savedAppearance()
{
    return Appearance(std::clamp(QSettings().value("appearance").toInt(), 0, int(Appearance::Dark)));
}

QIcon applicationIcon()
{
    QPixmap picture(128, 128);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(QString(":/icons/nodefit.svg")).render(&painter);
    return picture;
}

/// The platform's keys, and the usual ones where the platform has none.
QList<QKeySequence> keysFor(QKeySequence::StandardKey standard, const QKeySequence& usual)
{
    QList<QKeySequence> keys = QKeySequence::keyBindings(standard);
    if (!keys.contains(usual))
        keys.prepend(usual);
    return keys;
}

/// Only what the document now has counts as recovered.
QString recoveryMessage(Document& document)
{
    const HubDocument& hubs = document.hubs();
    QStringList sentences;
    if (document.isModified())
        sentences.append(MainWindow::tr("Unsaved changes to the plan were recovered."));
    QStringList recovered;
    QStringList outdated;
    for (const TextFile& file : hubs.repository()->editedFiles())
        (hubs.inConflict().contains(file.name) ? outdated : recovered).append(QFileInfo(file.name).fileName());
    if (!recovered.isEmpty())
        sentences.append(MainWindow::tr("Unsaved edits of %1 were recovered.").arg(someOf(recovered)));
    if (!outdated.isEmpty())
        sentences.append(MainWindow::tr("%1 changed on disk, so your unsaved edits can be reviewed but not saved.")
                             .arg(someOf(outdated)));
    return (sentences + hubs.repository()->killedSaves).join(u' ');
}

} // namespace

MainWindow::MainWindow() : m_files(m_document, this), m_watch(m_document, this), m_recovery(m_document)
{
    FlatStyle::install(savedAppearance());
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    m_pages = new PageStack(m_document);
    setCentralWidget(m_pages);
    m_status = new QLabel;
    m_status->setTextFormat(Qt::PlainText);
    m_status->setForegroundRole(QPalette::PlaceholderText);
    m_status->setContentsMargins(8, 0, 8, 0);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    statusBar()->addWidget(m_status, 1);
    statusBar()->setSizeGripEnabled(false);
    // The bar hides it for a message too, but shows it again at its next layout.
    connect(statusBar(), &QStatusBar::messageChanged, m_status,
            [this](const QString& message) { m_status->setVisible(message.isEmpty()); });
    addFileMenu();
    addEditMenu();
    addViewMenu();
    addHelpMenu();
    connect(&m_document, &Document::changed, this, &MainWindow::updateStatus);
    connect(&m_document, &Document::fileStateChanged, this, &MainWindow::updateStatus);
    connect(&m_pages->headlineBar(), &HeadlineBar::updated, this, &MainWindow::updateStatus);
    connect(m_pages, &PageStack::settingRequested, this, &MainWindow::showPlanSettings);
    connect(&m_document.hubs(), &HubDocument::changed, this, &MainWindow::updateStatus);
    connect(&m_document, &Document::replaced, this, [this] {
        if (const QStringList& killed = m_document.hubs().repository()->killedSaves; !killed.isEmpty())
            announce(this, killed.join(u' '), true);
    });
    // The page of hub values edits other files than the plan, and undoes those edits.
    m_undoGroup.addStack(&m_document.undoStack());
    m_undoGroup.addStack(&m_document.hubs().undoStack());
    connect(m_pages, &PageStack::pageShown, this, [this](PageId page) {
        m_undoGroup.setActiveStack(page == PageId::HubValues ? &m_document.hubs().undoStack()
                                                             : &m_document.undoStack());
    });
    connect(m_pages, &PageStack::planOffered, &m_files, &PlanFiles::openUnsaved);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(4, 40))); // Less the window's frame.
}

// The pages refer to the document, which as a member would go before them.
MainWindow::~MainWindow()
{
    m_document.disconnect();
    m_document.hubs().disconnect();
    delete takeCentralWidget();
}

void MainWindow::start(const QStringList& paths)
{
    QStringList others = paths;
    QString path;
    for (const QString& each : paths) {
        FileKind kind{};
        // If it cannot be read, opening it will say why.
        if (path.isEmpty() &&
            (failureOf([&] { kind = kindOfFile(each); }) || kind == FileKind::Plan || !QFileInfo::exists(each)))
            others.removeOne(path = each);
    }
    if (m_recovery.restore(path, others)) {
        if (m_document.hubs().isModified())
            m_pages->show(PageId::HubValues);
        announce(this, recoveryMessage(m_document), true);
        if (path.isEmpty()) // They are open again.
            others.clear();
    } else if (path.isEmpty() && !others.isEmpty())
        m_document.openUntitled(starterPlan(Subject::Cluster));
    else if (path.isEmpty() || !m_files.open(path))
        m_files.openLast();
    show();
    if (!others.isEmpty())
        QTimer::singleShot(0, this, [this, others] { takeFiles(others); });
}

void MainWindow::startNewPlan()
{
    const std::optional<Start> start = askWhatIsPlanned(this);
    if (!start || !m_files.mayLeave())
        return;
    m_document.openUntitled(start->plan);
    m_pages->show(start->page).setFocus();
    takeFiles(start->files);
}

void MainWindow::addFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    menu->addAction(tr("&New…"), QKeySequence::New, this, &MainWindow::startNewPlan);
    menu->addAction(tr("&Open…"), QKeySequence::Open, &m_files, &PlanFiles::askAndOpen);
    QMenu* recent = menu->addMenu(tr("Open &recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { m_files.fillRecentMenu(*recent); });
    m_files.fillExamplesMenu(*menu->addMenu(tr("E&xamples")));
    menu->addSeparator();
    menu->addAction(tr("&Save"), QKeySequence::Save, this,
                    [this] {
                        if (auto* audit = qobject_cast<AuditPage*>(&m_pages->currentPage());
                            audit && m_document.hubs().isModified())
                            audit->reviewAndSave();
                        else
                            m_files.save();
                    })
        ->setObjectName("save");
    menu->addAction(tr("Save &as…"), &m_files, &PlanFiles::saveAs)
        ->setShortcuts(keysFor(QKeySequence::SaveAs, Qt::CTRL | Qt::SHIFT | Qt::Key_S));
    menu->addSeparator();
    const auto addOutput = [&](const QString& text, const QKeySequence& keys, const std::function<void()>& action) {
        menu->addAction(text, keys, this, [this, action] {
            finishTyping(this);
            action();
        });
    };
    addOutput(tr("&Import…"), Qt::CTRL | Qt::Key_I, [this] { importInto(this, m_document); });
    addOutput(tr("&Export…"), Qt::CTRL | Qt::Key_E, [this] { m_pages->showExports(); });
    addOutput(tr("&Write into a file…"), Qt::CTRL | Qt::SHIFT | Qt::Key_E,
              [this] { m_pages->showExports().writeInto(); });
    addOutput(tr("Save report as P&DF…"), {}, [this] { saveReport(this, m_document, ReportFile::Pdf); });
    addOutput(tr("&Print…"), QKeySequence::Print, [this] { previewAndPrintReport(this, m_document); });
    menu->addSeparator();
    menu->addAction(tr("&Quit"), this, &QWidget::close)
        ->setShortcuts(keysFor(QKeySequence::Quit, Qt::CTRL | Qt::Key_Q));
}

void MainWindow::addEditMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Edit"));
    QAction* undo = m_undoGroup.createUndoAction(this, tr("&Undo"));
    QAction* redo = m_undoGroup.createRedoAction(this, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(keysFor(QKeySequence::Redo, Qt::CTRL | Qt::SHIFT | Qt::Key_Z));
    menu->addActions({undo, redo});
    menu->addSeparator();
    QAction* tail = menu->addSeparator();
    menu->addAction(tr("Plan &settings…"), this, [this] { showPlanSettings(); });

    // Between the separators go the actions of the table that has the keyboard.
    connect(qApp, &QApplication::focusChanged, menu, [menu, tail](QWidget*, QWidget* focused) {
        const auto* table = qobject_cast<PlanView*>(focused);
        // Menus and dialogs take the keyboard only for a while.
        if (!focused ||
            (!table && (focused->window() != menu->parentWidget()->window() || qobject_cast<QMenuBar*>(focused))))
            return;
        for (QAction* action : menu->actions()) {
            if (qobject_cast<PlanView*>(action->parent()))
                menu->removeAction(action);
        }
        if (table)
            menu->insertActions(tail, table->actions());
    });
}

void MainWindow::addViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    const QStringList groups = m_pages->groupNames();
    for (int group = 0; group < groups.size(); ++group)
        menu->addAction(groups[group], Qt::CTRL | Qt::Key(Qt::Key_1 + group), this,
                        [this, group] { m_pages->showGroup(group).setFocus(); });
    QMenu* others = menu->addMenu(tr("&Other kinds of work"));
    connect(others, &QMenu::aboutToShow, this, [this, others] {
        others->clear();
        const QMap<PageId, QString> pages = m_pages->otherPages();
        for (const PageId id : pages.keys())
            others->addAction(pages[id], this, [this, id] { m_pages->show(id).setFocus(); });
    });
    menu->addSeparator();
    menu->addAction(tr("&Try a new scenario"), Qt::CTRL | Qt::Key_B, this,
                    [this] { m_document.addScenario(tr("Variant"), m_document.plan()); });
    QMenu* scenarios = menu->addMenu(tr("&Scenario"));
    connect(scenarios, &QMenu::aboutToShow, this, [this, scenarios] { fillScenarioMenu(*scenarios); });
    menu->addAction(tr("&Compare with a file…"), &m_files, &PlanFiles::askForScenario);
    menu->addSeparator();
    auto* group = new QActionGroup(this);
    for (const QString& text : {tr("Colours of the s&ystem"), tr("&Light"), tr("&Dark")}) {
        const auto appearance = Appearance(group->actions().size());
        QAction* action = group->addAction(menu->addAction(text, this, [appearance] {
            QSettings().setValue("appearance", int(appearance));
            FlatStyle::install(appearance);
        }));
        action->setCheckable(true);
        action->setChecked(appearance == savedAppearance());
    }
}

void MainWindow::fillScenarioMenu(QMenu& menu)
{
    menu.clear();
    for (const Scenario& each : QList<Scenario>{{}} + m_document.plan().scenarios) {
        QAction* action = menu.addAction(
            each.name.isEmpty() ? tr("The plan itself") : QString(each.name).replace(u'&', "&&"), this,
            [this, name = each.name] {
                attempt(this, tr("The scenario cannot be shown."), [&] { m_document.showScenario(name); });
            });
        action->setCheckable(true);
        action->setChecked(each.name == m_document.scenario());
    }
}

void MainWindow::addHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    menu->addAction(tr("&Quick guide"), QKeySequence::HelpContents, this, [this] { showQuickGuide(this); });
    menu->addAction(tr("&About nodefit"), this, [this] { showAbout(this); });
}

void MainWindow::showPlanSettings(const FieldKey& field)
{
    QDialog dialog(this);
    dialog.setWindowTitle(tr("Plan settings"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(settingsForm(m_document, planSettings()));
    layout->addSpacing(12);
    layout->addWidget(buttons);
    dialog.setMinimumWidth(460);
    if (auto* editor = field.isEmpty() ? nullptr : dialog.findChild<QWidget*>(field.path()))
        editor->setFocus();
    dialog.exec();
}

void MainWindow::updateStatus()
{
    const Plan& plan = m_document.plan();
    const QString untitled = plan.name.isEmpty() ? tr("Untitled") : plan.name;
    const QString name = m_document.path().isEmpty() ? untitled : QFileInfo(m_document.path()).fileName();
    setWindowTitle(QString(name).replace("[*]", "[*][*]") + "[*] – nodefit");
    setWindowModified(m_document.isModified() || m_document.hubs().isModified());

    qsizetype choices = 0;
    for (const Pool& node : plan.nodes)
        choices += node.menu.choices.size();
    QStringList parts{name, tr("%n node type(s)", nullptr, int(plan.nodes.size()))};
    if (choices > 0)
        parts.append(tr("%n choice(s)", nullptr, int(choices)));
    if (!plan.flavours.isEmpty())
        parts.append(tr("%n flavour(s)", nullptr, int(plan.flavours.size())));
    if (!plan.pods.isEmpty())
        parts.append(tr("%n pod(s)", nullptr, int(plan.pods.size())));
    if (!plan.spark.isEmpty())
        parts.append(tr("%n Spark application(s)", nullptr, int(plan.spark.size())));
    if (m_pages->headlineBar().isJudged())
        parts.append(findingsSummary(m_pages->headlineBar().findings()));
    m_status->setText(parts.join("   ·   "));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayLeave());
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!localFiles(*event->mimeData()).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, because a dialog inside the drop would hold up the program that it came from.
    QTimer::singleShot(0, this, [this, paths = localFiles(*event->mimeData())] { takeFiles(paths); });
    event->acceptProposedAction();
}

void MainWindow::takeFiles(const QStringList& paths)
{
    QList<FileKind> kinds;
    const auto look = [&] { std::ranges::transform(paths, std::back_inserter(kinds), kindOfFile); };
    if (paths.isEmpty() || !attempt(this, tr("The file cannot be read."), look))
        return;
    const auto of = [&](FileKind kind) {
        QStringList own;
        for (qsizetype index = 0; index < paths.size(); ++index) {
            if (kinds[index] == kind)
                own.append(paths[index]);
        }
        return own;
    };
    if (const QStringList plans = of(FileKind::Plan); !plans.isEmpty() && !m_files.open(plans.first()))
        return;
    // The dumps come first, since the rest is matched with the plan that they make.
    if (const QStringList dumps = of(FileKind::Other); !dumps.isEmpty())
        importInto(this, m_document, dumps, {}, kinds.contains(FileKind::HubValues));
    for (const auto& [kind, page] : {std::pair(FileKind::HubValues, PageId::HubValues),
                                     {FileKind::YarnMetrics, PageId::Backlog},
                                     {FileKind::Usage, PageId::Usage},
                                     {FileKind::Activity, PageId::Forecast}}) {
        if (const QStringList own = of(kind); !own.isEmpty())
            m_pages->show(page).takeFiles(own);
    }
}

} // namespace nodefit
