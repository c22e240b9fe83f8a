#include "core/scheduler/podscheduler.h"

#include "core/base/wording.h"
#include "core/scheduler/nodefilter.h"

namespace nodefit {

PodScheduler::PodScheduler(Cluster& cluster, Scoring scoring, quint32 seed, size_t sample)
    : m_cluster(cluster), m_scorer(cluster, scoring), m_sample(sample), m_cursors(cluster.table().pools.size())
{
    if (seed != 0)
        m_chance.emplace(seed);
}

std::span<const int> PodScheduler::feasibleNodes(int workload)
{
    const std::vector<int>& pools = m_cluster.table().workloads[workload].pools;
    size_t inAll = 0;
    for (const int pool : pools)
        inAll += m_cluster.openNodes(pool).size();
    m_feasible.resize(std::max(m_feasible.size(), std::min(m_sample, inAll) + pools.size() + 1));
    size_t found = 0;
    const NodeFilter filter(m_cluster, workload);
    for (const int pool : pools) {
        const std::span<const int> open = m_cluster.openNodes(pool);
        if (open.empty())
            continue;
        const qint64* request = m_cluster.table().request(workload, pool);
        const size_t enough = found + (inAll <= m_sample ? open.size() : (m_sample * open.size() + inAll - 1) / inAll);
        size_t position = m_cursors[pool] < open.size() ? m_cursors[pool] : 0;
        for (size_t left = open.size(); left > 0 && found < enough;) {
            // Room is judged for a run of nodes at once, since a branch on each would mostly be mispredicted.
            const size_t run = std::min({left, open.size() - position, enough - found});
            size_t roomy = found;
            for (const int node : open.subspan(position, run)) {
                m_feasible[roomy] = node;
                roomy += m_cluster.hasRoom(node, request) ? 1 : 0;
            }
            for (size_t index = found; index < roomy; ++index) {
                m_feasible[found] = m_feasible[index];
                found += filter.admits(m_feasible[index]) ? 1 : 0;
            }
            left -= run;
            position = position + run == open.size() ? 0 : position + run;
        }
        m_cursors[pool] = position;
    }
    return std::span(m_feasible).first(found);
}

std::optional<Preemption> PodScheduler::choose(int workload)
{
    const std::span<const int> nodes = feasibleNodes(workload);
    if (nodes.empty()) {
        std::vector<Preemption> preemptions = preemptionsFor(m_cluster, workload);
        return preemptions.empty() ? std::nullopt : std::optional(std::move(preemptions.front()));
    }
    if (nodes.size() == 1)
        return Preemption{nodes.front()};
    const std::span<const int> scores = m_scorer.score(workload, nodes);
    const int best = std::ranges::max(scores);
    size_t turn = m_chance ? (*m_chance)() % std::ranges::count(scores, best) : 0;
    int chosen = -1;
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (scores[index] == best &&
            (m_chance ? turn-- == 0 : chosen < 0 || m_cluster[nodes[index]].serial < m_cluster[chosen].serial))
            chosen = nodes[index];
    }
    return Preemption{chosen};
}

PodSet PodScheduler::placeAll(std::span<const int> pods)
{
    const SchedulingTable& table = m_cluster.table();
    std::vector<int> pending(pods.begin(), pods.end());
    // A pod that has failed is tried again only after a change that could help it.
    int bindings = 0;
    int preemptions = 0;
    std::vector<int> failedAt(table.workloads.size(), -1);
    for (int before = -1; !pending.empty() && std::exchange(before, bindings) != bindings;) {
        for (const int workload : std::exchange(pending, {})) {
            const int now = table.relations.terms[workload].areHard() ? bindings : preemptions;
            const std::optional<Preemption> choice = failedAt[workload] == now ? std::nullopt : choose(workload);
            if (!choice) {
                failedAt[workload] = now;
                pending.push_back(workload);
                continue;
            }
            for (const Cluster::BoundPod& victim : choice->victims) {
                m_cluster.unbind(victim, choice->node);
                pending.push_back(victim.workload);
                ++preemptions;
            }
            m_cluster.bind({workload, bindings++}, choice->node);
        }
    }
    return countedByWorkload(std::move(pending));
}

PodSet countedByWorkload(std::vector<int> pods)
{
    std::ranges::sort(pods);
    PodSet counted;
    for (const int workload : pods) {
        if (counted.empty() || counted.back().workload != workload)
            counted.push_back({workload, 0});
        ++counted.back().count;
    }
    return counted;
}

PodSet inOrderOfSize(const SchedulingTable& table, PodSet pods)
{
    // A size is a share of what they all ask for, so that the order is the same whichever pools there are.
    const auto asked = [&](const PodCount& each, int column) {
        const std::vector<int>& pools = table.workloads[each.workload].pools;
        return pools.empty() ? 0 : double(table.request(each.workload, pools.front())[column]);
    };
    std::array<double, 2> total{1, 1};
    for (const PodCount& each : pods) {
        for (const int column : {0, 1})
            total[column] += asked(each, column) * double(each.count);
    }
    std::ranges::stable_sort(pods, {}, [&](const PodCount& each) {
        return std::pair<double, const QString&>(asked(each, 0) / total[0] + asked(each, 1) / total[1],
                                                 table.model.workloads[each.workload].label);
    });
    return pods;
}

PodSet inEasiestOrder(const SchedulingTable& table, PodSet pods)
{
    pods = inOrderOfSize(table, std::move(pods));
    std::ranges::reverse(pods);
    const Relations& relations = table.relations;
    std::vector<bool> isJoined(relations.counters.size());
    for (const PodCount& each : pods) {
        for (const Relations::Term& term : relations.terms[each.workload].affinities)
            isJoined[term.counter] = true;
    }
    // Pods that must be together come before others fill their nodes.
    std::vector<std::pair<int, int>> turns(table.workloads.size());
    for (const PodCount& each : pods) {
        const Relations::Terms& terms = relations.terms[each.workload];
        auto& [stage, choices] = turns[each.workload];
        stage = !terms.affinities.empty()                                                              ? 1
                : std::ranges::any_of(terms.countedIn, [&](int counter) { return isJoined[counter]; }) ? 0
                                                                                                       : 2;
        for (size_t group = 0; group < table.groups.size(); ++group)
            choices += table.standing(each.workload, int(group)).isAdmitted ? 1 : 0;
    }
    std::ranges::stable_sort(pods, {}, [&](const PodCount& each) { return turns[each.workload]; });
    return pods;
}

std::vector<int> podByPod(const PodSet& pods)
{
    if (sizeOf(pods) > million)
        throw InputError(Tr::tr("the demand has more than %1 pods, which are too many to place").arg(million));
    std::vector<int> all;
    for (const auto& [workload, count] : pods)
        all.insert(all.end(), count, workload);
    return all;
}

} // namespace nodefit
