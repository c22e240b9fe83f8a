#include "core/workloads/resolve.h"

#include "core/kube/containerrequests.h"

#include "core/base/wording.h"
#include "core/fit/poolfilter.h"
#include "core/fit/room.h"
#include "core/fit/shares.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"
#include "core/kube/podselection.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/model/hub.h"
#include "core/nomad/feasibility.h"
#include "core/nomad/taskgroups.h"
#include "core/spark/sparkpods.h"
#include "core/units/display.h"

namespace nodefit {

namespace {

/// Whether it asks for spot nodes, or tolerates their taint.
bool namesSpot(const Constraints& constraints)
{
    const auto isSpot = [](const QString& word) {
        return word.contains(u"spot", Qt::CaseInsensitive) || word.endsWith(u"preemptible");
    };
    return std::ranges::any_of(
               constraints.tolerations,
               [&](const Toleration& each) { return isSpot(each.key + each.value.value_or(QString())); }) ||
           std::ranges::any_of(constraints.requirements(), [&](const Requirement& each) {
               return each.op == Requirement::Operator::In && !each.values.contains(u"false") &&
                      isSpot(each.key + each.values.join(u' '));
           });
}

Workload workloadOfPod(const Pod& pod)
{
    Resources request;
    request[Resource::Pods] = 1;
    return {.id = {WorkloadKind::Pod, pod.name},
            .label = pod.name,
            .request = request.overriddenBy(pod.request),
            .limits = {pod.limits[Resource::Cpu], pod.limits[Resource::Memory]},
            .constraints = std::make_shared<Constraints>(pod.constraints)};
}

PlannedWorkload podOfHub(const Workload& pod, const std::shared_ptr<const Hub>& hub, const Plan& plan)
{
    PlannedWorkload workload{pod};
    workload.hub = hub;
    if (const QString meant = takeMeantPool(workload, hub->name, plan); !meant.isEmpty()) {
        const std::optional<int> own = findPool(plan, meant);
        workload.ownConstraints().onlyPool = own ? plan.nodes[*own].name : meant;
    } else if (!workload.restrictions().requirements().isEmpty()) {
        // A pool that is known to have the labels goes before one that is only assumed to.
        Workload strict = workload;
        strict.ownConstraints().assumesLabels = false;
        workload.ownConstraints().assumesLabels = std::ranges::none_of(plan.nodes, [&](const Pool& pool) {
            const NodeTraits traits = traitsOf(pool, plan);
            return traits.statesLabels && filterOn(strict, traits).admits();
        });
    }
    return workload;
}

} // namespace

Workload workloadOf(const Flavour& flavour, const Job& job)
{
    Resources request = groupRequestOf(flavour);
    request[Resource::Pods] = 1;
    Constraints constraints = flavour.constraints;
    if (constraints.datacenters.isEmpty())
        constraints.datacenters = job.datacenters;
    if (constraints.nodePool.isEmpty())
        constraints.nodePool = job.nodePool;
    for (const NomadConstraint& constraint : flavour.constraints.nomad) {
        if (!constraint.op.startsWith(u"distinct_"))
            continue;
        constraints.perNode =
            std::min(constraints.perNode.value_or(unlimited), std::max(1LL, constraint.value.toLongLong()));
        if (constraint.op == u"distinct_property" && !constraint.attribute.contains(u"unique."))
            constraints.unmodelled.append(
                Tr::tr("distinct_property among nodes that share %1").arg(constraint.attribute));
    }
    if (!constraints.gpuResource.isEmpty())
        constraints.gpuResource = nomadDevice(constraints.gpuResource);
    return {.id = {WorkloadKind::Flavour, flavour.name},
            .label = flavour.name,
            .request = request,
            .constraints = std::make_shared<Constraints>(constraints),
            .mhzBesideCores = request[Resource::Mhz]};
}

Workload workloadOf(const SparkApp& app, SparkPart part, const Plan& plan)
{
    Workload workload = workloadOf(app, part);
    Constraints constraints = roleOf(app, part).constraints;
    if (roleOf(app, part).gpus == 0 && constraints.gpuResource.isEmpty())
        constraints.gpuResource = plan.gpuResource;
    if (roleOf(app, part).gpus && constraints.gpuResource.isEmpty()) {
        QStringList offered;
        for (const Pool& node : plan.nodes) {
            if (node.scheduler() == Scheduler::Kubernetes && roomOf(node, {}).allocatable[Resource::Gpus] > 0)
                offered.append(plan.gpuResourceOf(node));
        }
        constraints.gpuResource =
            offered.contains(plan.gpuResource) ? plan.gpuResource : offered.value(0, plan.gpuResource);
    }
    workload.constraints = std::make_shared<Constraints>(constraints);
    return workload;
}

Pod podAsking(const QString& name, const Resources& request)
{
    Pod pod{name};
    for (const Resource resource : resourcesIn(request)) {
        if (request[resource] > 0 && resource != Resource::Pods && resource != Resource::Volumes && !isSlot(resource))
            pod.request[resource] = request[resource];
    }
    return pod;
}

Resolver::Resolver(const Plan& plan) : m_plan(plan)
{
    for (const Namespace& each : plan.namespaces)
        m_namespaces.insert(each.name, each.labels);
    if (std::ranges::any_of(plan.nodes, isNewSpot)) {
        for (const Pool& pool : plan.nodes)
            m_templates.push_back(templateOf(pool, plan));
    }

    for (int index = 0; const Flavour& flavour : plan.flavours) {
        add(workloadOf(flavour, plan.job), {Section::Flavours, index++}, false);
        m_shapes.last().isJob = true;
        m_shapes.last().runsFor = flavour.runsFor;
    }
    for (int index = 0; const Pod& pod : plan.pods) {
        add(workloadOfPod(pod), {Section::Pods, index++}, pod.allowsSpot);
        PlannedWorkload& added = m_shapes.last();
        added.isMovable = pod.isMovable;
        added.isJob = pod.runsFor.has_value();
        added.runsFor = pod.runsFor;
        added.rollingUpdate = pod.rollingUpdate();
        added.hasDefaultSpread = added.rollingUpdate && !pod.object.isEmpty();
        added.hasNoController = pod.kind() == u"Pod";
        if (hasNewRequest(pod)) {
            // An init container may hold the pod above what the plan gives it.
            const Resources planned = requestOfContainers(containersAsPlanned(pod));
            const Resources deployed = requestOfContainers(pod.containers);
            added.deployedRequest = added.request;
            for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
                (*added.deployedRequest)[resource] = deployed[resource];
                added.request[resource] = std::max(added.request[resource], planned[resource]);
            }
        }
    }
    for (int index = 0; index < plan.spark.size(); ++index) {
        for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor})
            add(workloadOf(plan.spark[index], part, plan), {Section::Spark, index, -1, {roleKey(part), "memory"}},
                false);
    }

    const bool knowsNamespaces = std::ranges::all_of(
        plan.pods, [&](const Pod& pod) { return m_namespaces.contains(namespaceOf(pod.constraints)); });
    for (PlannedWorkload& workload : m_shapes) {
        if (!knowsNamespaces && needsNamespaceLabels(workload.restrictions()))
            workload.ownConstraints().unmodelled.append(Tr::tr("the labels of namespaces that the plan does not list"));
    }
}

void Resolver::add(const Workload& workload, const Place& source, bool allowsSpot)
{
    m_positions.insert(workload.id.key, m_shapes.size());
    PlannedWorkload& added =
        m_shapes.emplace_back(PlannedWorkload{workload, source, infoOf(workload.id.kind).scheduler});
    added.image = workload.id.key;
    Constraints& constraints = added.ownConstraints();
    constraints.namespaceLabels = m_namespaces.value(namespaceOf(constraints));
    constraints.avoidsSpot = !allowsSpot && !namesSpot(constraints);
    decideSpot(added);
}

/// What only spot pools take must run there, whether or not it says that it may.
void Resolver::decideSpot(PlannedWorkload& workload) const
{
    if (m_templates.empty() || !workload.restrictions().avoidsSpot)
        return;
    PlannedWorkload willing = workload;
    willing.ownConstraints().avoidsSpot = false;
    willing.isOnSpotUnasked = workload.restrictions().onlyPool.isEmpty();
    const auto anyTakesIt = [&](bool ofSpot) {
        return std::ranges::any_of(m_plan.nodes, [&](const Pool& pool) {
            const TemplateNode& node = m_templates[&pool - m_plan.nodes.data()];
            const std::optional<Workload> sized = node.traits.isNewSpot == ofSpot && pool.purchase.maxNodes != 0
                                                      ? sizedOn(willing, pool, node, m_plan)
                                                      : std::nullopt;
            return sized && fitOn(node, *sized).fit.count > 0;
        });
    };
    if (!anyTakesIt(false) && anyTakesIt(true))
        workload = willing;
}

PlannedWorkload Resolver::choiceOf(Bytes size) const
{
    const Constraints constraints{.onlyPool = homeOfChoice(m_plan, size), .avoidsSpot = true};
    PlannedWorkload workload{{.id = {WorkloadKind::Choice, choiceKey(size)},
                              .label = displayBytes(size),
                              .constraints = std::make_shared<Constraints>(constraints)}};
    workload.nominalMemory = size;
    workload.lingers = m_plan.use.cull.value_or(usualCullTimeout);
    workload.cullEvery = usualCullInterval;
    workload.startTimeout = m_plan.autoscaler.startTimeout.value_or(usualStartTimeout);
    workload.isPrePulled = true;
    return workload;
}

PlannedWorkload Resolver::selectionOf(const Demand& demand, const Place& place) const
{
    try {
        const std::shared_ptr<const Hub> hub = hubNamed(m_plan, demand.hub);
        const HubSelection& selection = hub->select(demand.profile, demand.options);
        if (selection.isRefused)
            throw InputError(Tr::tr("nobody can start %1, since its pod is refused. The audit of the hub says why")
                                 .arg(cited(selection.workload.label)));
        PlannedWorkload workload = podOfHub(selection.workload, hub, m_plan);
        if (!hub->statesStorage)
            workload.request[Resource::Volumes] += m_plan.sharing.volumesPerUser.value_or(1) - 1;
        workload.source = place;
        workload.lingers = m_plan.use.cull.value_or(hub->cullTimeout.value.value_or(Seconds(maxDays * secondsPerDay)));
        workload.cullEvery = hub->cullEvery;
        workload.maxAge = hub->maxAge;
        workload.startTimeout = m_plan.autoscaler.startTimeout.value_or(hub->startTimeout.value);
        workload.image = selection.image.isEmpty() ? hub->name : selection.image;
        workload.isPrePulled = hub->hasPrePuller.value;
        return workload;
    } catch (const InputError& error) {
        throw PlanError(place, error.message());
    }
}

QString Resolver::subjectOf(const Demand& demand, const Place& place) const
{
    // No name has a line end.
    return demand.namesSelection() ? "hub\n" + selectionOf(demand, place).id.key
           : demand.choice         ? "choice\n" + QString::number(demand.choice->value)
                                   : demand.shape;
}

QList<PlannedWorkload> Resolver::resolve(const Demand& demand, const Place& place) const
{
    const qint64 count = demand.count.value_or(0);
    QList<PlannedWorkload> workloads;
    if (demand.namesSelection()) {
        workloads.emplace_back(selectionOf(demand, place)).count = count;
    } else if (demand.choice) {
        workloads.emplace_back(choiceOf(*demand.choice)).count = count;
        workloads.last().source = place;
    } else if (const auto shape = m_positions.constFind(demand.shape); shape != m_positions.cend()) {
        workloads.emplace_back(m_shapes[*shape]).count = count;
    } else if (const auto app = std::ranges::find(m_plan.spark, demand.shape, &SparkApp::name);
               app != m_plan.spark.end()) {
        workloads.emplace_back(m_shapes[m_positions[app->driverName()]]).count =
            app->mode == SparkMode::Client ? 0 : count;
        workloads.emplace_back(m_shapes[m_positions[app->executorName()]]).count =
            std::min(scaled(count, peakExecutors(*app), 1), million * million);
    } else {
        const QString nearest = nearestWord(demand.shape, shapeNames(m_plan));
        throw PlanError(place.at("shape"),
                        (place.section == Section::Periods
                             ? Tr::tr("this period names %1, which is no workload of the plan")
                             : Tr::tr("the demand names %1, which is no shape of the plan"))
                                .arg(cited(demand.shape)) +
                            (nearest.isEmpty() ? QString() : Tr::tr("; the nearest is %1").arg(cited(nearest))));
    }
    for (PlannedWorkload& workload : workloads) {
        if (!demand.node.isEmpty() && demand.node != workload.restrictions().onlyPool) {
            workload.ownConstraints().onlyPool = demand.node;
            workload.label = Tr::tr("%1 on %2").arg(workload.label, demand.node);
        }
        if (!workload.restrictions().onlyPool.isEmpty() || demand.choice)
            decideSpot(workload);
    }
    return workloads;
}

std::optional<Workload> sizedOn(const PlannedWorkload& workload, const Pool& pool, const TemplateNode& node,
                                const Plan& plan)
{
    const std::optional<Bytes> size = workload.nominalMemory;
    if (workload.scheduler != pool.scheduler() || size > node.room.advertised.memory())
        return {};
    if (!size)
        return workload;
    const auto offered = std::ranges::find(pool.menu.choices, *size, &Choice::memory);
    Workload share =
        shareOf(offered == pool.menu.choices.end() ? Choice{*size} : *offered, pool, node.room, plan.sharing);
    if (share.limits.memory.value_or(share.request[Resource::Memory]) < size->share(plan.fleet.minShare, unity).value)
        return {};
    share.constraints = workload.constraints;
    if (!node.traits.taints.isEmpty()) {
        // A pool with no menu has no profile that would tolerate the taints that were put on it.
        QList<Toleration>& tolerations = share.ownConstraints().tolerations = hubUserTolerations();
        for (const Taint& taint : node.traits.taints) {
            if (!pool.menu.choices.isEmpty() || !pool.placement.taints.contains(taint))
                tolerations.append(Toleration::of(taint));
        }
    }
    return share;
}

PlannedWorkload placeholdersOf(const std::shared_ptr<const Hub>& hub, const Plan& plan)
{
    PlannedWorkload placeholder = podOfHub(hub->placeholder, hub, plan);
    placeholder.count = hub->placeholders.value;
    placeholder.isMovable = true;
    return placeholder;
}

Plan withSelectedTypes(Plan plan, const QList<PlannedWorkload>& workloads)
{
    const auto addPoolFor = [&](const PlannedWorkload& workload) {
        const auto admits = [&](const Pool& pool) { return filterOn(workload, traitsOf(pool, plan)).admits(); };
        const QString& meant = workload.restrictions().onlyPool;
        const Machine* machine =
            plan.pricing.machineNamed(meant.isEmpty() ? instancesNamedBy(workload.restrictions()).value(0) : meant);
        if (machine && std::ranges::none_of(plan.nodes, admits) &&
            std::ranges::none_of(plan.nodes, [&](const Pool& pool) { return pool.hardware.instance == machine->name; }))
            addNode(plan, nodeOf(*machine));
    };
    for (const PlannedWorkload& workload : workloads) {
        if (!workload.hub || plan.knowsCluster())
            continue;
        addPoolFor(workload);
        if (workload.hub->placeholders.value > 0 && !plan.autoscaler.placeholders)
            addPoolFor(placeholdersOf(workload.hub, plan));
    }
    return plan;
}

// It is the default profile if that offers the size, and else the smallest pool that does.
QString homeOfChoice(const Plan& plan, Bytes size)
{
    const int usual = plan.menu.layout == MenuLayout::ByNode ? defaultNode(plan) : -1;
    const auto offers = [&](const Pool& pool) {
        return std::ranges::count(pool.menu.choices, size, &Choice::memory) > 0;
    };
    const auto best = std::ranges::min_element(plan.nodes, {}, [&](const Pool& pool) {
        return std::tuple(!offers(pool), &pool - plan.nodes.data() != usual, pool.memory(), pool.name);
    });
    return best != plan.nodes.end() && offers(*best) ? best->name : QString();
}

void offerChoice(Pool& pool, Bytes size)
{
    QList<Choice>& choices = pool.menu.choices;
    if (std::ranges::none_of(choices, [&](const Choice& each) { return choiceRank(each.memory) == choiceRank(size); }))
        choices.insert(std::ranges::upper_bound(std::as_const(choices), size, {}, &Choice::memory), {size});
}

} // namespace nodefit
