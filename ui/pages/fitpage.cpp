#include "ui/pages/fitpage.h"

#include "core/model/defaults.h"
#include "ui/dialogs/cataloguedialog.h"
#include "ui/dialogs/importdialog.h"
#include "ui/dialogs/nexttypedialog.h"
#include "ui/pages/overflowbutton.h"
#include "ui/pages/settings.h"
#include "ui/widgets/layouts.h"

#include "core/present/workloadwords.h"
#include <QBoxLayout>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSplitter>
#include <QStyle>
#include <QVBoxLayout>

namespace nodefit {

FitPage::FitPage(Document& document, WorkloadKind kind)
    : DocumentPage(document), m_kind(kind),
      m_nodes(new TableCard(document, nodeTable(infoOf(kind).scheduler), tr("Node types"))),
      m_shapes(new TableCard(document, shapeTable(kind), wordsFor(kind).table)), m_refusal(new RefusalBar(document)),
      m_charts(new ChartCard), m_findings(new FindingsView)
{
    if (kind == WorkloadKind::Choice)
        addSharingEditors();
    addNodeSources();
    m_findings->applyFixesTo(document);
    if (kind == WorkloadKind::Pod) {
        m_search = new SearchBox(shapes(), 2);
        m_search->isOfNoInterest = [this](int row) {
            const Place place = shapes().planModel().placeOf(row);
            const Snapshot snapshot = this->document().snapshot();
            return place.node >= 0 && snapshot->isMeantForOthers(snapshot->fitAt(place));
        };
        m_search->setToolTip(tr("A search also finds the pods that are meant for other pools"));
        m_shapes->addControl(m_search);
    }
    m_nodes->addRowButtons();
    m_shapes->addRowButtons();
    m_shapes->addButton(m_shapes->addAction(tr("Export…"), this, &FitPage::exportsWanted));
    m_shapes->layout()->addWidget(m_refusal);
    auto* findingsCard = new Card(tr("Findings"));
    findingsCard->setBody(m_findings);
    m_columns = splitter(Qt::Horizontal, {m_shapes, kind == WorkloadKind::Flavour ? withJobCard(m_charts) : m_charts});
    m_rows = splitter(Qt::Vertical, {m_nodes, m_columns, findingsCard});
    m_rows->setStretchFactor(1, 1);
    fillWith(this, m_rows);
    startAt(&nodes());
    for (const QSplitter* parts : {m_rows, m_columns})
        connect(parts, &QSplitter::splitterMoved, this, [this] { m_sizedByUser = true; });
    for (const PlanView* table : {&nodes(), &shapes()})
        connect(table, &PlanView::currentRowChanged, this, [this] { showSelected(); });
    connect(&shapes(), &PlanView::columnsShown, this, &FitPage::shareOutSpace);
    connect(&m_charts->view(), &ChartView::placeChosen, this, &FitPage::select);

    connect(m_findings, &FindingsView::placeChosen, this, &FitPage::placeRequested);
}

void FitPage::addSharingEditors()
{
    for (const Setting& setting : sharingSettings()) {
        QWidget* editor = settingEditor(document(), setting);
        if (qobject_cast<QLineEdit*>(editor))
            editor->setFixedWidth(fontMetrics().horizontalAdvance("88.8%") + 18);
        m_nodes->addControl(mutedLabel(setting.label, editor));
        m_nodes->addControl(editor);
    }
    m_nodes->addControl(new OverflowButton(document()));
}

QWidget* FitPage::withJobCard(QWidget* charts)
{
    auto* job = new Card(tr("Job"));
    job->setBody(settingsForm(document(), jobSettings(), 2));
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(style()->pixelMetric(QStyle::PM_SplitterWidth));
    layout->addWidget(charts, 1);
    layout->addWidget(job);
    return column;
}

void FitPage::addNodeSources()
{
    QAction* import = nodes().addAction(tr("Import…"), this, [this] { importInto(this, document()); });
    QAction* pick = nodes().addAction(tr("Add from catalogue…"), Qt::CTRL | Qt::Key_K, this, [this] {
        const int before = nodes().planModel().rowCount();
        addFromCatalogue(this, document(), infoOf(m_kind).scheduler);
        if (nodes().planModel().rowCount() > before)
            nodes().goTo(before, "name");
    });
    pick->setIconText(tr("Catalogue…"));
    for (const bool isLarger : {false, true}) {
        nodes()
            .addAction(isLarger ? tr("Try the next larger type…") : tr("Try the next smaller type…"),
                       Qt::ALT | (isLarger ? Qt::Key_Right : Qt::Key_Left), this,
                       [this, isLarger] {
                           tryNextType(this, document(), nodes().planModel().placeOf(nodes().currentRow()).index,
                                       m_kind, isLarger);
                       })
            ->setShortcutContext(Qt::WidgetShortcut);
    }
    // The buttons find them by name, among the table's children.
    for (const auto& [action, name] : {std::pair(import, "import"), std::pair(pick, "catalogue")})
        action->setObjectName(QLatin1String(name));
    for (const TableCard* card : {m_nodes, m_shapes})
        connect(card, &TableCard::dumpPasted, this,
                [this](const QString& text) { importInto(this, document(), {}, text); });
}

void FitPage::refresh()
{
    const std::pair before(shapes().naturalWidth(), nodes().planModel().rowCount());
    showSelected();
    m_findings->showFindingsAbout(document().snapshot(), m_kind);
    if (before != std::pair(shapes().naturalWidth(), nodes().planModel().rowCount()))
        shareOutSpace();
}

void FitPage::startAfresh()
{
    for (PlanView* table : {&nodes(), &shapes()}) {
        const PlanModel& model = table->planModel();
        int row = std::max(0, model.rowCount() - 1);
        while (row > 0 && !isDefault(document().plan(), model.placeOf(row)))
            --row;
        table->goTo(row, model.spec().columns.first().field);
    }
    shareOutSpace();
    showSelected();
}

void FitPage::resizeEvent(QResizeEvent* /*event*/)
{
    shareOutSpace();
}

void FitPage::shareOutSpace()
{
    if (m_sizedByUser)
        return;
    layout()->activate();
    const int chrome = m_nodes->heightAroundBody() + 4;
    const int top =
        chrome + nodes().heightFor(std::clamp(nodes().planModel().rowCount(), 3, std::max(3, height() / 160)));
    const int bottom = chrome + (height() > 760 ? 4 : 3) * (fontMetrics().height() + 8);
    const int middle = height() - top - bottom - 2 * m_rows->handleWidth();
    m_rows->setSizes({top, middle, bottom});

    const int left = std::clamp(shapes().naturalWidth() + 16, width() / 2, width() * 2 / 3);
    m_columns->setSizes({left, width() - left - m_columns->handleWidth()});
}

void FitPage::showSelected()
{
    if (m_refreshing)
        return;
    const QScopedValueRollback refreshing(m_refreshing, true);
    const Snapshot snapshot = document().snapshot();
    nodes().showSnapshot(snapshot);
    const int node = nodes().currentRow() < 0 ? -1 : nodes().planModel().placeOf(nodes().currentRow()).node;
    shapes().showSnapshot(snapshot, node);
    if (m_search)
        m_search->apply();
    m_shapes->setTitle(node < 0 ? wordsFor(m_kind).table
                                : tr("%1 on %2").arg(wordsFor(m_kind).table, snapshot->plan.nodes[node].name));

    const Place selected{infoOf(m_kind).section, shapes().currentRow(), node};
    const WorkloadFit* row = node < 0 || selected.index < 0 ? nullptr : &snapshot->fitAt(selected);
    m_refusal->explain(*snapshot, row);
    m_charts->showSnapshot(snapshot, {node, row ? row->workload.id : WorkloadId{m_kind}});
}

void FitPage::select(const Place& place)
{
    if (const int row = nodes().planModel().rowOf(Place::ofNode(place.node)); row >= 0)
        nodes().goTo(row, place.section == Section::Nodes ? place.field : FieldKey());
    if (place.section != infoOf(m_kind).section)
        return;
    if (m_search && shapes().isRowHidden(place.index))
        m_search->setText(document().plan().pods[place.index].name);
    shapes().goTo(place.index, place.field);
}

void FitPage::reveal(const Place& place)
{
    if (place.section != Section::Settings) {
        select(place);
        (place.section == infoOf(m_kind).section ? shapes() : nodes()).setFocus();
    } else if (auto* editor = findChild<QWidget*>(place.field.path())) {
        editor->setFocus(Qt::TabFocusReason);
    }
}

} // namespace nodefit
