#include "core/shapes/sparkpods.h"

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
    memory.overhead = role.overhead.value_or(std::max(Bytes(qint64(factor * double(heapMib)) * mebibyte),
                                                      role.leastOverhead.value_or(Bytes(384 * mebibyte))));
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

Shape shapeOf(const SparkApp& app, SparkPart part)
{
    const SparkRole& role = roleOf(app, part);
    Resources own;
    own.set(sparkCpu(role));
    own.set(sparkMemory(app, part).total());
    own[Resource::Gpus] = role.gpus.value_or(0);
    own[Resource::Pods] = 1;
    const QString name = part == SparkPart::Driver ? app.driverName() : app.executorName();
    return {name, name,
            greaterOf(own.plus(Resources().overriddenBy(role.sidecars)), Resources().overriddenBy(role.init))};
}

QList<Shape> sparkShapes(const Plan& plan)
{
    QList<Shape> shapes;
    for (const SparkApp& app : plan.spark)
        shapes.append({shapeOf(app, SparkPart::Driver), shapeOf(app, SparkPart::Executor)});
    return shapes;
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

std::optional<SparkApp> fillingExecutors(const SparkApp& app, const Room& room)
{
    const qint64 cores = app.executor.cores.value_or(1) * milliPerCore;
    qint64 count = std::min(std::max<qint64>(1, (room.advertised.cpu().value + cores / 2) / cores),
                            room.available[Resource::Pods]);
    if (app.executor.gpus > 0)
        count = std::min(count, room.available[Resource::Gpus] / *app.executor.gpus);
    SparkApp sized = app;
    const auto holds = [&](qint64 heapMib) {
        sized.executor.heap = Bytes(heapMib * mebibyte);
        return shapeOf(sized, SparkPart::Executor).request.memory().value <= room.available.memory().value / count;
    };
    while (count > 0 && !holds(leastSparkHeap.value / mebibyte))
        count -= 1 + count / 100;
    const qint64 cpu =
        count > 0 ? room.available.cpu().value / count - app.executor.sidecars[Resource::Cpu].value_or(0) : 0;
    if (cpu <= 0)
        return {};
    qint64 heapMib = leastSparkHeap.value / mebibyte;
    for (qint64 step = gibibyte; step > 0; step /= 2)
        heapMib += holds(heapMib + step) ? step : 0;
    sized.executor.heap = Bytes(heapMib * mebibyte);
    sized.executor.coreRequest = Millicores(cpu);
    if (sized.executor.coreLimit)
        sized.executor.coreLimit = std::max(*sized.executor.coreLimit, Millicores(cpu));
    return sized;
}

SparkApp asOperatorSees(SparkApp app)
{
    app.mode = SparkMode::Cluster;
    for (SparkRole* role : {&app.driver, &app.executor}) {
        role->overheadFactor.reset();
        role->leastOverhead.reset();
    }
    return app;
}

} // namespace nodefit
