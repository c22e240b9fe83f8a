#include "core/base/wording.h"
#include "core/fit/menu.h"
#include "core/kube/podselection.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/present/fitcolumns.h"
#include "core/units/display.h"
#include "core/workloads/demand.h"
#include "core/workloads/resolve.h"
#include "ui/tables/placementcolumns.h"
#include "ui/tables/tablespec.h"

namespace nodefit {
namespace {

using Id = FitColumn::Id;

/// A flavour or pod has no fit while its plan has no node for it.
Column::Text ofFit(const FitColumn::Text& text)
{
    return [=](const Evaluation& evaluation, const Place& place) {
        return place.node < 0 ? QString() : text(evaluation, evaluation.fitAt(place));
    };
}

Column computed(Id id, const QString& sample, const QString& help, bool extra = false)
{
    const FitColumn& source = fitColumn(id);
    Column column{.title = source.title,
                  .sample = sample,
                  .help = help,
                  .computed = ofFit(source.text),
                  .explanation = ofFit(source.explanation),
                  .numeric = source.numeric,
                  .set = extra ? ColumnSet::Extra : ColumnSet::Main};
    column.isInEverySet = id == Id::Count || id == Id::LimitedBy;
    column.stretches = id == Id::LimitedBy;
    if (id != Id::LimitedBy && id != Id::Shortfall && id != Id::Unused) {
        column.changesByCount = id == Id::Count;
        column.figure = [id](const Evaluation& evaluation, const Place& place) {
            const WorkloadFit& row = evaluation.fitAt(place);
            if (id == Id::Cost)
                return row.costPerHour.value_or(0);
            const qint64 memory = id == Id::Memory ? row.workload.request[Resource::Memory]
                                                   : row.workload.limits[Resource::Memory].value_or(0);
            return double(id == Id::Count ? row.fit.count
                          : id == Id::Cpu ? row.workload.request[Resource::Cpu]
                                          : memory);
        };
    }
    if (id == Id::Count || id == Id::LimitedBy || id == Id::Unused) {
        column.flagged = [](const Evaluation& evaluation, const Place& place) {
            return place.node >= 0 && fallsShort(evaluation.fitAt(place).workload, evaluation.fitAt(place).fit);
        };
    }
    return column;
}

QList<Column> results(const QString& longestLimit = Tr::tr("does not tolerate sku=gpu"))
{
    return {computed(Id::Count, "888", Tr::tr("How many the scheduler places on an empty node.")),
            computed(Id::LimitedBy, longestLimit + "   ",
                     Tr::tr("Every resource that stops one more, or why none may go there.")),
            computed(Id::Unused, "100%", Tr::tr("The share of the available memory that a full node leaves unused.")),
            computed(Id::Cost, "$8.8888", Tr::tr("The cost of each on a full node."))};
}

Column shortfall()
{
    return computed(Id::Shortfall, "8.888 CPU, 888.88 GiB ", Tr::tr("What the node would need for one more."), true);
}

Column requested(const QString& title, const FieldKey& field, const QString& sample, const QString& unset,
                 bool extra = false)
{
    return {.title = title,
            .field = field,
            .sample = sample,
            .help = Tr::tr("What each asks for."),
            .computed = always(unset),
            .set = extra ? ColumnSet::Extra : ColumnSet::Main};
}

Column defaultColumn(const QString& help, bool extra)
{
    return {.title = Tr::tr("Default"),
            .field = "default",
            .help = help,
            .numeric = false,
            .set = extra ? ColumnSet::Extra : ColumnSet::Main};
}

QList<Column> choiceColumns()
{
    const auto gpus = [](const Evaluation&, const WorkloadFit& row) {
        return QString::number(row.workload.request[Resource::Gpus]);
    };
    const auto name = [](const Evaluation& evaluation, const Place& place) { return menuName(evaluation, place); };
    return QList<Column>{
               {.title = Tr::tr("Choice"),
                .field = "memory",
                .sample = "888 GiB",
                .help = Tr::tr("The part of the node's advertised memory that this entry of the menu stands for.")},
               computed(Id::Memory, "888.88 GiB", Tr::tr("The memory that each user is guaranteed.")),
               computed(Id::Cpu, "88.888", Tr::tr("The CPU that each user is guaranteed."))}
           << results(Tr::tr("CPU, memory"))
           << QList<Column>{
                  defaultColumn(Tr::tr("The choice that the menu starts on. Unless one is marked, the smallest."),
                                false),
                  computed(Id::MemoryLimit, "888.88 GiB", Tr::tr("The memory at which a user's server is stopped."),
                           true),
                  {.title = Tr::tr("Oversubscribe"),
                   .field = "oversubscribe",
                   .help = Tr::tr("In place of the plan's factor, for this choice."),
                   .computed =
                       [](const Evaluation& evaluation, const Place&) {
                           return formatFactor(evaluation.plan.sharing.oversubscribe, Notation::cell());
                       },
                   .set = ColumnSet::Extra},
                  shortfall(),
                  {.title = Tr::tr("GPUs"),
                   .field = "gpus",
                   .help = Tr::tr("If empty, the choice's share of the node's GPUs, and at least one."),
                   .computed = ofFit(gpus),
                   .set = ColumnSet::Extra},
                  extendedColumn(
                      "extended",
                      Tr::tr("What each user gets of a node's other resources, such as nvidia.com/mig-1g.10gb=1.")),
                  {.title = Tr::tr("Name in the menu"),
                   .field = "name",
                   .sample = "~888 GB, ~8.888 CPU",
                   .computed = name,
                   .numeric = false,
                   .set = ColumnSet::Extra},
                  {.title = Tr::tr("Key"),
                   .field = "key",
                   .sample = "mem_888_gb",
                   .help = Tr::tr("Its key in the hub's values, and in the links that users keep."),
                   .computed = [](const Evaluation& evaluation,
                                  const Place& place) { return evaluation.fitAt(place).workload.id.key; },
                   .numeric = false,
                   .set = ColumnSet::Extra},
                  {.title = Tr::tr("Description"),
                   .field = "description",
                   .sample = "For most people's work",
                   .help = Tr::tr("Shown under its name in the menu."),
                   .numeric = false,
                   .set = ColumnSet::Extra}};
}

Column shapeNameColumn()
{
    return {.title = Tr::tr("Name"), .field = "name", .sample = "medium", .numeric = false, .isInEverySet = true};
}

Column runsForColumn(const QString& unset)
{
    return {.title = Tr::tr("Runs for"),
            .field = "runs_for",
            .sample = "not known",
            .help = Tr::tr("A job waits for room, and then runs this long."),
            .computed = always(unset)};
}

QList<Column> flavourColumns()
{
    Column processor = requested(Tr::tr("CPU"), "mhz", "8888 MHz", {});
    processor.computed = [](const Evaluation& evaluation, const Place& place) {
        return Tr::tr("%n core(s)", nullptr,
                      int(evaluation.plan.flavours[place.index].request[Resource::Cores].value_or(0)));
    };
    const auto ofOthers = [](const QString& group, const QString& key, const QString& help, Resource resource) {
        return Column{.title = resource == Resource::Mhz ? Tr::tr("CPU") : Tr::tr("Memory"),
                      .field = {key, resourceKey(resource)},
                      .sample = "8888 MHz",
                      .help = help,
                      .group = group,
                      .computed = always("–"),
                      .set = ColumnSet::Extra};
    };
    QList<Column> others;
    for (const Resource resource : {Resource::Mhz, Resource::Memory})
        others << ofOthers(Tr::tr("Beside it"), "beside",
                           Tr::tr("What the other tasks of its group take while it runs."), resource);
    for (const Resource resource : {Resource::Mhz, Resource::Memory})
        others << ofOthers(Tr::tr("At least"), "at_least",
                           Tr::tr("What its group takes before or after it, if that is more."), resource);
    return QList{shapeNameColumn(), processor, requested(Tr::tr("Memory"), "memory", "8888 MiB", {}),
                 requested(Tr::tr("Disk"), "disk", "8888 MiB", displayBytes(nomadDefaultDisk)), runsForColumn("–")}
           << flavourPlacementColumns() << results() << others
           << QList{shortfall(), requested(Tr::tr("Whole cores"), "cores", {}, "–", true),
                    requested(Tr::tr("GPUs"), "gpus", {}, "0", true),
                    requested(Tr::tr("Secrets"), "secrets", "8888 MiB", "–", true),
                    defaultColumn(Tr::tr("The flavour that the job runs unless it is told another."), true)};
}

bool hasNamespaces(const Plan& plan)
{
    return std::ranges::any_of(plan.pods, [](const Pod& pod) { return !pod.constraints.podNamespace.isEmpty(); });
}

/// It shows the namespace of the pod that a row is, or that its line of demand names.
Column namespaceColumn()
{
    const auto text = [](const Evaluation& evaluation, const Place& place) {
        const QList<Pod>& pods = evaluation.plan.pods;
        const auto pod = place.section == Section::Pods
                             ? pods.begin() + place.index
                             : std::ranges::find(pods, evaluation.plan.demand[place.index].shape, &Pod::name);
        return pod == pods.end() ? QString() : namespaceOf(pod->constraints);
    };
    return {.title = Tr::tr("Namespace"),
            .sample = "kube-system",
            .computed = text,
            .numeric = false,
            .isNeeded = hasNamespaces};
}

QList<Column> podColumns()
{
    Column runsFor = runsForColumn(Tr::tr("not a job"));
    runsFor.set = ColumnSet::Extra;
    return QList{shapeNameColumn(), namespaceColumn(), requested(Tr::tr("CPU"), "cpu", "88.888", "0"),
                 requested(Tr::tr("Memory"), "memory", "88.888 GiB", "0")}
           << constraintColumns({}, {}) << results()
           << QList{shortfall(),
                    runsFor,
                    requested(Tr::tr("GPUs"), "gpus", {}, "0", true),
                    requested(Tr::tr("Volumes"), "volumes", {}, "0", true),
                    requested(Tr::tr("Disk"), "disk", "8888 MiB", "0", true),
                    extendedColumn("extended",
                                   Tr::tr("Other resources that each asks for, such as hugepages-2Mi=1Gi."))}
           << podExtraColumns();
}

} // namespace

TableSpec shapeTable(WorkloadKind kind)
{
    const Scheduler scheduler = infoOf(kind).scheduler;
    if (kind == WorkloadKind::Choice)
        return {
            infoOf(kind).section, scheduler, Tr::tr("choice"),
            Tr::tr(
                "A choice is an entry of the hub's menu: a part of the selected node. Add one, or a ladder of them."),
            choiceColumns()};
    if (kind == WorkloadKind::Flavour)
        return {infoOf(kind).section, scheduler, Tr::tr("flavour"),
                Tr::tr("A flavour is a size of Nomad task. Add one to see how many fit on each node."),
                flavourColumns()};
    return {infoOf(kind).section, scheduler, Tr::tr("pod"),
            Tr::tr("A pod is a fixed request. Add one to see how many fit on each node."), podColumns()};
}

TableSpec demandTable()
{
    const auto kind = [](const Evaluation& evaluation, const Place& place) {
        const Demand& demand = evaluation.plan.demand[place.index];
        if (demand.namesSelection())
            return Tr::tr("what its hub gives it");
        if (demand.choice)
            return Tr::tr("its share of a node");
        if (const auto app = std::ranges::find(evaluation.plan.spark, demand.shape, &SparkApp::name);
            app != evaluation.plan.spark.end())
            return Tr::tr("%n executor(s)", nullptr, int(peakExecutors(*app)));
        const auto workload = std::ranges::find(evaluation.workloads, demand.shape, &Workload::label);
        if (workload == evaluation.workloads.end())
            return Tr::tr("not in the plan");
        const Resource processor = workload->scheduler == Scheduler::Nomad ? Resource::Mhz : Resource::Cpu;
        return displayBytes(workload->request.memory()) + ", " +
               describeAmount(processor, workload->request[processor]);
    };
    return {
        Section::Demand,
        {},
        Tr::tr("line of demand"),
        Tr::tr(
            "How many of each size run at the peak? Add a line for each, or let the periods on the Forecast page say."),
        {{.title = Tr::tr("Shape"),
          .field = "shape",
          .sample = "argocd-server",
          .help = Tr::tr("A memory choice such as 8 GiB, or the name of a pod, a flavour or a Spark application."),
          .numeric = false},
         namespaceColumn(),
         {.title = Tr::tr("Usual"),
          .field = "usual",
          .sample = "888",
          .help = Tr::tr("How many run most of the time, which is what is billed. If empty, as many as at the peak."),
          .computed = [](const Evaluation& evaluation,
                         const Place& place) { return QString::number(*evaluation.plan.demand[place.index].count); },
          .isNeeded = [](const Plan& plan) { return !plan.pods.isEmpty(); }},
         {.title = Tr::tr("At the peak"), .field = "count", .sample = "88888", .help = Tr::tr("How many run at once.")},
         {.title = Tr::tr("Each asks for"),
          .sample = "888 MiB, 8.88 CPU",
          .help = Tr::tr("A choice is cut anew on each node type."),
          .computed = kind,
          .numeric = false},
         {.title = Tr::tr("Pool"),
          .field = "node",
          .sample = "n2-highmem-16",
          .help = Tr::tr("The one node type of the plan that they run on. If empty, any that takes them."),
          .computed = always(Tr::tr("any")),
          .numeric = false,
          .set = ColumnSet::Extra}}};
}

} // namespace nodefit
