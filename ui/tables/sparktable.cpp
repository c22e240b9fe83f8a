#include "core/base/wording.h"
#include "core/present/sparkoutput.h"
#include "core/units/decimal.h"
#include "core/units/display.h"
#include "core/units/sparksize.h"
#include "ui/tables/placementcolumns.h"
#include "ui/tables/tablespec.h"

namespace nodefit {
namespace {

Column sparkColumn(const QString& group, const QString& title, const FieldKey& field, const QString& help,
                   const std::function<QString(const SparkApp&)>& standIn, bool extra = false)
{
    return {.title = title,
            .field = field,
            .sample = "88888",
            .help = help,
            .group = group,
            .computed = [=](const Evaluation& evaluation,
                            const Place& place) { return standIn(evaluation.plan.spark[place.index]); },
            .set = extra ? ColumnSet::Extra : ColumnSet::Main};
}

/// Spark writes 409m, which beside CPUs would read as millicores.
QString inMebibytes(Bytes size)
{
    return decimalText(size.value, mebibyte, 0) + " MiB";
}

auto saying(const QString& text)
{
    return [=](const SparkApp&) { return text; };
}

QList<Column> mainRoleColumns(const QString& group, const QString& roleKey, SparkPart part)
{
    const auto whole = [=](const SparkApp& app) { return inMebibytes(workloadOf(app, part).request.memory()); };
    QList<Column> columns{
        sparkColumn(group, Tr::tr("Cores"), {roleKey, "cores"}, Tr::tr("Whole cores: the tasks that it runs at once."),
                    saying("1")),
        sparkColumn(
            group, Tr::tr("Request"), {roleKey, "core_request"},
            Tr::tr("The CPU that its pod asks for, such as 3500m. If empty, its cores."),
            [=](const SparkApp& app) { return displayAmount(Resource::Cpu, sparkCpu(roleOf(app, part)).value); }),
        sparkColumn(group, Tr::tr("Heap"), {roleKey, "memory"}, Tr::tr("Type it as Spark spells it: 512m or 4g."),
                    saying("1024 MiB")),
        sparkColumn(group, Tr::tr("Overhead"), {roleKey, "overhead"},
                    Tr::tr("If empty, 10% of the heap, or 40% for Python and R, and at least 384 MiB."),
                    [=](const SparkApp& app) { return inMebibytes(sparkMemory(app, part).overhead); }),
        sparkColumn(group, Tr::tr("Pod"), {}, Tr::tr("The memory that its pod asks for."), whole)};
    for (const qsizetype index : {2, 3}) {
        columns[index].sample = "88888 MiB";
        columns[index].alwaysComputed = true;
    }
    columns[2].computed = [=](const Evaluation& evaluation, const Place& place) {
        return inMebibytes(sparkMemory(evaluation.plan.spark[place.index], part).heap);
    };
    columns.first().sample = "88";
    columns.last().sample = "888888 MiB";
    columns.last().explanation = [=](const Evaluation& evaluation, const Place& place) {
        return describeSparkPod(evaluation.plan.spark[place.index], part);
    };
    return columns;
}

QList<Column> extraRoleColumns(const QString& group, const QString& roleKey)
{
    const QList<std::tuple<QString, QString, QString>> extras{
        {Tr::tr("Factor"), "overhead_factor", Tr::tr("Its own overhead, as a part of the heap.")},
        {Tr::tr("Min overhead"), "min_overhead", Tr::tr("Spark 4 only.")},
        {Tr::tr("Core limit"), "core_limit", {}},
        {Tr::tr("GPUs"), "gpus", {}},
        {Tr::tr("Claims"), "volumes", Tr::tr("The volumes that each pod has of its own.")},
        {Tr::tr("Scratch"), "disk", Tr::tr("What each pod may write to its node's disk.")},
        {Tr::tr("Sidecar CPU"), "sidecar_cpu", {}},
        {Tr::tr("Sidecar memory"), "sidecar_memory", {}}};
    QList<Column> columns;
    for (const auto& [title, key, help] : extras)
        columns.append(sparkColumn(group, title, {roleKey, key}, help, saying("–"), true));
    return columns;
}

} // namespace

TableSpec sparkTable()
{
    const QString executor = Tr::tr("Executor");
    const QString dynamic = Tr::tr("Dynamic");
    const auto starting = [](const SparkApp& app) { return QString::number(startingExecutors(app)); };
    QList<Column> columns{
        {.title = Tr::tr("Name"), .field = "name", .sample = "nightly-etl", .numeric = false, .isInEverySet = true},
        {.title = Tr::tr("Type"), .field = "type", .sample = "Python", .numeric = false}};
    columns
        << mainRoleColumns(Tr::tr("Driver"), "driver", SparkPart::Driver)
        << mainRoleColumns(executor, "executor", SparkPart::Executor)
        << sparkColumn(executor, Tr::tr("Count"), {"executor", "instances"}, Tr::tr("How many it starts with."),
                       starting)
        << Column{.title = Tr::tr("Allocation"), .field = {"dynamic", "enabled"}, .group = dynamic, .numeric = false}
        << sparkColumn(dynamic, Tr::tr("Max"), {"dynamic", "max"},
                       Tr::tr("The most executors under dynamic allocation, which is what is planned for."),
                       saying("–"))
        << sparkColumn({}, Tr::tr("Runs for"), "runs_for",
                       Tr::tr("The length of one run, such as 90m, which gives its cost."), saying("–"))
        << sparkColumn({}, Tr::tr("Min executors"), {"dynamic", "min"}, {}, saying("0"), true)
        << sparkColumn({}, Tr::tr("Initial"), {"dynamic", "initial"}, {}, saying("–"), true)
        << sparkColumn({}, Tr::tr("PySpark"), {"executor", "pyspark_memory"},
                       Tr::tr("Added to each executor of a Python application."), saying("–"), true)
        << sparkColumn({}, Tr::tr("Off-heap"), {"executor", "off_heap"}, Tr::tr("Added to each executor."), saying("–"),
                       true)
        << sparkColumn({}, Tr::tr("Factor"), "overhead_factor", Tr::tr("The overhead of both, as a part of the heap."),
                       saying("–"), true)
        << Column{.title = Tr::tr("Mode"),
                  .field = "mode",
                  .sample = "cluster",
                  .help = Tr::tr("In client mode the driver is no pod of Spark's, and executors get Java's overhead."),
                  .numeric = false,
                  .set = ColumnSet::Extra}
        << extraRoleColumns(Tr::tr("Driver"), "driver") << extraRoleColumns(executor, "executor")
        << constraintColumns(Tr::tr("Driver"), "driver") << constraintColumns(executor, "executor");
    return {Section::Spark,
            {},
            Tr::tr("application"),
            Tr::tr("What do Spark's pods really ask for? Import a SparkApplication or a spark-defaults.conf, add an "
                   "application, or see File > Examples > Spark on EKS."),
            columns};
}

} // namespace nodefit
