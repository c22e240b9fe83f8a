#include "ui/pages/settings.h"

#include "core/base/wording.h"

namespace nodefit {
namespace {

bool isOnKubernetes(const Plan& plan)
{
    return plan.flavours.isEmpty() || std::ranges::count(plan.nodes, Scheduler::Kubernetes, &Pool::scheduler) > 0;
}

} // namespace

QList<Setting> sharingSettings()
{
    return {{"policy", Tr::tr("Policy"),
             Tr::tr("proportional gives each choice its share of what is available, as guarantee and limit. classic "
                    "repeats 2i2c's first script, which sets no limits.")},
            {"headroom", Tr::tr("Headroom"),
             Tr::tr("Kept out of the shares, so that a daemon can grow without costing a user. Its cap is under Edit > "
                    "Plan settings.")},
            {"oversubscribe", Tr::tr("Oversubscribe"),
             Tr::tr("Divides the guarantees by this and leaves the limits, so that more users share a node.")}};
}

QList<Setting> jobSettings()
{
    return {
        {{"job", "name"}, Tr::tr("Name"), Tr::tr("The start of each job's ID.")},
        {{"job", "driver"},
         Tr::tr("Driver"),
         Tr::tr("automatic is docker if there is an image, and raw_exec if not."),
         Tr::tr("automatic")},
        {{"job", "image"}, Tr::tr("Image"), {}, Tr::tr("none")},
        {{"job", "command"},
         Tr::tr("Command"),
         Tr::tr("A line for /bin/sh. Without one, the image's own command runs, or one that prints the task's size."),
         Tr::tr("none")},
        {{"job", "datacenters"}, Tr::tr("Datacenters"), Tr::tr("Parted by commas; * is any.")},
        {{"job", "node_pool"},
         Tr::tr("Node pool"),
         Tr::tr("If empty, that of the nodes, or all if they are in several."),
         Tr::tr("automatic")},
        {{"job", "meta"}, Tr::tr("Meta keys"), Tr::tr("What a backend may pass to a run, parted by commas.")},
        {{"job", "cpu_hard_limit"},
         Tr::tr("Cap CPU at the flavour's MHz (Docker)"),
         Tr::tr("Sets cpu_hard_limit. Without it, MHz is only a weight, and a small task may use a whole idle core.")}};
}

QList<Setting> planSettings()
{
    return {
        {"name", Tr::tr("Plan name"), Tr::tr("The title of the report.")},
        {"menu", Tr::tr("Menu"),
         Tr::tr("by-node gives a profile for each node type. single gives one list of sizes, each on the smallest "
                "node type that offers it.")},
        {"menu_labels", Tr::tr("Labels in the menu"),
         Tr::tr("actual says what a user gets, rounded down. nominal says the share of the advertised size, which "
                "is more than the limit."),
         Tr::tr("automatic")},
        {"discount", Tr::tr("Discount"), Tr::tr("Taken off every price, typed or from the catalogue.")},
        {"currency", Tr::tr("Currency"),
         Tr::tr("A label for costs. Nothing is converted: the catalogue's prices are US dollars.")},
        {{"headroom_cap", "memory"}, Tr::tr("Headroom cap, memory"), Tr::tr("Headroom is its percentage, up to this.")},
        {{"headroom_cap", "cpu"}, Tr::tr("Headroom cap, CPU"), Tr::tr("Headroom is its percentage, up to this.")},
        {"volumes_per_user", Tr::tr("Volumes per user"),
         Tr::tr("Attached volumes of each user's pod: 1 for a home disk, 0 with NFS. Once it is stated, the "
                "catalogue's limits count too."),
         Tr::tr("not stated")},
        {{"fleet", "least_share"},
         Tr::tr("Choices get at least"),
         Tr::tr("Small nodes give a choice much less memory than its name. Those that give less than this are not "
                "used for it.")},
        {"gpu_resource", Tr::tr("GPU resource"), Tr::tr("The name under which the nodes offer their GPUs.")}};
}

QList<Setting> fleetSettings()
{
    return {
        {{"fleet", "survive"},
         Tr::tr("Survive"),
         Tr::tr("With any one node, or any one zone, gone, the rest still holds everything."),
         Tr::tr("no loss")},
        {"region", Tr::tr("Region"),
         Tr::tr("Whose list prices count, such as us-west-2. If empty, the catalogue's first for each cloud."),
         Tr::tr("default")},
        {{"fleet", "max_pools"}, Tr::tr("Max pools"), Tr::tr("The most pools that get nodes."), Tr::tr("any")},
        {{"fleet", "spare_nodes"}, Tr::tr("Spare nodes"), Tr::tr("Everything still fits with this many nodes gone.")},
        {{"fleet", "pin"},
         Tr::tr("Pin workloads"),
         Tr::tr("Part the workloads onto pools of their own, which hold them in any order of arrival. This changes "
                "their selectors.")}};
}

QList<Setting> autoscalerSettings()
{
    return {
        {{"autoscaler", "kind"},
         Tr::tr("Rules"),
         Tr::tr("The cluster autoscaler's are checked against the real one, and Karpenter's are not."),
         {},
         false,
         isOnKubernetes},
        {{"autoscaler", "boot"},
         Tr::tr("Boot time"),
         Tr::tr("From a node's request until it is ready. It is billed from its request."),
         Tr::tr("3m")},
        {{"autoscaler", "pull"},
         Tr::tr("Image pull"),
         Tr::tr("How long an image takes to come to a new node. If empty, a minute, or none where the boot time is "
                "given."),
         Tr::tr("automatic")},
        {{"autoscaler", "idle"}, Tr::tr("Idle time"), Tr::tr("A node goes once it has not been needed for this long.")},
        {{"autoscaler", "delay_after_add"},
         Tr::tr("Keep after growth"),
         Tr::tr("After a node was added, none is removed for this long.")},
        {{"autoscaler", "placeholders"},
         Tr::tr("Placeholders"),
         Tr::tr("Pods that hold room for this many users, and give way to them."),
         Tr::tr("automatic"),
         false,
         isOnKubernetes},
        {{"autoscaler", "placement"},
         Tr::tr("Placement"),
         Tr::tr(
             "pack picks the fullest node with room, as JupyterHub's user scheduler does. spread picks the emptiest."),
         Tr::tr("automatic")},
        {{"autoscaler", "start_timeout"},
         Tr::tr("Start timeout"),
         Tr::tr("A user who waits longer gets an error. It is the chart's singleuser.startTimeout, by default 5m."),
         Tr::tr("the hub's"),
         false,
         hasUsers}};
}

QList<Setting> activitySettings()
{
    return {
        {{"target", "wait"},
         Tr::tr("Wait under"),
         Tr::tr("The target. If empty, a minute for people and five for jobs."),
         Tr::tr("automatic")},
        {{"target", "share"}, Tr::tr("For this share"), Tr::tr("The share of the starts that should wait no longer.")},
        {{"activity", "days"},
         Tr::tr("Days in all"),
         Tr::tr("If empty, enough for every period."),
         Tr::tr("automatic")},
        {{"activity", "attendance"},
         Tr::tr("Attendance"),
         Tr::tr("It scales the periods or the history. For 30% more people, type 130.")},
        {{"activity", "cull"},
         Tr::tr("Culled after"),
         Tr::tr("A user's server runs on for this long after the user has left, by default 1h."),
         Tr::tr("the hub's"),
         false,
         hasUsers}};
}

QList<Setting> budgetSettings()
{
    return {
        {{"activity", "people"},
         Tr::tr("People"),
         Tr::tr("Those who share the cost. If empty, those of the history, or the most who come on one day."),
         Tr::tr("automatic")},
        {{"activity", "uncertainty"},
         Tr::tr("Uncertainty"),
         Tr::tr("By how much the attendance and the stays may be off. It gives the range.")},
        {{"activity", "start"},
         Tr::tr("First day"),
         Tr::tr(
             "A date such as 2027-01-11. With it and the time zone, the warm-up is exported as your cloud's commands."),
         Tr::tr("a Monday")},
        {{"activity", "time_zone"},
         Tr::tr("Time zone"),
         Tr::tr("That of the periods and the warm-up, such as Europe/Berlin."),
         Tr::tr("not stated")},
        {{"activity", "seed"}, Tr::tr("Seed"), Tr::tr("The same seed gives the same comings and goings.")}};
}

Setting harmSetting()
{
    return {{"advice", "harm"},
            Tr::tr("Harm at most"),
            Tr::tr("The share of the stays that may end in an eviction, or at their limit.")};
}

QList<Setting> adviceSettings()
{
    const QString unknown = Tr::tr("not known");
    return {
        {{"advice", "rule"},
         Tr::tr("Rule"),
         Tr::tr("arvados repeats crunchstat-summary of 2019: whole cores from the peak, and memory in steps of 95% of "
                "a GiB.")},
        {{"advice", "memory_margin"}, Tr::tr("Peak memory plus")},
        {{"advice", "cpu_percentile"},
         Tr::tr("CPU percentile"),
         Tr::tr("Weighted by time, so that one spike does not set it.")},
        {{"advice", "request_memory"},
         Tr::tr("Requested memory"),
         Tr::tr("What is asked for today, where the files do not say."),
         unknown},
        {{"advice", "request_cpu"},
         Tr::tr("CPU"),
         Tr::tr("What is asked for today, where the files do not say."),
         unknown}};
}

QList<Setting> backlogSettings()
{
    const QString unknown = Tr::tr("not known");
    return {{{"backlog", "allocated_memory"}, Tr::tr("Allocated memory"), {}, Tr::tr("GiB, or 512 MiB")},
            {{"backlog", "pending_memory"}, Tr::tr("Pending memory"), {}, Tr::tr("GiB, or 512 MiB")},
            {{"backlog", "allocated_cores"}, Tr::tr("Allocated cores"), {}, unknown},
            {{"backlog", "pending_cores"}, Tr::tr("Pending cores"), {}, unknown},
            {{"backlog", "allocated_containers"}, Tr::tr("Running containers"), {}, unknown},
            {{"backlog", "pending_containers"}, Tr::tr("Waiting containers"), {}, unknown},
            {{"backlog", "worker_memory"},
             Tr::tr("Memory of a worker"),
             Tr::tr("What YARN has on it, not the machine's."),
             Tr::tr("GiB, or 512 MiB")},
            {{"backlog", "worker_cores"}, Tr::tr("Cores of a worker"), {}, unknown},
            {{"backlog", "workers"}, Tr::tr("Workers now"), {}, unknown},
            {{"backlog", "container_memory"},
             Tr::tr("One container"),
             Tr::tr("Its memory. If empty, it follows from the figures above where all are of one size."),
             Tr::tr("automatic")}};
}

QList<Setting> scalingSettings()
{
    return {{{"backlog", "min"}, Tr::tr("Min workers"), Tr::tr("These are always primary.")},
            {{"backlog", "max"}, Tr::tr("Max workers"), {}, Tr::tr("no limit")},
            {{"backlog", "up_factor"},
             Tr::tr("Factor up"),
             Tr::tr("As Dataproc's scaleUpFactor: the part of the way to go at once.")},
            {{"backlog", "down_factor"}, Tr::tr("Factor down"), Tr::tr("As Dataproc's scaleDownFactor.")},
            {{"backlog", "preemptible"}, Tr::tr("Preemptible share")},
            {{"backlog", "preemptible_price"},
             Tr::tr("Their price/h"),
             Tr::tr("Of one, for an hour."),
             Tr::tr("the full price")},
            {{"backlog", "node"},
             Tr::tr("Node type"),
             Tr::tr("A node of the plan or a type of the catalogue, for its price."),
             Tr::tr("for the cost")}};
}

QList<Setting> reportSettings()
{
    return {{"name", Tr::tr("Title"), Tr::tr("The plan's name."), Tr::tr("Capacity plan")},
            {{"report", "author"}, Tr::tr("Author")},
            {{"report", "paper"}, Tr::tr("Paper")},
            {{"report", "notes"},
             Tr::tr("Notes"),
             Tr::tr("They stand on the first page, unless they are long."),
             {},
             true}};
}

QList<Setting> reportSections()
{
    const QStringList labels{Tr::tr("Scenarios"),
                             Tr::tr("Node types and heat maps"),
                             Tr::tr("Each node's waterfall and fill"),
                             Tr::tr("Alternatives considered"),
                             Tr::tr("The proposal"),
                             Tr::tr("The forecast"),
                             Tr::tr("Spark"),
                             Tr::tr("Measured usage"),
                             Tr::tr("YARN backlog"),
                             Tr::tr("Audit"),
                             Tr::tr("Findings"),
                             Tr::tr("Assumptions")};
    QList<Setting> sections;
    for (const char* key : reportPartKeys)
        sections.append({{"report", QString::fromLatin1(key)},
                         labels[sections.size()],
                         Tr::tr("It is left out anyway while there is nothing for it.")});
    sections[qsizetype(ReportPart::Spark)].isNeeded = [](const Plan& plan) { return !plan.spark.isEmpty(); };
    sections[qsizetype(ReportPart::Backlog)].isNeeded = [](const Plan& plan) {
        return !plan.backlog.allocated.isEmpty();
    };
    return sections;
}

} // namespace nodefit
