#include "ui/pages/fitpage.h"

#include "core/plan/defaults.h"
#include "ui/pages/settings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QSplitter>

namespace nodefit {
namespace {

QSplitter* splitter(Qt::Orientation orientation, const QList<QWidget*>& parts)
{
    auto* result = new QSplitter(orientation);
    result->setChildrenCollapsible(false);
    for (QWidget* part : parts)
        result->addWidget(part);
    return result;
}

QString shapesTitle(Section section)
{
    if (section == Section::Choices)
        return FitPage::tr("Memory choices");
    return section == Section::Flavours ? FitPage::tr("Flavours") : FitPage::tr("Pods");
}

} // namespace

FitPage::FitPage(Document& document, Section section)
    : m_document(document), m_section(section),
      m_nodes(new TableCard(document, nodeTable(schedulerOf(section)), tr("Node types"))),
      m_shapes(new TableCard(document, shapeTable(section), shapesTitle(section))), m_charts(new ChartCard),
      m_exports(new ExportCard(section)), m_findings(new FindingsView(document)),
      m_left(splitter(Qt::Vertical, {m_shapes, m_exports}))
{
    if (section == Section::Choices)
        addSharingEditors();
    m_nodes->addRowButtons();
    m_shapes->addRowButtons();
    auto* findingsCard = new Card(tr("Findings"));
    findingsCard->setBody(m_findings);
    m_columns = splitter(Qt::Horizontal, {m_left, section == Section::Flavours ? withJobCard(m_charts) : m_charts});
    m_rows = splitter(Qt::Vertical, {m_nodes, m_columns, findingsCard});
    m_rows->setStretchFactor(1, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_rows);
    setFocusProxy(&nodes());

    // A hidden page keeps its old snapshot, and catches up when it is shown.
    connect(&document, &Document::changed, this, [this] {
        if (isVisible())
            refresh(false);
    });
    connect(&document, &Document::replaced, this, [this] {
        m_isFresh = true;
        if (isVisible())
            startOnTheDefault();
    });
    for (const QSplitter* parts : {m_rows, m_columns, m_left})
        connect(parts, &QSplitter::splitterMoved, this, [this] { m_sizedByUser = true; });
    for (const PlanView* table : {&nodes(), &shapes()})
        connect(table, &PlanView::currentRowChanged, this, [this] { refresh(true); });
    connect(&m_charts->view(), &ChartView::placeChosen, this, &FitPage::select);
    connect(&m_exports->preview(), &ExportPreview::placeChosen, this, &FitPage::select);
    connect(m_findings, &FindingsView::placeChosen, this, &FitPage::placeRequested);
}

void FitPage::addSharingEditors()
{
    for (const Setting& setting : sharingSettings()) {
        QWidget* editor = settingEditor(m_document, setting);
        if (qobject_cast<QLineEdit*>(editor))
            editor->setFixedWidth(fontMetrics().horizontalAdvance("88.8%") + 18);
        auto* label = new QLabel(setting.label);
        label->setForegroundRole(QPalette::PlaceholderText);
        label->setBuddy(editor);
        m_nodes->addControl(label);
        m_nodes->addControl(editor);
        m_nodes->addGap();
    }
}

QWidget* FitPage::withJobCard(QWidget* charts)
{
    auto* job = new Card(tr("Job"));
    job->setBody(settingsForm(m_document, jobSettings(), 2));
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(m_left->handleWidth());
    layout->addWidget(charts, 1);
    layout->addWidget(job);
    return column;
}

void FitPage::showEvent(QShowEvent* /*event*/)
{
    refresh(false);
    if (m_isFresh)
        startOnTheDefault();
}

void FitPage::startOnTheDefault()
{
    m_isFresh = false;
    for (PlanView* table : {&nodes(), &shapes()}) {
        const PlanModel& model = table->planModel();
        int row = std::max(0, model.rowCount() - 1);
        while (row > 0 && !isDefault(m_document.plan(), model.placeOf(row)))
            --row;
        table->goTo(row, model.spec().columns.first().field);
    }
    shareOutSpace();
    refresh(true);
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
    const Plan& plan = m_document.plan();
    int mostShapes = shapes().planModel().rowCount();
    if (m_section == Section::Choices) {
        for (const NodeType& node : plan.nodes)
            mostShapes = std::max(mostShapes, int(node.choices.size()));
    }
    const int chrome = m_nodes->heightAroundBody() + 4;
    const int top =
        chrome + nodes().heightFor(std::clamp(nodes().planModel().rowCount(), 3, std::max(3, height() / 160)));
    const int bottom = chrome + (height() > 760 ? 4 : 2) * (fontMetrics().height() + 8);
    const int middle = height() - top - bottom - 2 * m_rows->handleWidth();
    m_rows->setSizes({top, middle, bottom});
    const int table = std::min(chrome + shapes().heightFor(std::max(4, mostShapes)), middle * 2 / 3);
    m_left->setSizes({table, middle - table - m_left->handleWidth()});
    const int left = std::max(width() / 2, shapes().naturalWidth() + 16);
    m_columns->setSizes({left, width() - left - m_columns->handleWidth()});
}

void FitPage::refresh(bool scrollToSelected)
{
    if (m_refreshing)
        return;
    const QScopedValueRollback refreshing(m_refreshing, true);
    const Snapshot snapshot = m_document.snapshot();
    nodes().showSnapshot(snapshot);
    const int node = nodes().currentRow() < 0 ? -1 : nodes().planModel().placeOf(nodes().currentRow()).node;
    shapes().showSnapshot(snapshot, node);
    m_shapes->setTitle(node < 0 ? shapesTitle(m_section)
                                : tr("%1 on %2").arg(shapesTitle(m_section), snapshot->plan.nodes[node].name));

    const Place selected{m_section, shapes().currentRow(), node};
    m_charts->showSnapshot(snapshot, selected);
    m_exports->showSnapshot(snapshot, selected, scrollToSelected);
    m_findings->showSnapshot(snapshot);
}

void FitPage::select(const Place& place)
{
    if (const int row = nodes().planModel().rowOf(Place::ofNode(place.node)); row >= 0)
        nodes().goTo(row, place.section == Section::Nodes ? place.field : QString());
    if (place.section == m_section)
        shapes().goTo(place.index, place.field);
}

void FitPage::reveal(const Place& place)
{
    if (place.section != Section::Settings) {
        select(place);
        (place.section == m_section ? shapes() : nodes()).setFocus();
    } else if (auto* editor = findChild<QWidget*>(place.field)) {
        editor->setFocus(Qt::TabFocusReason);
    }
}

} // namespace nodefit
