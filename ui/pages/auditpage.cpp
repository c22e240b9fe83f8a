#include "ui/pages/auditpage.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/export/hubmove.h"
#include "core/hub/adoption.h"
#include "core/kube/implied.h"
#include "core/present/auditoutput.h"
#include "core/present/messages.h"
#include "ui/dialogs/cataloguedialog.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/dialogs/hubreviewdialog.h"
#include "ui/dialogs/movedialog.h"
#include "ui/dialogs/presetdialog.h"
#include "ui/document/examples.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/emptystate.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include "core/hub/repositoryreader.h"
#include "core/hub/sizeedit.h"
#include <QClipboard>
#include <QDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QLabel>
#include <QLayout>
#include <QMenu>
#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QStackedWidget>
#include <QTimer>
#include <QToolButton>

namespace nodefit {
namespace {

/// Those in use first, and then the plan's others.
QList<NodeTypeBar::Entry> nodeTypesOf(const Audit& audit, const Plan& plan)
{
    QList<NodeTypeBar::Entry> types;
    const auto add = [&](const QString& name, int uses) {
        const auto known = std::ranges::find(types, name, &NodeTypeBar::Entry::name);
        (known == types.end() ? types.emplace_back(NodeTypeBar::Entry{name, 0}) : *known).uses += uses;
    };
    for (const AuditedSelection& selection : audit.selections) {
        const QString name = selection.fit ? audit.evaluation.plan.nodes[selection.fit->node].name
                                           : instancesNamedBy(selection.workload.restrictions()).value(0);
        if (!name.isEmpty())
            add(name, 1);
    }
    for (const Pool& pool : plan.nodes) {
        if (pool.scheduler() == Scheduler::Kubernetes)
            add(pool.name, 0);
    }
    return types;
}

QStringList absolutePaths(QStringList paths)
{
    for (QString& path : paths)
        path = QFileInfo(path).absoluteFilePath();
    return paths;
}

} // namespace

AuditPage::AuditPage(Document& document)
    : DocumentPage(document), m_stack(new QStackedWidget), m_card(new Card({})), m_hubsCard(new Card({})),
      m_hubs(new ResultView(tr("Hubs"))), m_types(new NodeTypeBar), m_notes(noteLabel()),
      m_selections(new ResultView(tr("Selections"))), m_chart(new ChartCard(false)), m_findings(new FindingsView)
{
    m_hubsCard->setBody(m_hubs);
    addFileActions();
    m_card->layout()->addWidget(m_types);
    m_card->setBody(m_selections);
    m_card->layout()->addWidget(m_notes);
    m_types->takeRowsFrom(m_selections->viewport());
    m_selections->setEditTriggers(QTableView::DoubleClicked | QTableView::EditKeyPressed | QTableView::AnyKeyPressed);
    // Later, since a question may follow, while the cell's editor is still closing.
    m_selections->listingModel().onEdit = [this](int row, int column, const QString& text) {
        QTimer::singleShot(0, this, [=, this] { editCell(row, column, text); });
    };

    auto* findingsCard = new Card(tr("Findings"));
    m_fixAll = findingsCard->addAction(tr("Fix what is certain"), this, [this] {
        edit(tr("fix"), [plan = this->document().plan()](Repository& files, Progress& progress) {
            return QStringList{tr("%n finding(s) fixed, in all open hubs.", nullptr,
                                  int(fixRepository(files, plan, progress).size()))};
        });
    });
    findingsCard->addButton(m_fixAll)->setToolTip(tr("Make every fix that has one right answer"));
    findingsCard->setBody(m_findings);
    QSplitter* below = splitter(Qt::Horizontal, {findingsCard, m_chart});
    below->setSizes({6000, 4000});
    QSplitter* rows = splitter(Qt::Vertical, {m_hubsCard, m_card, below});
    rows->setSizes({4000, 5500, 4500});
    m_stack->addWidget(makeEmptyState());
    m_stack->addWidget(rows);
    fillWith(this, m_stack);

    connect(&hubs(), &HubDocument::changed, this, &AuditPage::refresh);
    connect(&hubs(), &HubDocument::changedOnDisk, this, &AuditPage::tellOfDisk);
    connect(m_hubs, &ResultView::currentRowChanged, this, [this] {
        if (m_hubs->currentRow() >= 0 && m_hubs->currentRow() != hubs().current() && !m_isListingHubs)
            hubs().setCurrent(m_hubs->currentRow());
    });
    connect(
        m_types, &NodeTypeBar::otherTypeWanted, this,
        [this](const QString& from) {
            const QList<Pool>& pools = m_audit->evaluation.plan.nodes;
            const auto own = std::ranges::find(pools, from, &Pool::name);
            if (const Machine* to =
                    pickFromCatalogue(this, this->document(), own == pools.end() ? nullptr : own->machine()))
                move({.moves = {{from, to->name}}});
        },
        Qt::QueuedConnection);
    connect(
        m_types, &NodeTypeBar::moveRequested, this,
        [this](const QString& from, const QString& to) { move({.moves = {{from, to}}}); }, Qt::QueuedConnection);
    connect(
        m_types, &NodeTypeBar::rowDropped, this,
        [this](const QString& to) { editCell(m_selections->currentRow(), int(SelectionColumn::Node), to); },
        Qt::QueuedConnection);
    connect(m_selections, &ResultView::currentRowChanged, this, &AuditPage::showChart);
    connect(&m_chart->view(), &ChartView::placeChosen, this, &AuditPage::select);
    connect(m_findings, &FindingsView::placeChosen, this, &AuditPage::select);
    connect(m_findings, &FindingsView::fixChosen, this, &AuditPage::applyFix);
    connect(&m_job, &BackgroundJob::failed, this, [this](const QString& cause) {
        showAudit(std::make_shared<Audit>(), {});
        m_card->setTitle(tr("This hub cannot be audited"));
        m_findings->showFindings({{Severity::Error, {}, {}, cause}});
    });
}

void AuditPage::addFileActions()
{
    auto* menu = new QMenu(this);
    const auto addTo = [this](QStringList HubSource::* list) {
        const QStringList paths = absolutePaths(askForFiles());
        QList<HubSource> sources = document().plan().hubs;
        for (HubSource& source : sources)
            source.*list += paths;
        setSources(sources);
    };
    menu->addAction(tr("Open &values files…"), this, [this] { open(askForFiles()); });
    menu->addAction(tr("Open a &folder…"), this, [this] { open({askFolder(this, tr("Open a folder of hubs"))}); });
    menu->addAction(tr("Add a file on &top…"), this, [=] { addTo(&HubSource::values); });
    menu->addAction(tr("Add the wrapper chart's &defaults…"), this, [=] { addTo(&HubSource::base); });
    menu->addAction(tr("Design a &new menu from this one…"), this, &AuditPage::askAndAdopt);
    menu->addSeparator();
    m_discard = menu->addAction(tr("Discard the &edits"), &hubs(), &HubDocument::discardEdits);
    menu->addAction(tr("&Close"), this, [this] { setSources({}); });
    QToolButton* files = m_card->addButton(m_card->addAction(tr("Files…")));
    connect(files, &QToolButton::clicked, menu, [=] { menu->exec(files->mapToGlobal(files->rect().bottomLeft())); });

    const auto cost = [this] {
        if (askForPreset(this, document()))
            emit forecastWanted();
    };
    m_card->addButton(m_card->addAction(tr("Cost it…"), this, cost))
        ->setToolTip(tr("Find what a workshop or a term costs on this hub"));
    m_save = m_card->addAction(tr("Review and save…"), this, &AuditPage::reviewAndSave);
    m_card->addButton(m_save)->setToolTip(tr("See the diff, and write it to the hub's files"));
}

QWidget* AuditPage::makeEmptyState()
{
    auto* card = new EmptyState(
        tr("Check and change a hub that you already run"),
        tr("Open its Helm values, a cluster.yaml or a whole repository. nodefit shows what each entry of the menu asks "
           "for, how many fit on its node, and which lines are wrong. Fix those, edit sizes, or move to another node "
           "type. Nothing is written until you have seen the diff.\n\nNodes come from the plan if it has them, and "
           "else are estimated from the catalogue."));
    card->addChoice(tr("Open values…"), [this] { open(askForFiles()); });
    card->addChoice(tr("Open a folder…"), [this] { open({askFolder(this, tr("Open a folder of hubs"))}); });
    card->addChoice(tr("Try an example"), [this] { open({":/examples/hub.values.yaml"}); });
    return card;
}

QStringList AuditPage::askForFiles()
{
    return askOpenPaths(this, tr("Open Helm values"), tr("YAML (*.yaml *.yml *.json)"));
}

void AuditPage::open(const QStringList& paths)
{
    if (!paths.value(0).isEmpty())
        setSources({{QFileInfo(paths.last()).baseName(), absolutePaths(paths)}});
}

void AuditPage::setSources(const QList<HubSource>& sources)
{
    if (sources == document().plan().hubs || !mayLeaveHubs(this, hubs()))
        return;
    attempt(this, tr("The hub cannot be audited."), [&] {
        const auto check = [&, plan = document().plan()](Progress& progress) {
            if (const Repository repository = readRepository(sources); !repository.isListed)
                auditRepository(repository, plan, progress);
        };
        if (!sources.isEmpty() && !runWithProgress(this, tr("Reading…"), check))
            return;
        // A hub is never judged on nodes that only stand in for the user's own.
        if (document().isUntouchedExample() && !sources.isEmpty())
            document().openUntitled(starterPlan(Subject::Cluster));
        const auto change = [&](Plan& plan) {
            if (document().path().isEmpty() && !hasDemand(plan) && hasOnlyStarterNodes(plan))
                plan.nodes.clear();
            plan.hubs = sources;
        };
        if (const auto error = document().takeIn(tr("open hubs"), change))
            throw InputError(*error);
        emit placeRequested({Section::Hubs});
        m_selections->setFocus();
    });
}

void AuditPage::reviewAndSave()
{
    finishTyping(window());
    if (hubs().isModified())
        attempt(this, tr("The changes cannot be shown."), [&] { reviewAndSaveHubs(this, hubs(), document().plan()); });
}

void AuditPage::refresh()
{
    m_remarks.clear();
    const std::shared_ptr<const Repository> repository = hubs().repository();
    const bool isOpen = !document().plan().hubs.isEmpty();
    m_stack->setCurrentIndex(isOpen ? 1 : 0);
    startAt(isOpen ? m_selections : m_stack->widget(0));
    m_hubsCard->setVisible(repository->hubs.size() > 1);
    m_save->setEnabled(hubs().isModified());
    m_discard->setEnabled(hubs().isModified());
    // While another plan is being opened, the files are gone before the plan is.
    if (!isOpen || !isVisible() || (repository->hubs.isEmpty() && !hubs().failure()))
        return;

    // The hub in view comes first, and the others' verdicts follow.
    m_job.start([this, repository, failure = hubs().failure(), current = hubs().current(),
                 plan = document().plan()](Progress& progress, const BackgroundJob::Post& post) {
        if (failure)
            throw InputError(*failure);
        const std::optional<InputError> unreadable = failureOf([&] {
            post([=, this,
                  audit = std::make_shared<const Audit>(auditHub(repository->filesOf(repository->hubs[current]),
                                                                 plan))] { showAudit(audit, repository); });
        });
        if (repository->hubs.size() > 1)
            post([this, audit = auditRepository(*repository, plan, progress)] { showHubs(audit); });
        if (unreadable)
            throw InputError(*unreadable);
    });
}

void AuditPage::showHubs(const RepositoryAudit& audit)
{
    const QScopedValueRollback quiet(m_isListingHubs, true);
    m_hubs->showListing(hubListing(audit));
    m_hubs->goTo(hubs().current());
    m_hubsCard->setTitle(auditSummary(audit));
    m_fixAll->setEnabled(std::ranges::any_of(audit.findings, &AuditFinding::isFixCertain));
}

void AuditPage::showAudit(const std::shared_ptr<const Audit>& audit, const std::shared_ptr<const Repository>& of)
{
    m_audit = audit;
    m_audited = of;
    const QList<NodeTypeBar::Entry> types = nodeTypesOf(*audit, document().plan());
    m_types->showTypes(types);
    QStringList& suggested = m_selections->listingModel().completions[int(SelectionColumn::Node)];
    suggested.clear();
    for (const NodeTypeBar::Entry& type : types)
        suggested.append(type.name);

    QStringList names;
    for (const TextFile& file : hubs().currentFiles().files)
        names.append(QFileInfo(file.name).fileName() + (file.isEdited() ? tr(" (edited)") : QString()));
    static const QRegularExpression folders(R"((?<=^|\s)/(\S+/)+)");
    m_notes->setText((QStringList{names.join(tr(", then ")) + u'.'} + hubs().repository()->notes)
                         .join(u' ')
                         .append(m_remarks)
                         .remove(folders));
    const QList<RepositoryHub>& all = hubs().repository()->hubs;
    m_card->setTitle((all.size() > 1 ? all.value(hubs().current()).name + ", " : QString()) + auditSummary(*audit));
    m_selections->showListing(selectionListing(*audit));
    m_findings->showFindings(locatedFindings(*audit));
    m_fixAll->setEnabled(std::ranges::any_of(audit->findings, &AuditFinding::isFixCertain));
}

void AuditPage::showChart()
{
    if (!m_audit)
        return;
    const AuditedSelection selection = (m_audit->selections + m_audit->otherPods).value(m_selections->currentRow());
    m_chart->showSnapshot(Snapshot(m_audit, &m_audit->evaluation),
                          {selection.fit ? selection.fit->node : -1, selection.workload.id});
}

void AuditPage::select(const Place& fit)
{
    const QList<AuditedSelection> rows = m_audit->selections + m_audit->otherPods;
    if (const auto found = std::ranges::find(rows, std::optional(fit), &AuditedSelection::fit); found != rows.end())
        m_selections->goTo(int(found - rows.begin()));
}

void AuditPage::tellOfDisk(const QStringList& reloaded, const QStringList& inConflict)
{
    const auto named = [](QStringList paths) {
        for (QString& path : paths)
            path = QFileInfo(path).fileName();
        return someOf(paths);
    };
    if (!inConflict.isEmpty())
        announce(this,
                 tr("%1 changed on disk, so your edits cannot be saved over it. Files > Discard the edits loads it.")
                     .arg(named(inConflict)),
                 true);
    else if (!reloaded.isEmpty())
        announce(this, tr("%1 changed on disk, and was reloaded.").arg(named(reloaded)));
}

void AuditPage::edit(const QString& label, const std::function<QStringList(Repository&, Progress&)>& change)
{
    const std::shared_ptr<const Repository> before = hubs().repository();
    Repository files = *before;
    QStringList remarks;
    try {
        if (!runWithProgress(this, tr("Working…"), [&](Progress& progress) { remarks = change(files, progress); }) ||
            before != hubs().repository())
            return;
    } catch (const MoveRefusal&) {
        throw;
    } catch (const InputError& error) {
        ErrorBubble::showAt(m_selections->viewport(), m_selections->visualRect(m_selections->currentIndex()),
                            error.inFile(error.file().section(u'/', -1)).message());
        return;
    }
    hubs().commit(label, files);
    m_remarks = remarks.isEmpty() ? QString() : u'\n' + remarks.mid(0, 3).join(u' ');
}

void AuditPage::editCell(int row, int column, const QString& text)
{
    if (!m_audit || row < 0)
        return;
    if (row >= m_audit->selections.size()) {
        ErrorBubble::showAt(m_selections->viewport(), m_selections->visualRect(m_selections->currentIndex()),
                            tr("this pod is no entry of the menu; change it in the file"));
    } else if (const AuditedSelection& selection = m_audit->selections[row];
               SelectionColumn(column) == SelectionColumn::Node && !selection.fit &&
               instancesNamedBy(selection.workload.restrictions()).isEmpty()) {
        sayWhichPool(AuditedSelection(selection), text.trimmed());
    } else if (SelectionColumn(column) == SelectionColumn::Node) {
        move({.moves = {{{}, text.trimmed()}}, .selection = row});
    } else {
        edit(tr("change %1").arg(m_audit->selections[row].label()),
             [=, hub = hubs().currentFiles(), plan = document().plan()](Repository& files, Progress&) {
                 setSize(files, auditHub(hub, plan), row,
                         SelectionColumn(column) == SelectionColumn::Cpu ? Resource::Cpu : Resource::Memory,
                         SelectionColumn(column) == SelectionColumn::Limit, text);
                 return QStringList();
             });
    }
}

void AuditPage::sayWhichPool(const AuditedSelection& selection, const QString& pool)
{
    const SelectorTerm& selector = selection.workload.restrictions().selector;
    const auto label = std::ranges::find_if(
        selector, [](const Requirement& each) { return each.isEquality() && !isOnAllUserNodes(each.key); });
    const HubPool meant = label == selector.end() ? HubPool{hubs().currentFiles().name, {}, pool}
                                                  : HubPool{{}, label->key + u'=' + label->values.first(), pool};
    const auto say = [&](Plan& plan) {
        poolsNamed(plan, pool);
        plan.hubPools.append(meant);
    };
    if (const auto error = document().edit(tr("say which pool is meant"), say))
        ErrorBubble::showAt(m_selections->viewport(), m_selections->visualRect(m_selections->currentIndex()),
                            error->cause());
    else
        announce(this, tr("The plan now says that %1 means %2. The hub's files stay as they are.")
                           .arg(meant.hub + meant.label, pool));
}

void AuditPage::move(ResizeRequest request)
{
    request.hub = hubs().current();
    moveOrAsk(this, [&](const MoveConsent& consent) {
        const Plan given = document().plan();
        QList<Pool> pools = given.nodes;
        request.isForced = consent.isForced;
        edit(tr("move to %1").arg(request.moves.first().to), [&](Repository& files, Progress& progress) {
            const Moved moved = moveHubs(files, given, request, consent.poolsPath, progress);
            pools = moved.plan.nodes;
            return resizeNotes(moved);
        });
        std::ignore = document().edit(tr("add the new pool"), [&](Plan& plan) { plan.nodes = pools; });
    });
}

void AuditPage::applyFix(const Fix& fix, int row)
{
    if (m_audited != hubs().repository())
        return; // Its edits point into an older text.
    const AuditFinding finding = m_audit->findings[row];
    select(fix.place);
    if (finding.edits.isEmpty()) {
        QGuiApplication::clipboard()->setText(*fix.value);
        announce(this, tr("Copied %1. Put it in the file, which is then reloaded.").arg(*fix.value));
        return;
    }
    edit(tr("fix line %1").arg(finding.origin.line), [&, audit = m_audit](Repository& files, Progress&) {
        applyFixes(files, {finding}, audit->findings);
        return QStringList();
    });
}

void AuditPage::askAndAdopt()
{
    if (!m_audit)
        return;
    Adoption adoption;
    if (!attempt(this, tr("No menu can be made from these profiles."), [&] { adoption = adopt(*m_audit); }))
        return;
    auto* table = new ResultView(tr("Changes"));
    table->showListing(adoptionListing(adoption.changes));
    auto* card = new Card(tr("What each selection would get"));
    card->layout()->addWidget(noteLabel(
        tr("A plan cuts its choices from the node, so the figures move. Those that fall by more than 5% are marked.")));
    card->setBody(table);
    QDialog dialog(this);
    frameDialog(dialog, tr("Design a new menu"), card, tr("Make the plan"));
    if (dialog.exec() == QDialog::Accepted)
        emit planOffered(adoption.plan);
}

} // namespace nodefit
