#include "core/base/wording.h"
#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/formats/yamlwriter.h"
#include "core/model/calendar.h"
#include "core/simulation/minimums.h"
#include "core/workloads/demand.h"

namespace nodefit {

namespace {

constexpr qint64 secondsPerWeek = 7 * secondsPerDay;

/// Of several at one time it keeps the last, and holds each within its pool's bounds.
std::vector<MinimumChange> changesOver(const Plan& plan, qint64 days)
{
    std::vector<MinimumChange> changes;
    for (MinimumChange change : minimumChanges(plan, {.days = days})) {
        const Purchase& bounds = plan.nodes[change.pool].purchase;
        change.nodes = std::clamp(change.nodes, bounds.minNodes, bounds.maxNodes.value_or(unlimited));
        if (!changes.empty() && changes.back().time == change.time && changes.back().pool == change.pool)
            changes.pop_back();
        changes.push_back(change);
    }
    return changes;
}

ExportFile scheduleAsList(const Plan& plan)
{
    const bool isWeekly = daysOf(plan) >= 7 && std::ranges::all_of(plan.warmUp, [](const WarmUp& each) {
                              return each.days.numbered.isEmpty();
                          });
    YamlWriter yaml;
    yaml.comment(isWeekly
                     ? QString("Each week, set these pools' minimums at these local times.")
                     : QString("Set these pools' minimums at these local times. Day 1 is the first of the activity."));
    yaml.comment("Resize the pool too: the cluster autoscaler does not grow one just to reach its minimum.");
    yaml.comment("With activity.start and activity.time_zone in the plan, this export is a script that does both.");
    for (const auto& [time, pool, nodes] : changesOver(plan, isWeekly ? 21 : std::min(daysOf(plan), maxDays))) {
        // Of three weeks it takes the second, into which Sunday night runs on.
        if (isWeekly && qint64(time) / secondsPerWeek != 1)
            continue;
        const qint64 day = qint64(time) / secondsPerDay;
        yaml.item(yamlFlowMap({{"day", isWeekly ? formatDays({1 << day % 7}) : QString::number(day + 1)},
                               {"time", doubleQuoted(formatClock(Seconds(qint64(time) % secondsPerDay)))},
                               {"pool", yamlText(plan.nodes[pool].name)},
                               {"min_nodes", QString::number(nodes)}}));
    }
    return {"schedule.yaml", yaml.text()};
}

/// It only ever sets a minimum or adds nodes, since a lower count would end users' servers.
class ScheduleScript {
public:
    explicit ScheduleScript(const Plan& plan)
        : m_plan(plan), m_zone(plan.use.timeZone.toLatin1()),
          m_changes(changesOver(plan, std::min(daysOf(plan), maxDays)))
    {
    }

    ExportFile run()
    {
        m_script.line("#!/bin/sh");
        m_script.comment(QString("The warm-up from %1, in the time zone %2. Run it once, before the first day.")
                             .arg(m_plan.use.start->toString(Qt::ISODate), m_plan.use.timeZone));
        m_script.line("set -eu");
        require("CLUSTER", "the name of the cluster");
        for (int pool = 0; pool < m_plan.nodes.size(); ++pool) {
            std::vector<MinimumChange> own = m_changes;
            std::erase_if(own, [&](const MinimumChange& each) { return each.pool != pool; });
            if (!own.empty())
                addPool(pool, own);
        }
        return {"schedule.sh", m_script.text()};
    }

private:
    void require(const QString& variable, const QString& meaning)
    {
        m_script.line(QString(R"(export %1="${%1:?Set it to %2}")").arg(variable, meaning));
    }

    QDateTime momentOf(const MinimumChange& change) const
    {
        return momentIn(m_zone, *m_plan.use.start, Seconds(qint64(change.time)));
    }

    void addPool(int position, const std::vector<MinimumChange>& changes)
    {
        const Pool& pool = m_plan.nodes[position];
        const std::optional<Cloud> cloud = cloudOf(pool.platform());
        if (!cloud || pool.isKarpenter())
            throw PlanError(
                Place::setting({"activity", "start"}),
                Tr::tr("only a node group of EKS, GKE or AKS has a minimum that a script can set, and %1 is "
                       "none. Keep placeholders, or leave the start date out for a plain list")
                    .arg(pool.name));
        const QString name = shellWord(cloudNameOf(m_plan, position));
        m_script.line();
        if (cloud == Cloud::Aws) {
            findGroup(pool, name);
            addScheduledActions(changes);
            return;
        }
        m_script.comment(
            "This cloud has no schedule for a pool, so at(1) runs these. This machine must be up and logged in then.");
        if (cloud == Cloud::Gcp)
            require("LOCATION", "its region or zone");
        else
            require("RESOURCE_GROUP", "its resource group");
        for (const MinimumChange& change : changes) {
            m_script.line(QString("TZ=UTC at -t %1 <<'END'").arg(momentOf(change).toString("yyyyMMddHHmm")));
            for (const QString& command :
                 cloud == Cloud::Gcp ? commandsOfGke(pool, name, change.nodes) : commandsOfAks(name, change.nodes))
                m_script.line(command);
            m_script.line("END");
        }
    }

    void findGroup(const Pool& pool, const QString& name)
    {
        if (!pool.region().isEmpty())
            m_script.line("export AWS_REGION=" + shellWord(pool.region()));
        // EKS does not know the groups that eksctl makes by itself.
        if (std::get<Kubelet>(pool.agent).nodeGroup == NodeGroupKind::SelfManaged) {
            m_script.line(R"(group=$(aws autoscaling describe-auto-scaling-groups --filters \)");
            m_script.line(R"(    Name=tag:alpha.eksctl.io/cluster-name,Values="$CLUSTER" \)");
            m_script.line(QString(R"(    Name=tag:alpha.eksctl.io/nodegroup-name,Values=%1 \)").arg(name));
            m_script.line("    --query 'AutoScalingGroups[0].AutoScalingGroupName' --output text)");
            return;
        }
        m_script.line(
            QString(R"(group=$(aws eks describe-nodegroup --cluster-name "$CLUSTER" --nodegroup-name %1 \)").arg(name));
        m_script.line("    --query 'nodegroup.resources.autoScalingGroups[0].name' --output text)");
    }

    /// A group takes only 125 actions, so one that comes each week recurs.
    void addScheduledActions(std::vector<MinimumChange> changes)
    {
        m_script.comment("Auto Scaling adds nodes to reach a higher minimum. After a lower one, the cluster autoscaler "
                         "removes the empty ones.");
        while (!changes.empty()) {
            const MinimumChange first = changes.front();
            MinimumChange last = first;
            std::erase(changes, first);
            while (std::erase(changes, MinimumChange{last.time + secondsPerWeek, last.pool, last.nodes}) > 0)
                last.time += secondsPerWeek;
            const QDateTime local = momentOf(first).toTimeZone(m_zone);
            m_script.line(R"(aws autoscaling put-scheduled-update-group-action --auto-scaling-group-name "$group" \)");
            const QString action = QString("    --scheduled-action-name nodefit-%1 --min-size %2 --start-time %3")
                                       .arg(local.toString("yyyyMMdd-HHmm"), QString::number(first.nodes),
                                            momentOf(first).toString(Qt::ISODate));
            m_script.line(last == first ? action : action + " \\");
            if (last != first)
                m_script.line(QString("    --recurrence '%1 %2 * * %3' --time-zone %4 --end-time %5")
                                  .arg(local.time().minute())
                                  .arg(local.time().hour())
                                  .arg(local.date().dayOfWeek() % 7)
                                  .arg(shellWord(m_plan.use.timeZone),
                                       momentOf(last).addSecs(secondsPerMinute).toString(Qt::ISODate)));
        }
    }

    static QStringList commandsOfGke(const Pool& pool, const QString& name, qint64 nodes)
    {
        const QString where = R"(--cluster "$CLUSTER" --location "$LOCATION" --quiet)";
        QStringList commands{
            QString("zones=$(gcloud container node-pools describe %1 %2 --format 'value(locations.len())') &&")
                .arg(name, where),
            QString("    each=$(((%1 + zones - 1) / zones)) &&").arg(nodes),
            QString("    gcloud container node-pools update %1 %2 --enable-autoscaling %3")
                .arg(name, where,
                     pool.definition.isPerZone ? QString(R"(--min-nodes "$each")")
                                               : "--total-min-nodes " + QString::number(nodes))};
        if (nodes <= pool.purchase.minNodes)
            return commands;
        // GKE's autoscaler does not grow a pool to its minimum. A resize sets every zone, so none may have more.
        commands.last() += " &&";
        return commands
               << "    KUBECONFIG=$(mktemp) && export KUBECONFIG &&"
               << R"(    gcloud container clusters get-credentials "$CLUSTER" --location "$LOCATION" --quiet &&)"
               << QString(
                      "    running=$(kubectl get nodes -l cloud.google.com/gke-nodepool=%1 -o "
                      R"('jsonpath={range .items[*]}{.metadata.labels.topology\.kubernetes\.io/zone}{"\n"}{end}') &&)")
                      .arg(name)
               << R"(    echo "$running" | sort | uniq -c | awk -v each="$each" '$2 && $1 > each { exit 1 }' &&)"
               << QString(R"(    gcloud container clusters resize "$CLUSTER" --location "$LOCATION" --quiet )"
                          R"(--node-pool %1 --num-nodes "$each")")
                      .arg(name);
    }

    static QStringList commandsOfAks(const QString& name, qint64 nodes)
    {
        const QString where =
            QString(R"(--resource-group "$RESOURCE_GROUP" --cluster-name "$CLUSTER" --name %1)").arg(name);
        return {
            QString("max=$(az aks nodepool show %1 --query maxCount --output tsv) &&").arg(where),
            QString(R"(    az aks nodepool update %1 --update-cluster-autoscaler --min-count %2 --max-count "$max")")
                .arg(where)
                .arg(nodes)};
    }

    const Plan& m_plan;
    QTimeZone m_zone;
    std::vector<MinimumChange> m_changes;
    LineWriter m_script;
};

} // namespace

ExportFiles exportSchedule(const Evaluation& evaluation, const ExportOptions& /*options*/)
{
    const Plan& plan = evaluation.plan;
    if (plan.warmUp.isEmpty())
        throw InputError(Tr::tr("the plan has no warm-up. The forecast finds one that meets a target for the waits"));
    if (plan.use.start && plan.use.timeZone.isEmpty())
        throw PlanError(Place::setting({"activity", "start"}),
                        Tr::tr("a schedule from a start date needs a time zone too, such as America/Los_Angeles"));
    return {plan.use.start ? ScheduleScript(plan).run() : scheduleAsList(plan)};
}

} // namespace nodefit
