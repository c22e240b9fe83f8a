#include "core/import/proposal.h"

#include "core/import/hostgroups.h"
#include "core/import/importdetail.h"
#include "core/import/refreshing.h"
#include "core/io/wording.h"
#include "core/plan/edits.h"
#include "core/plan/fieldchanges.h"

#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

using Effect = ImportItem::Effect;

template <class Record>
auto& listOf(auto& plan)
{
    if constexpr (std::is_same_v<Record, NodeType>)
        return plan.nodes;
    else if constexpr (std::is_same_v<Record, Pod>)
        return plan.pods;
    else
        return plan.spark;
}

class Proposer {
public:
    Proposer(const Survey& survey, const Plan& plan, const QMap<QString, NodeType>& earlierHosts)
        : m_survey(survey), m_plan(plan), m_earlierHosts(earlierHosts), m_proposal{.notes = survey.notes}
    {
    }

    Proposal run()
    {
        proposeHosts();
        proposeDaemons();
        for (const NodeType& type : m_survey.listed)
            proposeListed(type);
        for (const Pod& pod : m_survey.pods)
            proposeNamed(pod, m_plan.pods);
        for (const SparkApp& app : m_survey.spark)
            proposeNamed(app, m_plan.spark);
        if (!m_sizeless.isEmpty())
            m_proposal.notes.append(
                Tr::tr("Left out, with no size and no node of that name: %1.").arg(allOf(m_sizeless)));
        if (m_proposal.items.isEmpty())
            throw InputError(Tr::tr("there is nothing to import. %1").arg(m_proposal.notes.join(u' ')).trimmed());
        for (ImportItem& item : m_proposal.items)
            describe(item);
        return m_proposal;
    }

private:
    void proposeHosts()
    {
        using Match = bool (*)(const NodeType&, const NodeType&);
        // The closest first. A pool's name changes at an upgrade, and a machine's own name at any time.
        const std::array<Match, 4> matches{[](const NodeType& node, const NodeType& seen) {
                                               return node.instance == seen.instance && node.pool == seen.pool &&
                                                      isAboutAsLarge(node, seen);
                                           },
                                           [](const NodeType& node, const NodeType& seen) {
                                               return node.name == seen.name &&
                                                      (node.instance.isEmpty() || node.instance == seen.instance) &&
                                                      mayBeOnePool(node, seen);
                                           },
                                           [](const NodeType& node, const NodeType& seen) {
                                               return node.instance == seen.instance && isAboutAsLarge(node, seen) &&
                                                      !seen.instance.isEmpty() && mayBeOnePool(node, seen);
                                           },
                                           [](const NodeType& node, const NodeType& seen) {
                                               return node.instance.isEmpty() && node.name == seen.instance;
                                           }};
        QList<HostGroup> groups = groupHosts(m_survey);
        for (HostGroup& group : groups) {
            if (group.type.gpuResource == m_plan.gpuResource)
                group.type.gpuResource.clear();
        }
        for (const HostGroup& group : groups)
            m_proposal.items.append({group.type, Effect::Add, -1, group.hosts});
        for (const Match match : matches) {
            for (qsizetype row = 0; row < groups.size(); ++row)
                claimNode(m_proposal.items[row], groups[row].type, match);
        }
    }

    /// "users-a" and "users-1-31" may be; "users" and "core" are not.
    static bool mayBeOnePool(const NodeType& node, const NodeType& seen)
    {
        const auto stem = [](const QString& pool) { return pool.section(QRegularExpression("[-_0-9]"), 0, 0); };
        return node.pool.isEmpty() || stem(node.pool) == stem(seen.pool);
    }

    static bool isAboutAsLarge(const NodeType& node, const NodeType& seen)
    {
        const auto isClose = [&](Resource resource) {
            return std::abs(node.size()[resource].value_or(0) - seen.size()[resource].value_or(0)) <=
                   seen.size()[resource].value_or(0) / 10;
        };
        return seen.machine() || (isClose(Resource::Memory) &&
                                  isClose(seen.scheduler() == Scheduler::Nomad ? Resource::Mhz : Resource::Cpu));
    }

    void claimNode(ImportItem& item, const NodeType& seen, const auto& match)
    {
        for (int index = 0; index < m_plan.nodes.size() && item.replaces < 0; ++index) {
            const NodeType& node = m_plan.nodes[index];
            if (node.scheduler() != seen.scheduler() || m_claimed.contains(index) || !match(node, seen))
                continue;
            item.record = refreshed(node, seen);
            item.replaces = index;
            m_claimed.insert(index);
        }
    }

    void proposeDaemons()
    {
        const auto isSeen = [&](const QString& host) { return m_survey.hosts.contains(host); };
        const bool hasNodes = std::ranges::any_of(
            m_survey.hosts, [](const NodeType& host) { return host.scheduler() == Scheduler::Kubernetes; });
        if (m_survey.running[Resource::Pods] > 0)
            m_proposal.notes.append(
                Tr::tr("Running pods ask for %1 in all. Only those of DaemonSets and static pods count as daemons.")
                    .arg(describeSize(m_survey.running)));
        if (m_survey.residents.isEmpty()) {
            if (hasNodes || m_survey.running[Resource::Pods] > 0)
                m_proposal.notes.append(
                    Tr::tr("No daemons were measured. For those, import kubectl get pods -A -o json too."));
        } else if (!hasNodes) {
            spreadDaemons();
        } else if (std::ranges::none_of(m_survey.residents.keys(), isSeen)) {
            m_proposal.notes.append(Tr::tr("None of the daemons runs on these nodes. Are the files from one cluster?"));
        } else if (std::ranges::any_of(m_survey.residents,
                                       [](const Residents& each) { return each.source == Source::Estimated; })) {
            m_proposal.notes.append(
                Tr::tr("kubectl describe does not say which pods are daemons, so they were picked by their names."));
        }
    }

    void spreadDaemons()
    {
        bool isGuessed = false;
        for (int index = 0; index < m_plan.nodes.size(); ++index) {
            NodeType node = m_plan.nodes[index];
            if (node.scheduler() != Scheduler::Kubernetes)
                continue;
            NodeType seen;
            for (const NodeType& host : m_earlierHosts) {
                if (host.instance == node.instance && host.pool == node.pool && m_survey.residents.contains(host.name))
                    coverDaemons(seen, m_survey.residents[host.name]);
            }
            if (seen.daemons == Figures()) {
                // Without knowing which machines are of this type, nothing is lowered, and nothing counts as measured.
                isGuessed = true;
                seen = {.daemons = node.daemonsSource == Source::Estimated ? Figures() : node.daemons};
                for (const Residents& residents : m_survey.residents)
                    coverDaemons(seen, residents);
                seen.daemonsSource = seen.daemons == node.daemons ? node.daemonsSource : Source::Estimated;
            }
            overlay(node.daemons, seen.daemons);
            node.daemonsSource = seen.daemonsSource;
            m_proposal.items.append({node, Effect::Change, index});
        }
        if (m_proposal.items.isEmpty())
            m_proposal.notes.append(
                Tr::tr("Pods do not say how large their nodes are: import kubectl get nodes -o json with them."));
        else if (isGuessed)
            m_proposal.notes.append(Tr::tr("Without its nodes, a type gets the most daemons that any machine has. "
                                           "Import both together to measure them."));
    }

    void proposeListed(const NodeType& listed)
    {
        const auto isIt = [&](const NodeType& node) {
            return node.name == listed.name ||
                   (!node.instance.isEmpty() && (node.instance == listed.instance || node.instance == listed.name));
        };
        for (int index = 0; index < m_plan.nodes.size(); ++index) {
            if (m_claimed.contains(index) || !isIt(m_plan.nodes[index]))
                continue;
            m_proposal.items.append({m_plan.nodes[index], Effect::Change, index});
            m_claimed.insert(index);
        }
        bool isPlaced = false;
        for (ImportItem& item : m_proposal.items) {
            if (auto& node = std::get<NodeType>(item.record); (item.hosts > 0 || item.replaces >= 0) && isIt(node)) {
                node = relisted(node, listed);
                isPlaced = true;
            }
        }
        if (!isPlaced && listed.memory().value == 0)
            m_sizeless.append(listed.name);
        else if (!isPlaced)
            m_proposal.items.append({listed, Effect::Add});
    }

    template <class Record>
    void proposeNamed(const Record& record, const QList<Record>& known)
    {
        const auto same = std::ranges::find(known, record.name, &Record::name);
        m_proposal.items.append({record, Effect::Add, same == known.end() ? -1 : int(same - known.begin())});
    }

    void describe(ImportItem& item) const
    {
        const auto detail = [&]<class Record>(const Record& record) {
            if (item.replaces < 0)
                return describeNew(record);
            const Record& before = listOf<Record>(m_plan)[item.replaces];
            if constexpr (std::is_same_v<Record, NodeType>)
                return changedFields(spelledOut(before, record), record).join(", ");
            else
                return changedFields(before, record).join(", ");
        };
        item.detail = std::visit(detail, item.record);
        if (item.replaces >= 0)
            item.effect = item.detail.isEmpty() ? Effect::Same : Effect::Change;
    }

    const Survey& m_survey;
    const Plan& m_plan;
    const QMap<QString, NodeType>& m_earlierHosts;
    Proposal m_proposal;
    QSet<int> m_claimed;
    QStringList m_sizeless;
};

} // namespace

void Proposal::applyTo(Plan& plan, bool ladder) const
{

    for (const ImportItem& item : items) {
        const auto apply = [&]<class Record>(const Record& record) {
            if (item.replaces >= 0) {
                listOf<Record>(plan)[item.replaces] = record;
            } else if constexpr (std::is_same_v<Record, NodeType>) {
                addNode(plan, record, ladder);
            } else {
                Record named = record;
                named.name = freeName(plan, record.name);
                listOf<Record>(plan).append(named);
            }
        };
        std::visit(apply, item.record);
    }
}

Place Proposal::placeIn(const Plan& plan) const
{
    constexpr std::array sections{Section::Nodes, Section::Pods, Section::Spark};
    const ImportItem& item = items.last();
    Place place{sections[item.record.index()]};
    place.index = item.replaces >= 0 ? item.replaces : recordCount(plan, place) - 1;
    return place.section == Section::Nodes ? Place::ofNode(place.index) : place;
}

Listing Proposal::listing() const
{
    const QStringList effects{Tr::tr("add"), Tr::tr("change"), Tr::tr("no change")};
    const auto kind = [](const ImportItem& item) {
        const NodeType* node = std::get_if<NodeType>(&item.record);
        return node                                       ? Tr::tr("%1 node").arg(platformName(node->platform))
               : std::holds_alternative<Pod>(item.record) ? Tr::tr("pod")
                                                          : Tr::tr("Spark application");
    };
    return ListingOf(items)
        .text(Tr::tr("Name"), &ImportItem::name)
        .text(Tr::tr("Kind"), kind)
        .count(Tr::tr("Machines"),
               [](const ImportItem& item) { return item.hosts > 0 ? std::optional(item.hosts) : std::nullopt; })
        .text(Tr::tr("Action"), [=](const ImportItem& item) { return effects[qsizetype(item.effect)]; })
        .text(Tr::tr("Figures"), &ImportItem::detail)
        .explained([](const ImportItem& item) { return item.detail; });
}

Proposal propose(const Survey& survey, const Plan& plan, const QMap<QString, NodeType>& earlierHosts)
{
    return Proposer(survey, plan, earlierHosts).run();
}

} // namespace nodefit
