#include "core/spark/sparkpods.h"

namespace nodefit {

const SparkRole& roleOf(const SparkApp& app, SparkPart part)
{
    return part == SparkPart::Driver ? app.driver : app.executor;
}

SparkMemory sparkMemory(const SparkApp& app, SparkPart part)
{
    const SparkRole& role = roleOf(app, part);
    // The language reaches executors only through the driver's pod, which client mode does not have.
    const SparkLanguage language = app.mode == SparkMode::Client ? SparkLanguage::Java : app.language;
    const double factor =
        role.overheadFactor.value_or(app.overheadFactor.value_or(language >= SparkLanguage::Python ? 0.4 : 0.1));
    SparkMemory memory{role.heap.value_or(Bytes(gibibyte))};
    const qint64 heapMib = memory.heap.value / mebibyte;
    memory.overhead = role.overhead.value_or(
        std::max(Bytes(qint64(factor * double(heapMib)) * mebibyte), role.minOverhead.value_or(Bytes(384 * mebibyte))));
    if (part == SparkPart::Executor) {
        memory.pyspark = language == SparkLanguage::Python ? app.pysparkMemory.value_or(Bytes()) : Bytes();
        memory.offHeap = app.offHeap.value_or(Bytes());
    }
    return memory;
}

Millicores sparkCpu(const SparkRole& role)
{
    return role.coreRequest.value_or(Millicores(role.cores.value_or(1) * milliPerCore));
}

Workload workloadOf(const SparkApp& app, SparkPart part)
{
    const SparkRole& role = roleOf(app, part);
    Resources own;
    own.set(sparkCpu(role));
    own.set(sparkMemory(app, part).total());
    own[Resource::Gpus] = role.gpus.value_or(0);
    own[Resource::Volumes] = role.volumes.value_or(0);
    own[Resource::Disk] = role.disk.value_or(Bytes()).value;
    own[Resource::Pods] = 1;
    const WorkloadId id = idOf(app, part);
    return {id, id.key,
            greaterOf(own.plus(Resources().overriddenBy(role.sidecars)), Resources().overriddenBy(role.init))};
}

WorkloadId idOf(const SparkApp& app, SparkPart part)
{
    return {WorkloadKind::SparkRole, part == SparkPart::Driver ? app.driverName() : app.executorName()};
}

QString roleKey(SparkPart part)
{
    return part == SparkPart::Driver ? QString("driver") : QString("executor");
}

qint64 startingExecutors(const SparkApp& app)
{
    return app.isDynamic ? std::max({app.minExecutors, app.initialExecutors, app.instances}).value_or(0)
                         : app.instances.value_or(2);
}

qint64 peakExecutors(const SparkApp& app)
{
    return std::max(startingExecutors(app), app.isDynamic ? app.maxExecutors.value_or(0) : 0);
}

SparkApp asOperatorSees(SparkApp app)
{
    app.mode = SparkMode::Cluster;
    for (SparkRole* role : {&app.driver, &app.executor}) {
        role->overheadFactor.reset();
        role->minOverhead.reset();
    }
    return app;
}

QList<int> positionsOfApplication(const QList<SparkApp>& apps, const SparkApp& read)
{
    const auto objectOf = [](const SparkApp& app) { return app.object.isEmpty() ? app.name : app.object; };
    const QString wanted = objectOf(read);
    QList<int> same;
    QList<int> alike;
    for (int index = 0; index < apps.size(); ++index) {
        if (const QString own = objectOf(apps[index]); own == wanted)
            same.append(index);
        else if (own.endsWith(u'/' + wanted) || wanted.endsWith(u'/' + own))
            alike.append(index);
    }
    return same.isEmpty() ? alike : same;
}

} // namespace nodefit
