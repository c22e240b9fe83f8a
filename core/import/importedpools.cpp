#include "core/import/importedpools.h"

#include "core/base/wording.h"
#include "core/fit/daemonsets.h"
#include "core/fit/poolfilter.h"
#include "core/fit/room.h"
#include "core/import/hostgroups.h"
#include "core/import/refreshing.h"
#include "core/kube/matching.h"
#include "core/kube/quantity.h"
#include "core/model/edits.h"
#include "core/model/labelsyntax.h"
#include "core/units/display.h"
#include "core/workloads/resolve.h"

#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

class PoolImporter {
public:
    PoolImporter(const Inventory& inventory, const Plan& plan, const QMap<QString, Pool>& earlierHosts)
        : m_inventory(inventory), m_plan(plan), m_earlierHosts(earlierHosts), m_preview{.notes = inventory.notes}
    {
    }

    ImportPreview run()
    {
        proposeHosts();
        proposeDaemons();
        for (const Pool& definition : m_inventory.definitions)
            proposeDefined(definition);
        for (const Pool& type : m_inventory.listed)
            proposeListed(type);
        if (!m_sizeless.isEmpty())
            m_preview.notes.append(
                Tr::tr("Left out, with no size and no node of that name: %1.").arg(allOf(m_sizeless)));
        return m_preview;
    }

private:
    /// Gives the rows of the preview for the pool of this name, the one with most nodes first.
    QList<Pool*> rowsOfPool(const QString& name)
    {
        for (int index = 0; index < m_plan.nodes.size(); ++index) {
            const Pool& pool = m_plan.nodes[index];
            if ((pool.placement.pool.isEmpty() ? pool.name : pool.placement.pool) == name &&
                std::ranges::count(m_preview.items, index, &ImportItem::replaces) == 0) {
                std::get<Pool>(m_preview.items.emplace_back(ImportItem{pool, index}).record).placement.pool = name;
                m_claimed.insert(index);
            }
        }
        QList<Pool*> rows;
        for (ImportItem& item : m_preview.items) {
            if (Pool& pool = std::get<Pool>(item.record);
                pool.placement.pool == name && pool.scheduler() == Scheduler::Kubernetes)
                rows.append(&pool);
        }
        std::ranges::stable_sort(rows, std::greater(), [](const Pool* pool) { return pool->purchase.running; });
        return rows;
    }

    void proposeDefined(Pool definition)
    {
        const QString region = m_preview.region.isEmpty() ? m_plan.pricing.region : m_preview.region;
        for (QString& zone : definition.placement.zones)
            zone = definition.platform() == Platform::Aks ? (region.isEmpty() ? QString("zone") : region) + u'-' + zone
                                                          : zone;
        const QList<Pool*> rows = rowsOfPool(definition.name);
        if (!rows.isEmpty() && !rows.first()->placement.zones.isEmpty() && definition.platform() == Platform::Aks &&
            region.isEmpty())
            definition.placement.zones.clear();
        qint64 others = 0;
        for (const Pool* row : rows.mid(1))
            others += row->purchase.running.value_or(0);
        for (Pool* row : rows)
            *row = redefined(*row, definition, row == rows.first() ? std::optional(others) : std::nullopt);
        if (!rows.isEmpty())
            return;
        if (!definition.machine()) {
            m_preview.notes.append(
                Tr::tr("The pool %1 was left out, since it has no node and the catalogue lacks its type.")
                    .arg(cited(definition.name)));
            return;
        }
        if (definition.isKarpenter())
            m_preview.notes.append(Tr::tr("The NodePool %1 has no node, so %2 stands in for its types.")
                                       .arg(cited(definition.name), definition.hardware.instance));
        // Where the nodes are known, a pool that is not among them has none.
        if (!m_inventory.hosts.isEmpty() || std::ranges::any_of(m_plan.nodes, &Pool::isMeasured))
            definition.purchase.running = 0;
        checkImported(definition, 0);
        m_preview.items.append({definition});
    }

    void proposeHosts()
    {
        using Match = bool (*)(const Pool&, const Pool&);
        // The closest first. A pool's name changes at an upgrade, and a machine's own name at any time.
        const std::array<Match, 5> matches{
            [](const Pool& node, const Pool& seen) {
                return node.name == seen.name && node.hardware.instance == seen.hardware.instance &&
                       node.placement.pool == seen.placement.pool;
            },
            [](const Pool& node, const Pool& seen) {
                return node.hardware.instance == seen.hardware.instance && node.placement.pool == seen.placement.pool &&
                       isAboutAsLarge(node, seen);
            },
            [](const Pool& node, const Pool& seen) {
                return node.name == seen.name &&
                       (node.hardware.instance.isEmpty() || node.hardware.instance == seen.hardware.instance) &&
                       mayBeOnePool(node, seen);
            },
            [](const Pool& node, const Pool& seen) {
                return node.hardware.instance == seen.hardware.instance && isAboutAsLarge(node, seen) &&
                       !seen.hardware.instance.isEmpty() && mayBeOnePool(node, seen);
            },
            [](const Pool& node, const Pool& seen) {
                return node.hardware.instance.isEmpty() && node.name == seen.hardware.instance;
            }};
        QList<HostGroup> groups = groupHosts(m_inventory);
        QSet<QString> regions;
        for (const Pool& host : m_inventory.hosts)
            regions.insert(host.machine() ? host.region() : QString());
        regions.remove({});
        m_preview.region = regions.size() == 1 && isRegionName(*regions.begin()) ? *regions.begin() : QString();
        for (HostGroup& group : groups) {
            if (group.type.hardware.gpuResource == m_plan.gpuResource)
                group.type.hardware.gpuResource.clear();
            if (runsNoDaemons(group.type))
                coverDaemons(group.type, {});
        }
        for (const HostGroup& group : groups)
            m_preview.items.append({group.type, -1, group.hosts});
        for (const Match match : matches) {
            for (qsizetype row = 0; row < groups.size(); ++row)
                claimNode(m_preview.items[row], groups[row].type, match);
        }
    }

    /// A node without daemon pods may only have just booted, so none of the cluster's DaemonSets must admit it either.
    bool runsNoDaemons(const Pool& pool) const
    {
        const auto admits = [&](const FoundWorkload& set) {
            return filterOn(workloadOf(DaemonSet{set.pod.name, {}, set.pod.constraints}, m_plan),
                            traitsOf(pool, m_plan))
                .admits();
        };
        return pool.scheduler() == Scheduler::Kubernetes && pool.daemons.isEmpty() &&
               !m_inventory.daemonPods.isEmpty() && !m_inventory.daemonSets.isEmpty() &&
               std::ranges::none_of(m_inventory.daemonSets, admits);
    }

    /// "users-a" and "users-1-31" may be; "users" and "core" are not.
    static bool mayBeOnePool(const Pool& node, const Pool& seen)
    {
        const auto stem = [](const QString& pool) { return pool.section(QRegularExpression("[-_/0-9]"), 0, 0); };
        return node.placement.pool.isEmpty() || node.placement.pool == seen.client().nodeClass ||
               stem(node.placement.pool) == stem(seen.placement.pool);
    }

    static bool isAboutAsLarge(const Pool& node, const Pool& seen)
    {
        const auto isClose = [&](Resource resource) {
            return std::abs(node.size()[resource].value_or(0) - seen.size()[resource].value_or(0)) <=
                   seen.size()[resource].value_or(0) / 10;
        };
        return seen.machine() || (isClose(Resource::Memory) &&
                                  isClose(seen.scheduler() == Scheduler::Nomad ? Resource::Mhz : Resource::Cpu));
    }

    void claimNode(ImportItem& item, const Pool& seen, const auto& match)
    {
        for (int index = 0; index < m_plan.nodes.size() && item.replaces < 0; ++index) {
            const Pool& node = m_plan.nodes[index];
            if (node.scheduler() != seen.scheduler() || m_claimed.contains(index) || !match(node, seen))
                continue;
            item.record = refreshed(node, seen);
            item.replaces = index;
            m_claimed.insert(index);
        }
    }

    void proposeDaemons()
    {
        const auto isSeen = [&](const QString& host) { return m_inventory.hosts.contains(host); };
        const bool hasNodes = std::ranges::any_of(
            m_inventory.hosts, [](const Pool& host) { return host.scheduler() == Scheduler::Kubernetes; });
        const bool hasClients = !hasNodes && !m_inventory.hosts.isEmpty();
        if (hasClients) {
            if (std::ranges::none_of(m_inventory.daemonPods.keys(), isSeen))
                m_preview.notes.append(
                    Tr::tr("No system jobs were measured. For those, import this too: %1").arg(allocationsCommand()));
            return;
        }

        if (m_inventory.running[Resource::Pods] > 0)
            m_preview.notes.append(
                Tr::tr("The running pods in this dump ask for %1 in all. Those of DaemonSets and static pods count "
                       "as daemons, and the others as workloads.")
                    .arg(describeSize(m_inventory.running)));
        if (m_inventory.daemonPods.isEmpty()) {
            if (hasNodes || m_inventory.running[Resource::Pods] > 0)
                m_preview.notes.append(
                    Tr::tr("No daemons were measured. For those, import kubectl get pods -A -o json too."));
        } else if (!hasNodes) {
            spreadDaemons();
        } else if (std::ranges::none_of(m_inventory.daemonPods.keys(), isSeen)) {
            m_preview.notes.append(Tr::tr("None of the daemons runs on these nodes. Are the files from one cluster?"));
        } else if (std::ranges::any_of(m_inventory.daemonPods,
                                       [](const DaemonPods& each) { return each.source == Source::Estimated; })) {
            m_preview.notes.append(
                Tr::tr("kubectl describe does not say which pods are daemons, so they were picked by their names."));
        }
    }

    void spreadDaemons()
    {
        bool isGuessed = false;
        for (int index = 0; index < m_plan.nodes.size(); ++index) {
            Pool node = m_plan.nodes[index];
            if (node.scheduler() != Scheduler::Kubernetes || m_inventory.running[Resource::Pods] == 0)
                continue;
            Pool seen;
            for (const Pool& host : m_earlierHosts) {
                if (host.hardware.instance == node.hardware.instance && host.placement.pool == node.placement.pool &&
                    m_inventory.daemonPods.contains(host.name))
                    coverDaemons(seen, m_inventory.daemonPods[host.name]);
            }
            if (seen.daemons.isEmpty()) {
                // Without knowing which machines are of this type, nothing is lowered, and nothing counts as measured.
                isGuessed = true;
                if (node.daemons.source != Source::Estimated)
                    overlay(seen.daemons, node.daemons);
                for (const DaemonPods& daemonPods : m_inventory.daemonPods)
                    coverDaemons(seen, daemonPods);
                seen.daemons.source = PartialResources(seen.daemons) == PartialResources(node.daemons)
                                          ? node.daemons.source
                                          : Source::Estimated;
            }
            overlay(node.daemons, seen.daemons);
            node.daemons.source = seen.daemons.source;
            if (!seen.placement.hostPorts.isEmpty())
                node.placement.hostPorts = seen.placement.hostPorts;
            m_preview.items.append({node, index});
        }
        if (m_preview.items.isEmpty())
            m_preview.notes.append(
                m_inventory.running[Resource::Pods] == 0
                    ? Tr::tr("Allocations do not say how large their nodes are: import the nodes with them.")
                    : Tr::tr("Pods do not say how large their nodes are: import kubectl get nodes -o json with them."));
        else if (isGuessed)
            m_preview.notes.append(Tr::tr("Without its nodes, a type gets the most daemons that any machine has. "
                                          "Import both together to measure them."));
    }

    void proposeListed(const Pool& listed)
    {
        const auto isIt = [&](const Pool& node) {
            return node.name == listed.name ||
                   (!node.hardware.instance.isEmpty() &&
                    (node.hardware.instance == listed.hardware.instance || node.hardware.instance == listed.name));
        };
        for (int index = 0; index < m_plan.nodes.size(); ++index) {
            if (m_claimed.contains(index) || !isIt(m_plan.nodes[index]))
                continue;
            m_preview.items.append({m_plan.nodes[index], index});
            m_claimed.insert(index);
        }
        bool isPlaced = false;
        for (ImportItem& item : m_preview.items) {
            if (auto& node = std::get<Pool>(item.record); (item.hosts > 0 || item.replaces >= 0) && isIt(node)) {
                node = relisted(node, listed);
                isPlaced = true;
            }
        }
        if (!isPlaced && listed.memory().value == 0)
            m_sizeless.append(listed.name);
        else if (!isPlaced)
            m_preview.items.append({listed});
    }

    const Inventory& m_inventory;
    const Plan& m_plan;
    const QMap<QString, Pool>& m_earlierHosts;
    ImportPreview m_preview;
    QSet<int> m_claimed;
    QStringList m_sizeless;
};

} // namespace

ImportPreview previewOfPools(const Inventory& inventory, const Plan& plan, const QMap<QString, Pool>& earlierHosts)
{
    return PoolImporter(inventory, plan, earlierHosts).run();
}

} // namespace nodefit
