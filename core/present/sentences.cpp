#include "core/present/sentences.h"

#include "core/base/wording.h"

#include <QCoreApplication>
#include <QHash>

namespace nodefit {
namespace {

struct SentenceTable {
    Q_DECLARE_TR_FUNCTIONS(SentenceTable)

public:
    struct Row {
        const char* key;
        const char* words;
    };

    /// A sentence that begins in lower case follows its message's subject and a colon.
    static constexpr Row rows[] = {
        // These are the findings about a proposal and a forecast.
        {"budget-never-met", QT_TR_NOOP("The budget %1 wants %2 of its %3 pods running, and so allows no disruption. A "
                                        "node that runs %4 can never be drained.")},
        {"consolidation-blocked", QT_TR_NOOP("Karpenter cannot consolidate all of %1.")},
        {"drill-blocked", QT_TR_NOOP("The %1 drill fails for %2.")},
        {"fails-drill", QT_TR_NOOP("The proposal fails the %1 drill for %2, which today's nodes do not.")},
        {"needs-its-nodes", QT_TR_NOOP("With fewer nodes in %1, the %2 drill would do worse than today for %3.")},
        {"needs-its-nodes.unjudged", QT_TR_NOOP("%1 keeps its nodes, since no drill can tell whether %2 survives their "
                                                "removal: nodefit does not model %3.")},
        {"more-exposed.node", QT_TR_NOOP("The proposal leaves more workloads with all their replicas on one node than "
                                         "today's nodes do. Raise the pool's maximum.")},
        {"more-exposed.zone", QT_TR_NOOP("The proposal leaves more workloads with all their replicas in one zone than "
                                         "today's nodes do. Raise the pool's maximum, or keep its zones.")},
        {"committed",
         QT_TR_NOOP("A commitment is paid for every hour, but %1 may shrink. Set its minimum to the number "
                    "that you commit to.")},
        {"dead-nodes", QT_TR_NOOP("A lost node counts towards the spread of %1 until it is deleted, which can keep "
                                  "pods Pending until then. Give the spread nodeTaintsPolicy=Honor.")},
        {"gap", QT_TR_NOOP("%1")},
        {"gave-up",
         QT_TR_NOOP("%1 of the %2 starts end before they get a node. Raise the pool's maximum, or have nodes ready.")},
        {"idle-warm-up",
         QT_TR_NOOP("%1 is warmed up, but nothing that comes may use it. Remove that row of the warm-up.")},
        {"left-out", QT_TR_NOOP("%1 × %2 would stay Pending.")},
        {"less-cpu", QT_TR_NOOP("On %1, the choice of %2 guarantees only %3, where it has %4 on %5.")},
        {"long-queue", QT_TR_NOOP("The queue is not done until %1 hours after the beginning.")},
        {"may-stay-pending.as-today",
         QT_TR_NOOP(
             "In %1 of %2 orders of arrival, up to %3 × %4 would stay Pending, as can happen on today's nodes.")},
        {"may-stay-pending.new", QT_TR_NOOP("In %1 of %2 orders of arrival, up to %3 × %4 would stay Pending.")},
        {"menu-only", QT_TR_NOOP("No demand is stated for the choices on %1, so they are in the menu and the node "
                                 "pools, but not in the cost.")},
        {"never-starts", QT_TR_NOOP("%1 fits no pool, and so never starts. Add a pool that takes it.")},
        {"no-price.bill", QT_TR_NOOP("%1")},
        {"no-price.forecast", QT_TR_NOOP("There is no price for %1.")},
        {"no-requests.proposal", QT_TR_NOOP("No CPU or memory is requested by %1, so no room is bought for what they "
                                            "use. Give them requests, or set them from their measured usage.")},
        {"no-spare", QT_TR_NOOP("Once a node is lost, %1 × %2 would stay Pending.")},
        {"not-checked.karpenter", QT_TR_NOOP("Karpenter's rules have not been checked against the real one.")},
        {"not-checked.nomad", QT_TR_NOOP("Nomad's pools grow and shrink here by the rules of Kubernetes' autoscaler. "
                                         "If you have none, use a number of fixed machines.")},
        {"not-modelled.volumes",
         QT_TR_NOOP("The forecast does not know which starts of %1 have a volume, and lets them all use any zone.")},
        {"not-modelled.commitment", QT_TR_NOOP("Committed nodes are billed here only while they run. Set the pool's "
                                               "minimum to those that you commit to.")},
        {"not-modelled.promise", QT_TR_NOOP("The promise does not cover %1, with rules that nodefit does not model or "
                                            "labels that the plan does not give.")},
        {"not-offered", QT_TR_NOOP("The proposal needs a choice that the menu lacks: %1 on %2.")},
        {"on-arm", QT_TR_NOOP("The proposal puts %1 on Arm nodes. Check that the images are built for arm64, or select "
                              "kubernetes.io/arch=amd64.")},
        {"on-spot",
         QT_TR_NOOP(
             "Only spot nodes take %1, which may be stopped at any time. Allow spot for them if that is meant.")},
        {"one-node", QT_TR_NOOP("There is only one node for %1. Let the fleet survive a node to cover its loss.")},
        {"one-zone", QT_TR_NOOP("%1 would not survive the loss of a zone, since its pools, volumes or rules need one. "
                                "Change those, or survive a node instead.")},
        {"other-default", QT_TR_NOOP("Most come with %1, but the menu of %2 starts on %3. Mark that choice as the "
                                     "default if it is meant for all.")},
        {"over-quota.limits", QT_TR_NOOP("At the peak the limits in the namespace %1 come to %2, but its quota allows "
                                         "%3, so the API server would refuse some pods.")},
        {"over-quota.requests", QT_TR_NOOP("At the peak the namespace %1 asks for %2, but its quota allows %3, so the "
                                           "API server would refuse some pods.")},
        {"past-the-end",
         QT_TR_NOOP("The period %1 goes on after day %2, where the forecast ends. Raise the days in all.")},
        {"placeholders-never-yield", QT_TR_NOOP("The placeholders of %1 never give way to a user, so they only cost "
                                                "money. Set scheduling.podPriority.enabled to true.")},
        {"queue", QT_TR_NOOP("At the peak, the pools' maximum makes the jobs of %1 wait for each other. The forecast "
                             "says for how long.")},
        {"starts-fail", QT_TR_NOOP("%1 of the %2 starts wait longer than the hub's timeout of %3, and would fail. Warm "
                                   "nodes up before them, keep placeholders, or raise singleuser.startTimeout.")},
        {"too-many-pools", QT_TR_NOOP("The workloads need %1 pools, although the plan allows %2.")},
        {"under-peak", QT_TR_NOOP("The periods bring about %1 of %2 at once, but the demand says %3. Raise that line, "
                                  "or remove it so that the periods decide.")},
        {"untainted-spot", QT_TR_NOOP("Nothing would keep %1 off the proposed spot nodes. Give the spot pool a taint, "
                                      "and the workloads that allow spot its toleration.")},

        // These say how a line of the budget comes about, and what that leaves out.
        {"budget.assumed-core", QT_TR_NOOP("One %1 is assumed for the hub itself")},
        {"budget.disks", QT_TR_NOOP("One for each node, while it runs")},
        {"budget.homes", QT_TR_NOOP("%1 disks of %2")},
        {"budget.hours", QT_TR_NOOP("%1 hours")},
        {"budget.no-core",
         QT_TR_NOOP("The nodes of the hub itself are not counted. Add their pool, or a cost named Core nodes.")},
        {"budget.no-homes",
         QT_TR_NOOP("Home storage is not counted, since its size is not known. Add a cost named Home storage.")},
        {"budget.node-hours", QT_TR_NOOP("%1 node-hours of %2")},
        {"budget.typed", QT_TR_NOOP("Typed")},
        {"budget.typed-monthly", QT_TR_NOOP("Typed, and counted by the hour")},

        // These say why a drill fails for a workload, and what would help.
        {"blocked.drain", QT_TR_NOOP("The drain of %1 never ends: the budget %2 waits for a pod that %3.")},
        {"blocked.no-controller", QT_TR_NOOP("It has no controller, so a drain would delete it for good.")},
        {"blocked.no-disruption", QT_TR_NOOP("The budget %1 allows no disruption, so its node cannot be drained.")},
        {"blocked.pending", QT_TR_NOOP("A pod stays Pending %1, since it %2.")},
        {"blocked.preempted", QT_TR_NOOP("It is preempted by %1 %2.")},
        {"blocked.rollout", QT_TR_NOOP("Its rollout hangs, since the new pod %1.")},
        {"blocked.several-budgets", QT_TR_NOOP("More than one budget selects it, so Kubernetes refuses to evict it.")},
        {"help.add-node", QT_TR_NOOP("Add a node to %1.")},
        {"help.add-node-in", QT_TR_NOOP("Add a node to %1 in %2.")},
        {"help.add-node-or-unavailable", QT_TR_NOOP("Add a node to %1, or give the rollout maxUnavailable: 1.")},
        {"help.add-pool", QT_TR_NOOP("Add a pool that takes it.")},
        {"help.add-zone", QT_TR_NOOP("Give its pool a node in another zone.")},
        {"help.autoscale", QT_TR_NOOP("Give %1 an autoscaler, or more nodes.")},
        {"help.budget", QT_TR_NOOP("Let the budget allow one disruption, or add a replica.")},
        {"help.company", QT_TR_NOOP("It must share a node with other pods, so a new node does not help. Give it a "
                                    "higher priority, or make its affinity a preference.")},
        {"help.controller", QT_TR_NOOP("Give it a controller, or wait until it ends.")},
        {"help.honour-taints",
         QT_TR_NOOP("Give the spread nodeTaintsPolicy: Honor, so that a cordoned node does not count.")},
        {"help.one-budget", QT_TR_NOOP("Keep only one of those budgets.")},
        {"help.other-zone", QT_TR_NOOP("It is held to that zone, so only a replica in another zone helps.")},
        {"help.raise-maximum", QT_TR_NOOP("Raise the maximum of %1, or give it more nodes.")},
        {"help.soften", QT_TR_NOOP("Make that rule a preference.")},
        {"help.unavailable", QT_TR_NOOP("Give the rollout maxUnavailable: 1.")},

        // These are the changes that savings take.
        {"saving.arm", QT_TR_NOOP("Move from %1 to %2. Every image must be built for arm64.")},
        {"saving.autoscaler", QT_TR_NOOP("Shrink %1, and let an autoscaler add nodes for the peak and after a loss.")},
        {"saving.commitment", QT_TR_NOOP("Commit to %1 node(s) for a year.")},
        {"saving.consolidation", QT_TR_NOOP("Let Karpenter consolidate %1.")},
        {"saving.fewer-nodes", QT_TR_NOOP("Run %1 of its %2 nodes, as proposed.")},
        {"saving.lower-minimum", QT_TR_NOOP("Lower the minimum of %1.")},
        {"saving.newer-type", QT_TR_NOOP("Move from %1 to %2.")},
        {"saving.requests", QT_TR_NOOP("Cut the requests of %1 to their measured use.")},
        {"saving.spot", QT_TR_NOOP("Move to spot nodes, which may all be taken back at once.")},

        // These are the findings about a plan.
        {"rule-never-holds.domains", QT_TR_NOOP("its %1 can never hold: it wants %2 domains, and its pools have %3.")},
        {"rule-never-holds.nobody",
         QT_TR_NOOP("its %1 can never hold: no workload of the plan has those labels in that namespace.")},
        {"allocatable-estimated", QT_TR_NOOP("allocatable is estimated by the rules of %1, and the counts take the "
                                             "low estimate. To measure it, import the output of %2")},
        {"allocatable-missing", QT_TR_NOOP("allocatable is not given, so the counts assume all of %1. A real node has "
                                           "less: pick its platform for an estimate, or import the output of %2")},
        {"allocatable-too-large", QT_TR_NOOP("%1 is allocatable, but the machine has only %2.")},
        {"bad-scenario", QT_TR_NOOP("%1")},
        {"classic-rounding",
         QT_TR_NOOP(
             "fits %1, not %2, because the classic policy rounds the guarantee up to %3. One more is short of %4.")},
        {"cores-unknown", QT_TR_NOOP("%1 reserves whole cores, and counts as 0 until the node says how many it has.")},
        {"cpu-not-capped.docker",
         QT_TR_NOOP("A flavour's MHz is a weight, not a cap: a small task may use a whole idle core.")},
        {"cpu-not-capped.exec",
         QT_TR_NOOP(
             "With the exec driver a flavour's MHz is a weight, not a cap: a small task may use a whole idle core.")},
        {"cpu-not-capped.raw-exec", QT_TR_NOOP("The job runs with raw_exec, which clients must enable and which caps "
                                               "neither CPU nor memory. Give it a Docker image to confine it.")},
        {"daemons-estimated",
         QT_TR_NOOP(
             "the daemons are a guess, at %1, and some clusters run twice that. Import the pods to measure them.")},
        {"daemons-estimated.one-margin",
         QT_TR_NOOP(
             "the daemons are a guess, at %1, and some clusters run twice that: %2. Import the pods to measure them.")},
        {"daemons-estimated.two-margins", QT_TR_NOOP("the daemons are a guess, at %1, and some clusters run twice "
                                                     "that: %2; %3. Import the pods to measure them.")},
        {"default-disk-binds",
         QT_TR_NOOP("fits %1, not %2, because Nomad sets aside its default %3 of disk for each and the node has %4.")},
        {"driver-missing", QT_TR_NOOP("its clients lack the job's driver, %1, so Nomad would place nothing there.")},
        {"fewer-than-intended", QT_TR_NOOP("fits %1, not %2, because %3.")},
        {"headroom-capped", QT_TR_NOOP("Headroom of %1 would be %2 on the largest node, but it is capped at %3.")},
        {"image-missing", QT_TR_NOOP("The job's driver is docker, but it has no image.")},
        {"menu-order", QT_TR_NOOP("Helm sorts a menu by its keys, so %1 will come before %2.")},
        {"mhz-estimated", QT_TR_NOOP("its %1 MHz come from the catalogue's clock speed, and Nomad may detect another. "
                                     "Import the node, or set cpu_total_compute = %1 in its client block.")},
        {"more-than-intended", QT_TR_NOOP("%1: the scheduler also fills the margin that the policy leaves.")},
        {"never-fits.anywhere", QT_TR_NOOP("%1 fits on no node, so it would stay pending. %2")},
        {"never-fits.choice", QT_TR_NOOP("never fits, so its users would stay Pending. It is short of %1.")},
        {"no-executor-limit", QT_TR_NOOP("dynamic allocation has no maximum, so only its start of %1 can be planned.")},
        {"no-headroom",
         QT_TR_NOOP(
             "Headroom is 0: a daemon that grows after a cluster upgrade would push one user off every full node.")},
        {"no-limits", QT_TR_NOOP("The classic policy sets no limits, so one user can take a whole node's memory. It "
                                 "ignores headroom and oversubscription.")},
        {"no-room.kubernetes", QT_TR_NOOP("no %1 left once the daemons run.")},
        {"no-room.nomad", QT_TR_NOOP("no %1 left for tasks.")},
        {"no-selector", QT_TR_NOOP("without an instance type or a label its choices have no node selector, so their "
                                   "users can land on other nodes.")},
        {"not-in-menu", QT_TR_NOOP("the single menu has %1 on a smaller node type, and not on this one.")},
        {"not-modelled.constraints",
         QT_TR_NOOP("nodefit does not model %1, so the scheduler may place fewer than it counts.")},
        {"operator-forecast", QT_TR_NOOP("Spark asks for %1, but the Spark operator tells YuniKorn %2.")},
        {"oversubscribed.pool", QT_TR_NOOP("memory is oversubscribed. A full node overflows %1.")},
        {"pool-or-class", QT_TR_NOOP("the job is sent to the node pool %1. If that is the nodes' class, move it to "
                                     "class, or import them again.")},
        {"daemons-unknown", QT_TR_NOOP("what OpenShift's own pods take of each node is not known, so the counts are "
                                       "too high. To measure it, import the output of %1")},
        {"named-for-another", QT_TR_NOOP("it is counted as %1, but its name is that of a type with %2.")},
        {"fix.use-type", QT_TR_NOOP("Make it %1")},
        {"price-is-old",
         QT_TR_NOOP("The list price of %1 is over a year old. Import the cloud's current prices, or type one.")},
        {"price-in-dollars", QT_TR_NOOP("Costs are labelled %1, but the catalogue's prices are US dollars, and nothing "
                                        "is converted. Type a price for %2.")},
        {"shared-selector", QT_TR_NOOP("its selector also matches %1, which holds other numbers of its users or is "
                                       "bought otherwise. Give them pools or labels of their own.")},
        {"some-zones", QT_TR_NOOP("it may use only the nodes in %1.")},
        {"system-jobs-unknown",
         QT_TR_NOOP(
             "No system jobs are counted on %1. If any run there, give them as daemons, or import the allocations.")},
        {"unknown-label",
         QT_TR_NOOP("whether it may use these nodes depends on their %1, which the plan does not give.")},
        {"unknown-node.demand", QT_TR_NOOP("The demand names the pool %1, which the plan does not have.")},
        {"unknown-shape", QT_TR_NOOP("The demand names %1, which is neither a flavour nor a pod.")},
        {"volumes-uncounted", QT_TR_NOOP("by the catalogue this type attaches %1, which holds %2 of them, not %3.")},
        {"volumes-uncounted.menu",
         QT_TR_NOOP("if each user has a disk, the node holds only %1, since this type attaches no more. State "
                    "the volumes per user in the plan's settings: 1 for disks, or 0 for homes on NFS.")},
        {"wrong-cloud", QT_TR_NOOP("%1 is sold by %2, so no %3 node will match its selector.")},

        // These are the findings about a hub's files.
        {"bad-gpus",
         QT_TR_NOOP("Kubernetes takes only a whole number of GPUs, as a limit and with no other guarantee.")},
        {"bad-placement", QT_TR_NOOP("Kubernetes refuses the pod: %1.")},
        {"bad-unit", QT_TR_NOOP("JupyterHub refuses %1 as %2, so the server would not start. It takes %3.")},
        {"bad-unit.other-pod", QT_TR_NOOP("%1.")},
        {"dask-workers", QT_TR_NOOP("%1 holds %2 of dask-gateway's workers, at %3 and %4 each. Sizes that users pick "
                                    "as cluster options were not judged.")},
        {"default-in-override",
         QT_TR_NOOP("default does nothing inside kubespawner_override. Move it out, beside display_name.")},
        {"duplicate-slug",
         QT_TR_NOOP("%1 has the slug %2, as the profile on line %3 does. Users who pick it get that one.")},
        {"guarantee-above-limit",
         QT_TR_NOOP("the %1 guarantee of %2 (%3) is above the limit of %4 (%5), so Kubernetes refuses the pod.")},
        {"limit-above-machine", QT_TR_NOOP("the memory limit of %1 is more than the %2 that %3 has, so the node runs "
                                           "out before the limit is reached.")},
        {"limit-without-guarantee",
         QT_TR_NOOP("there is a %1 limit but no guarantee, so each server reserves the whole %2. Add a guarantee.")},
        {"lost-to-rounding", QT_TR_NOOP("Kubernetes rounds %1 CPU up to %2, so the %3 of %4 hold %5, not %6.")},
        {"misplaced-key", QT_TR_NOOP("%1 has no effect here. Move it into kubespawner_override.")},
        {"missing-unit", QT_TR_NOOP("%1 is %2 with no unit, which is %3.")},
        {"misspelt-key", QT_TR_NOOP("%1 is no setting, so it has no effect. It should be %2.")},
        {"misspelt-key.gpu", QT_TR_NOOP("%1 is no setting, so it has no effect. GPUs are asked for as a resource.")},
        {"never-fits.maybe-refused", QT_TR_NOOP("may never fit %1: it %2.")},
        {"never-fits.maybe-short", QT_TR_NOOP("may never fit %1: it is short of %2.")},
        {"never-fits.refused", QT_TR_NOOP("never fits %1, and so stays Pending: it %2.")},
        {"never-fits.short", QT_TR_NOOP("never fits %1, and so stays Pending. It is short of %2.")},
        {"no-display-name", QT_TR_NOOP("KubeSpawner needs a display_name on every profile.")},
        {"no-margin", QT_TR_NOOP("it leaves %1 of %2 free, so it stops fitting as soon as a daemon grows.")},
        {"not-judged.attached-gpus",
         QT_TR_NOOP("Not judged: how many GPUs are attached to %1. The count assumes those of one user.")},
        {"not-judged.extra-config",
         QT_TR_NOOP("Not judged: hub.extraConfig is Python, and may change any of these settings.")},
        {"not-judged.extra-file",
         QT_TR_NOOP("Not judged: the extra file %1 is Python, and may change any of these settings.")},
        {"not-judged.file", QT_TR_NOOP("Not judged: %1.")},
        {"not-judged.labels",
         QT_TR_NOOP("whether %1 has the right %2 was not judged, since the plan gives no labels for it.")},
        {"not-judged.other-sizes", QT_TR_NOOP("Not judged: %1, which gives some users other sizes or nodes.")},
        {"no-pool.defined", QT_TR_NOOP("no pool of the cluster admits it, so it would stay Pending.")},
        {"no-pool.running", QT_TR_NOOP("no node that runs today admits it, so it stays Pending unless the cluster can "
                                       "start one. Import the pools' definitions to know.")},
        {"not-judged.python-profiles", QT_TR_NOOP("Not judged: this Python sets the profile list, and cannot be run "
                                                  "here. Give that list as a YAML or JSON file after these.")},
        {"not-judged.typed-in", QT_TR_NOOP("Not judged: resources that users type in themselves.")},
        {"not-judged.volume-limit",
         QT_TR_NOOP(
             "if each user has a disk, %1 may attach fewer than %2. Give the node its limit of volumes in the plan.")},
        {"not-judged.volumes", QT_TR_NOOP("if each user has a disk, %1 holds only %2, not %3, since this type attaches "
                                          "no more. State the volumes per user in the plan's settings to count that.")},
        {"not-judged.wrapper", QT_TR_NOOP("Not judged: a wrapper chart may have default guarantees and limits of its "
                                          "own. To include them, add its values.yaml as the hub's base.")},
        {"null-selector",
         QT_TR_NOOP("KubeSpawner refuses a null node_selector. To drop one label, set that label to null.")},
        {"oversubscribed.selection", QT_TR_NOOP("memory is oversubscribed %1:1. A full %2 overflows %3.")},
        {"placeholder-units", QT_TR_NOOP("%1 is %2 bytes for a user but %3 for a placeholder pod, which Kubernetes "
                                         "reads. So a placeholder holds too little room.")},
        {"pod-slots-bind", QT_TR_NOOP("%1 has %2 free, so only %3 fit and %4 of its memory stays unused. Use a smaller "
                                      "node, or a larger guarantee.")},
        {"several-defaults", QT_TR_NOOP("%1 is marked as the default too, but %2 comes first and wins.")},
        {"stranded", QT_TR_NOOP("%1 holds %2 and strands %3 (%4). Smaller guarantees would fit %5.")},
        {"unknown-node.no-match",
         QT_TR_NOOP("its selector or affinity names no node type or pool of the plan, so its fit was not judged. "
                    "Import the cluster, or say which pool it means.")},
        {"unknown-node.no-type",
         QT_TR_NOOP(
             "it selects no node type, so its fit was not judged. Import the cluster, or say which pool it means.")},
        {"unknown-node.type", QT_TR_NOOP("no pool of the plan has the type %1, nor has the catalogue, so its fit was "
                                         "not judged. The nearest is %2. If the type is right, add it to the plan.")},
        {"unreadable", QT_TR_NOOP("%1")},
        {"volumes-bind", QT_TR_NOOP("%1 has %2 free, so only %3 fit and %4 of its memory stays unused. Use a smaller "
                                    "node, or a larger guarantee.")},
        {"wrong-gpu", QT_TR_NOOP("it asks for %1, but %2 offers %3, so it would never be placed.")},
        {"wrong-type", QT_TR_NOOP("%1 must be %2, so %3.")},
        {"wrong-type.empty", QT_TR_NOOP("%1 is empty, so %2. It must be %3, or be left out.")},
        {"wrong-type.label", QT_TR_NOOP("The value of %1 is not text, so Kubernetes refuses the pod.")},
        {"wrong-type.no-value", QT_TR_NOOP("%1 is a key without a value.")},
        {"wrong-type.null-label", QT_TR_NOOP("Helm passes this null on, so the pod selects nodes whose %1 is empty, "
                                             "and stays Pending. Remove the label from the file that sets it.")},
        {"wrong-type.quoted-false", QT_TR_NOOP("In quotes this is text, which KubeSpawner takes as true.")},

        // These are the labels of fixes.
        {"fix.add-label", QT_TR_NOOP("Label %1 with %2=%3")},
        {"fix.add-zone", QT_TR_NOOP("Add the zone %1 to %2")},
        {"fix.also-allow", QT_TR_NOOP("Also allow %1=%2")},
        {"fix.any-pool", QT_TR_NOOP("Let it use any pool")},
        {"fix.apply", QT_TR_NOOP("Apply")},
        {"fix.ask-for-disk", QT_TR_NOOP("Ask for %1 of disk")},
        {"fix.clear-figure", QT_TR_NOOP("Clear the figure")},
        {"fix.copy", QT_TR_NOOP("Copy the value")},
        {"fix.count-volumes", QT_TR_NOOP("Count that limit")},
        {"fix.cut-proportionally", QT_TR_NOOP("Cut this node proportionally")},
        {"fix.disk-per-user", QT_TR_NOOP("Count a disk for each user")},
        {"fix.drop-constraint", QT_TR_NOOP("Drop this constraint")},
        {"fix.drop-requirement", QT_TR_NOOP("Drop %1")},
        {"fix.keep-headroom", QT_TR_NOOP("Keep 2% free")},
        {"fix.allow-spot", QT_TR_NOOP("Allow spot nodes")},
        {"fix.move", QT_TR_NOOP("Move it")},
        {"fix.raise-cap", QT_TR_NOOP("Raise the cap to %1")},
        {"fix.remove", QT_TR_NOOP("Remove it")},
        {"fix.remove-choice", QT_TR_NOOP("Remove this choice")},
        {"fix.remove-demand", QT_TR_NOOP("Remove this demand")},
        {"fix.remove-flavour", QT_TR_NOOP("Remove this flavour")},
        {"fix.remove-pod", QT_TR_NOOP("Remove this pod")},
        {"fix.restore-cap", QT_TR_NOOP("Restore the cap")},
        {"fix.set-attribute", QT_TR_NOOP("Set %1 to %2 on %3")},
        {"fix.set-hard-limit", QT_TR_NOOP("Set cpu_hard_limit")},
        {"fix.set-platform", QT_TR_NOOP("Make the platform %1")},
        {"fix.spell-overhead", QT_TR_NOOP("Spell the overhead out")},
        {"fix.tolerate", QT_TR_NOOP("Tolerate %1")},
        {"fix.use-all-node-pools", QT_TR_NOOP("Let the job use all node pools")},
        {"fix.use-datacenter", QT_TR_NOOP("Let the job use %1")},
        {"fix.write", QT_TR_NOOP("Write %1")},

        // A resize says these.
        {"resize.above-limit", QT_TR_NOOP("would have a guarantee above the limit that it inherits")},
        {"resize.arm", QT_TR_NOOP("%1 is an Arm type, which runs only images that are built for arm64")},
        {"resize.x86", QT_TR_NOOP("%1 is an x86 type, which runs only images that are built for amd64")},
        {"resize.limits", QT_TR_NOOP("%1 has larger nodes, so raise any limits that it has to hold as many users.")},
        {"resize.new-taint", QT_TR_NOOP("%1 keeps others off with the taint %2, which the moved users will tolerate.")},
        {"resize.no-nodes", QT_TR_NOOP("the pool %1 may have no nodes, so no server could start")},
        {"resize.no-pool",
         QT_TR_NOOP("the cluster has no pool of %1, so with this change alone no server could start")},
        {"resize.other-cloud", QT_TR_NOOP("%1 is a type of %2, and so of another cloud than %3 of %4")},
        {"resize.estimated", QT_TR_NOOP("The sizes on %1 rest on a low estimate. Once such a node runs, "
                                        "import it and resize again.")},
        {"resize.fewer-users", QT_TR_NOOP("would have %1 users on a node of %2, not %3, limited by %4")},
        {"resize.forced", QT_TR_NOOP("%1.")},
        {"resize.loss", QT_TR_NOOP("%1 %2")},
        {"resize.no-fit", QT_TR_NOOP("would not fit %1, where it %2")},
        {"resize.no-node", QT_TR_NOOP("would select no known node")},
        {"resize.refused", QT_TR_NOOP("nothing was changed, since %1")},

        // These are clauses and sentences that other messages take as arguments.
        {"part.beyond-daemons-estimate",
         QT_TR_NOOP("That rests on an estimate of its daemons, but lies beyond its margin.")},
        {"part.beyond-node-estimate", QT_TR_NOOP("That rests on an estimate of the node, but lies beyond its margin.")},
        {"part.at-peak", QT_TR_NOOP("at the peak")},
        {"part.at-usual-load", QT_TR_NOOP("at the usual load")},
        {"part.in-rollout", QT_TR_NOOP("in a rollout")},
        {"part.kept-off.other", QT_TR_NOOP("is kept off every node by the %1 of %2")},
        {"part.kept-off.own", QT_TR_NOOP("is kept off every node by its %1")},
        {"part.no-disruption", QT_TR_NOOP("No disruption is allowed by the budget of %1.")},
        {"part.no-other-node", QT_TR_NOOP("has no other node that it may use")},
        {"part.no-room", QT_TR_NOOP("finds no node with enough %1")},
        {"part.node-limit", QT_TR_NOOP("is kept off every node by a host port or a limit per node")},
        {"part.node-of", QT_TR_NOOP("a node of %1")},
        {"part.node-of-in", QT_TR_NOOP("a node of %1 in %2")},
        {"part.not-to-disrupt", QT_TR_NOOP("It may not evict %1.")},
        {"part.once-lost", QT_TR_NOOP("once %1 is lost")},
        {"part.once-zone-lost", QT_TR_NOOP("once its zone is lost")},
        {"part.only-when-empty", QT_TR_NOOP("Its policy removes no node that has pods.")},
        {"part.prefers-apart", QT_TR_NOOP("It keeps the replicas of %1 on separate nodes, as they prefer.")},
        {"part.relax-budgets", QT_TR_NOOP("First let the budget of %1 allow a disruption.")},
        {"part.while-drained", QT_TR_NOOP("while %1 is drained")},
        {"part.bytes", QT_TR_NOOP("%1 byte(s)")},
        {"part.cannot-show-menu", QT_TR_NOOP("KubeSpawner cannot show the menu")},
        {"part.cannot-start", QT_TR_NOOP("KubeSpawner cannot start the server")},
        {"part.charts-default", QT_TR_NOOP("the chart's default")},
        {"part.colon-needs-space", QT_TR_NOOP("A colon needs a space after it.")},
        {"part.cpu-syntax", QT_TR_NOOP("a plain number of CPUs, without quotes")},
        {"part.device-unknown",
         QT_TR_NOOP("If its nodes offer that, import them, or state it under allocatable.extended.")},
        {"part.executors", QT_TR_NOOP("%1 executor(s)")},
        {"part.file-line", QT_TR_NOOP("%1:%2")},
        {"part.fits-more", QT_TR_NOOP("%1 fits %2 rather than %3")},
        {"part.helm-refuses", QT_TR_NOOP("Helm refuses these values")},
        {"part.implied-taint", QT_TR_NOOP("%1 adds that taint by itself.")},
        {"part.is-short", QT_TR_NOOP("is short of %1")},
        {"part.list", QT_TR_NOOP("a list")},
        {"part.map", QT_TR_NOOP("a map")},
        {"part.memory-syntax", QT_TR_NOOP("whole bytes without quotes, or a number with K, M, G or T")},
        {"part.nearest-is-short", QT_TR_NOOP("The nearest, %1, is short of %2.")},
        {"part.nearest-refuses", QT_TR_NOOP("On the nearest, %1, it %2.")},
        {"part.no-kubernetes-node", QT_TR_NOOP("The plan has no Kubernetes node.")},
        {"part.no-nomad-node", QT_TR_NOOP("The plan has no Nomad node.")},
        {"part.node-has-free", QT_TR_NOOP("the node has %1 free")},
        {"part.none-of", QT_TR_NOOP("0 %1")},
        {"part.on-pool", QT_TR_NOOP("On %1 it %2.")},
        {"part.crowded-out", QT_TR_NOOP("Pods that come before it may leave no node with room for it.")},
        {"part.add-a-pool", QT_TR_NOOP("No pool takes it: add one, or try the catalogue.")},
        {"part.affinity", QT_TR_NOOP("pod affinity (%1)")},
        {"part.anti-affinity", QT_TR_NOOP("anti-affinity (%1)")},
        {"part.needs-more-nodes",
         QT_TR_NOOP("%1 would need %2 nodes, but its maximum is %3. Raise that, or add a pool.")},
        {"part.own-rule", QT_TR_NOOP("Its %1 keeps it off a new node too.")},
        {"part.repelled", QT_TR_NOOP("The %1 of %2 keeps it off a new node too.")},
        {"part.skewed", QT_TR_NOOP("Its %1 counts a domain in which it cannot run, or has too few domains. A tainted "
                                   "node counts too, unless the spread has nodeTaintsPolicy=Honor.")},
        {"part.spread", QT_TR_NOOP("spread (%1)")},
        {"part.one-more-is-short", QT_TR_NOOP("one more is short of %1")},
        {"part.only-type", QT_TR_NOOP("It selects no type, and the plan has no other that would do.")},
        {"part.no-toleration", QT_TR_NOOP("Each pool has a taint that it does not tolerate.")},
        {"part.selects", QT_TR_NOOP("It selects %1.")},
        {"part.other-containers", QT_TR_NOOP("Its other containers count too.")},
        {"part.pod-margin", QT_TR_NOOP("over %1 more would lose a pod of %2")},
        {"part.toleration-elsewhere", QT_TR_NOOP("Values that were not given may add the toleration.")},
        {"part.unused", QT_TR_NOOP("%1 stays unused.")},
        {"part.user-margin", QT_TR_NOOP("over %1 more would lose a user of %2")},
        {"part.overflow-above", QT_TR_NOOP("once its %1 users take over %2 on average")},
        {"part.overflow-chance", QT_TR_NOOP("with a chance of %2, for %1 users of the stated mix")},
        {"part.overflow-of", QT_TR_NOOP("%2 (%1)")},
        {"part.verbatim", QT_TR_NOOP("%1")},
        {"part.within-estimate", QT_TR_NOOP("That is within the margin of an estimate: import the node to be sure.")},
        {"part.wrapper-may-settle", QT_TR_NOOP("The wrapper chart's defaults, which were not given, may settle that.")},
    };
};

} // namespace

QString sentenceFor(const QString& key, qint64 count)
{
    static const QHash<QString, const char*> byKey = [] {
        QHash<QString, const char*> table;
        for (const SentenceTable::Row& row : SentenceTable::rows)
            table.insert(QString::fromLatin1(row.key), row.words);
        return table;
    }();
    const char* words = byKey.value(key);
    return words ? SentenceTable::tr(words, nullptr, pluralFor(std::max<qint64>(0, count))) : QString();
}

} // namespace nodefit
