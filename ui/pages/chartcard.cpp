#include "ui/pages/chartcard.h"

#include "core/export/slugs.h"
#include "ui/charts/chartfiles.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/tabbutton.h"

#include <QAction>
#include <QButtonGroup>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>

namespace nodefit {
namespace {

enum Kind { Fill, Waterfall, HeatMap };

} // namespace

ChartCard::ChartCard() : Card({}), m_view(new ChartView), m_kinds(new QButtonGroup(this)), m_resource(new QComboBox)
{
    setAccessibleName(tr("Charts"));
    const QList<std::pair<QString, QString>> kinds{
        {tr("Fill"), tr("How each size fills the selected node")},
        {tr("Waterfall"), tr("From the advertised size to what is available")},
        {tr("Heat map"), tr("How many fit, over all node types and sizes")}};
    for (const auto& [text, help] : kinds) {
        auto* tab = new TabButton(text);
        tab->setToolTip(help);
        m_kinds->addButton(tab, int(m_kinds->buttons().size()));
        addLeading(tab);
    }
    m_kinds->button(Fill)->setChecked(true);
    m_resource->addItems({tr("Memory"), tr("CPU")});
    m_resource->setAccessibleName(tr("Resource"));
    addControl(m_resource);
    addButton(m_view->addAction(tr("Copy"), this, &ChartCard::copy));
    addButton(m_view->addAction(tr("Save…"), this, &ChartCard::save));
    m_view->setContextMenuPolicy(Qt::ActionsContextMenu);
    setBody(m_view);
    connect(m_kinds, &QButtonGroup::idClicked, this, &ChartCard::redraw);
    connect(m_resource, &QComboBox::currentIndexChanged, this, &ChartCard::redraw);
}

void ChartCard::showSnapshot(const Snapshot& snapshot, const Place& selected)
{
    m_snapshot = snapshot;
    m_selected = selected;
    redraw();
}

void ChartCard::redraw()
{
    const int kind = m_kinds->checkedId();
    std::optional<Chart> chart;
    if (m_selected.node >= 0) {
        const Resource resource =
            m_resource->currentIndex() == 0 ? Resource::Memory : m_snapshot->nodes[m_selected.node].room.processor;
        if (kind == Waterfall)
            chart = waterfallChart(*m_snapshot, m_selected.node, resource);
        else if (m_selected.index >= 0)
            chart = kind == Fill ? fillChart(*m_snapshot, m_selected, resource) : heatMap(*m_snapshot, m_selected);
    }
    m_resource->setEnabled(kind != HeatMap);
    for (QAction* action : m_view->actions())
        action->setEnabled(chart.has_value());
    m_view->setChart(m_snapshot, std::move(chart),
                     tr("The chart appears once there is a node and something to fit on it."));
}

void ChartCard::copy()
{
    if (const std::optional<Chart>& chart = m_view->chart()) {
        QGuiApplication::clipboard()->setImage(chartImage(*chart));
        announce(this, tr("Copied the chart."));
    }
}

void ChartCard::save()
{
    const QString path = askSavePath(this, tr("Save the chart"), slugOf(m_view->accessibleName(), "chart"),
                                     {tr("PNG image (*.png)"), tr("SVG drawing (*.svg)")});
    const std::optional<Chart>& chart = m_view->chart();
    if (chart && !path.isEmpty() && attempt(this, tr("The chart was not saved."), [&] { saveChart(*chart, path); }))
        announce(this, tr("Saved %1.").arg(path));
}

} // namespace nodefit
