// Usage: placements PLAN < QUESTION
// It lets the conformance tests ask our scheduler about one pod after another. placements.py puts the questions.

#include "core/base/guard.h"
#include "core/planfile/planreader.h"
#include "core/scheduler/podscheduler.h"
#include "core/workloads/demand.h"

#include <QElapsedTimer>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <cstdio>

using namespace nodefit;

namespace {

class Interview {
public:
    Interview(const ClusterModel& model, const QJsonObject& question)
        : m_table(model), m_cluster(m_table),
          m_scoring(question[u"scoring"] == u"pack"_qs ? Scoring::Pack : Scoring::Spread),
          m_scheduler(m_cluster, m_scoring)
    {
        for (int index = 0; index < model.workloads.size(); ++index)
            m_workloads[model.workloads[index].id.key].append(index);
        for (const QJsonValue node : question[u"nodes"].toArray()) {
            m_cluster.addNode(groupOf(node[u"pool"].toString(), node[u"zone"].toString()), true);
            m_nodes.append(node[u"name"].toString());
        }
    }

    /// A pod that comes with the real scheduler's node is judged and then put there. Any other is placed by ours.
    QJsonObject answer(const QJsonObject& pod)
    {
        const int workload = workloadOf(pod);
        if (!pod.contains(u"node")) {
            const std::optional<Preemption> choice = m_scheduler.choose(workload);
            bind(pod[u"name"].toString(), workload, choice ? choice->node : -1);
            return {{"node", choice ? QJsonValue(m_nodes[choice->node]) : QJsonValue()}};
        }
        const QJsonObject verdict = judge(workload);
        for (const QJsonValue victim : pod[u"victims"].toArray()) {
            const auto id = int(m_podNames.lastIndexOf(victim.toString()));
            m_cluster.unbind({m_bound[id].first, id}, m_bound[id].second);
        }
        bind(pod[u"name"].toString(), workload, int(m_nodes.indexOf(pod[u"node"].toString())));
        return verdict;
    }

private:
    int groupOf(const QString& pool, const QString& zone) const
    {
        const auto found = std::ranges::find_if(m_table.groups, [&](const NodeGroup& group) {
            return m_table.model.offerings[group.pool].pool.name == pool && group.zone == zone;
        });
        if (found == m_table.groups.end())
            throw InputError("the plan has no pool " + pool + " in the zone " + zone);
        return int(found - m_table.groups.begin());
    }

    /// Pods of one name whose volumes are in different zones are different workloads.
    int workloadOf(const QJsonObject& pod) const
    {
        const QStringList zones = pod[u"volume_zones"].toVariant().toStringList();
        const QList<int> parts = m_workloads.value(pod[u"workload"].toString());
        for (const int part : parts) {
            const QList<VolumeZones>& volumes = m_table.model.workloads[part].restrictions().volumeZones;
            if ((volumes.isEmpty() || volumes.last().pods ? QStringList() : volumes.last().zones) == zones)
                return part;
        }
        throw InputError("the plan has no demand for " + pod[u"workload"].toString() + " with volumes in [" +
                         zones.join(u' ') + u']');
    }

    QJsonObject judge(int workload)
    {
        PodScheduler exhaustive(m_cluster, m_scoring, 0, m_cluster.places());
        const std::span<const int> nodes = exhaustive.feasibleNodes(workload);
        QJsonArray allowed;
        QJsonArray best;
        QJsonObject byPreemption;
        if (nodes.empty()) {
            const std::vector<Preemption> ways = preemptionsFor(m_cluster, workload, true);
            for (const Preemption& way : ways) {
                QJsonArray victims;
                for (const Cluster::BoundPod& victim : way.victims)
                    victims.append(m_podNames[victim.id]);
                byPreemption[m_nodes[way.node]] = victims;
                if (way.harm == ways.front().harm)
                    best.append(m_nodes[way.node]);
            }
        } else {
            NodeScorer scorer(m_cluster, m_scoring);
            const std::span<const int> scores = scorer.score(workload, nodes);
            for (size_t index = 0; index < nodes.size(); ++index) {
                allowed.append(m_nodes[nodes[index]]);
                if (scores[index] == std::ranges::max(scores))
                    best.append(m_nodes[nodes[index]]);
            }
        }
        return {{"allowed", allowed}, {"by_preemption", byPreemption}, {"best", best}};
    }

    void bind(const QString& name, int workload, int node)
    {
        if (node < 0)
            return;
        m_cluster.bind({workload, int(m_podNames.size())}, node);
        m_podNames.append(name);
        m_bound.emplace_back(workload, node);
    }

    SchedulingTable m_table;
    Cluster m_cluster;
    Scoring m_scoring;
    PodScheduler m_scheduler;
    QHash<QString, QList<int>> m_workloads;
    QStringList m_nodes;
    /// These two are in step, and a pod's id is its position. The pair is its workload and its node.
    QStringList m_podNames;
    std::vector<std::pair<int, int>> m_bound;
};

void answerAll(const QString& path)
{
    QFile input;
    input.open(stdin, QIODevice::ReadOnly);
    const QJsonObject question = QJsonDocument::fromJson(input.readAll()).object();
    const Plan plan = loadPlan(path).plan;
    QElapsedTimer clock;
    clock.start();
    const ClusterModel model = modelOf(plan, demandOf(plan));
    Interview interview(model, question);
    QJsonArray answers;
    for (const QJsonValue pod : question[u"pods"].toArray())
        answers.append(interview.answer(pod.toObject()));
    const QJsonObject all{{"pods", answers}, {"seconds", double(clock.nsecsElapsed()) / 1e9}};
    std::fputs(QJsonDocument(all).toJson().constData(), stdout);
}

} // namespace

int main(int argc, char* argv[])
{
    const std::optional<InputError> error = failureOf([&] { answerAll(QString::fromLocal8Bit(argv[argc - 1])); });
    if (error)
        std::fputs(qPrintable(error->message()), stderr);
    return error ? 2 : 0;
}
