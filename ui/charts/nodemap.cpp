#include "ui/charts/nodemap.h"

#include "core/base/wording.h"
#include "core/kube/podselection.h"
#include "core/units/display.h"

#include <cmath>

namespace nodefit {

namespace {

constexpr qreal mapTitleLines = 1.5;
constexpr qreal mapNodeLines = 4.2;
constexpr qreal mapRowLines = mapTitleLines + mapNodeLines + 1.5;
/// More nodes than this would be too thin to see, so a pool then shows an even sample.
constexpr size_t maxMappedNodes = 48;

struct NodeMap {
    struct Side {
        const ClusterModel* model;
        std::vector<const NodeLoad*> nodes;
        qint64 inAll = 0;
    };
    struct Row {
        QString name;
        std::vector<Side> sides;
    };

    Resource resource;
    QString stressed;
    QStringList titles;
    std::vector<Row> rows;

    double shareOf(const Side& side, const NodeLoad& node, int workload) const
    {
        const Offering& offering = side.model->offerings[node.offering];
        const Resource measured = resource == Resource::Cpu ? offering.room.processor : resource;
        return double((*offering.requests[workload])[measured]) /
               std::max(1.0, double(offering.room.schedulable[measured]));
    }

    void paintNode(Canvas& canvas, const QRectF& box, const Side& side, const NodeLoad& node) const
    {
        const Theme& theme = canvas.theme();
        canvas.fill(box, blend(theme.card, theme.border, 0.55), 2);
        double used = 0;
        for (const auto& [workload, count] : node.pods)
            used += shareOf(side, node, workload) * double(count);
        const QString name =
            side.model->offerings[node.offering].pool.name + (node.zone.isEmpty() ? QString() : ", " + node.zone);
        canvas.hotspots.append(
            {box, [name, used, pods = sizeOf(node.pods)] {
                 return name + u'\n' +
                        Tr::tr("%n pod(s) ask for %1 of it", nullptr, pluralFor(pods)).arg(displayPercent(used));
             }});
        qreal bottom = box.bottom();
        for (int turn = 0; const auto& [index, count] : node.pods) {
            const PlannedWorkload& workload = side.model->workloads[index];
            const qreal height = box.height() * shareOf(side, node, index) * double(count);
            const QRectF slice(box.left(), bottom - height, box.width(), height);
            const QString podNamespace = namespaceOf(workload.restrictions());
            const bool isStressed = stressed.isEmpty() || podNamespace == stressed;
            const QColor color = isStressed ? theme.accent : theme.system;
            canvas.fill(slice, turn++ % 2 == 0 ? color : blend(color, theme.card, 0.3));
            canvas.hotspots.append(
                {slice, [name, podNamespace, label = QString::number(count) + " × " + workload.label] {
                     return label + " (" + podNamespace + ")\n" + name;
                 }});
            bottom -= height;
        }
    }

    /// A gap and a label part the zones.
    void paintSide(Canvas& canvas, const QRectF& area, const Side& side, qreal pitch) const
    {
        const qreal line = canvas.lineHeight();
        qreal left = area.left();
        qreal zoneLeft = left;
        for (size_t index = 0; index < side.nodes.size(); ++index) {
            const NodeLoad& node = *side.nodes[index];
            paintNode(canvas, {left, area.top(), pitch - (pitch > 6 ? 2 : 1), mapNodeLines * line}, side, node);
            left += pitch;
            if (index + 1 < side.nodes.size() && side.nodes[index + 1]->zone == node.zone)
                continue;
            const bool fits = canvas.widthOf(node.zone) <= left - zoneLeft;
            canvas.text({zoneLeft, area.top() + mapNodeLines * line, left - zoneLeft, line}, Qt::AlignHCenter,
                        fits ? node.zone : node.zone.right(1), canvas.theme().muted);
            zoneLeft = left += line / 2;
        }
    }

    void paint(Canvas& canvas, const QRectF& area) const
    {
        const qreal line = canvas.lineHeight();
        const qreal width = (area.width() + line) / qreal(titles.size());
        size_t most = 1;
        for (const Row& row : rows) {
            for (const Side& side : row.sides)
                most = std::max(most, side.nodes.size());
        }
        const qreal pitch = std::clamp(std::floor((width - 2.6 * line) / qreal(most)), 2.0, 2 * line);
        for (qreal top = area.top(); const Row& row : rows) {
            for (qsizetype index = 0; index < titles.size() && top < canvas.visible().bottom(); ++index) {
                const Side& side = row.sides[index];
                const QRectF cell(area.left() + qreal(index) * width, top, width - line, mapTitleLines * line);
                const QString nodes = Tr::tr("%n node(s)", nullptr, pluralFor(side.inAll));
                const QString count =
                    side.inAll > std::ssize(side.nodes) ? Tr::tr("%1 of %2").arg(side.nodes.size()).arg(nodes) : nodes;
                canvas.text(cell, Qt::AlignLeft, titles[index].arg(row.name, count), canvas.theme().text, true,
                            Qt::ElideMiddle);
                paintSide(canvas, cell.translated(0, cell.height()), side, pitch);
            }
            top += mapRowLines * line;
        }
    }
};

NodeMap::Side sideOf(const ClusterModel& model, const std::vector<NodeLoad>& loads, const PoolChange& change)
{
    std::vector<const NodeLoad*> all;
    for (const NodeLoad& node : loads) {
        if (change.offerings.contains(node.offering))
            all.push_back(&node);
    }
    std::ranges::stable_sort(all, {}, &NodeLoad::zone);
    NodeMap::Side side{&model, {}, std::ssize(all)};
    for (size_t index = 0, shown = std::min(all.size(), maxMappedNodes); index < shown; ++index)
        side.nodes.push_back(all[index * all.size() / shown]);
    return side;
}

} // namespace

Chart nodeMap(const Proposal& proposal, Resource resource, const QString& stressed)
{
    const auto map = std::make_shared<NodeMap>(NodeMap{resource, stressed, {Tr::tr("%1 as proposed: %2")}});
    if (proposal.today)
        map->titles.prepend(Tr::tr("%1 today: %2"));
    QList<PoolChange> changes = proposal.changes;
    std::ranges::stable_sort(changes, std::greater(),
                             [](const PoolChange& each) { return std::max(each.today, each.nodes); });
    for (const PoolChange& change : std::as_const(changes)) {
        if (change.today + change.nodes == 0)
            continue;
        NodeMap::Row& row = map->rows.emplace_back(NodeMap::Row{change.name});
        if (proposal.today)
            row.sides.push_back(sideOf(proposal.modelOfToday(), proposal.nodesToday, change));
        row.sides.push_back(sideOf(proposal.model, proposal.nodes, change));
    }
    const qreal height = mapRowLines * qreal(map->rows.size());
    return {resource == Resource::Cpu ? Tr::tr("The CPU that pods ask for on each node")
                                      : Tr::tr("The memory that pods ask for on each node"),
            {30, height},
            {56, height},
            [map](Canvas& canvas, const QRectF& area) { map->paint(canvas, area); }};
}

} // namespace nodefit
