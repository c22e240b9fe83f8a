#include "core/model/sparkapp.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/planfile/fieldbuilder.h"

#include "core/units/sparksize.h"
#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace nodefit {
namespace {

Codec<Bytes> sparkSizeCodec(qint64 bareUnit)
{
    return {ValueKind::Number, [=](const QString& text, Notation) { return parseSparkSize(text, bareUnit); },
            [](Bytes size, Notation) { return formatSparkSize(size); }};
}

/// A double, since Spark's own product is one, and is at times a MiB off the exact one.
Codec<double> overheadFactorCodec(bool takesZero)
{
    const auto parse = [=](const QString& text, Notation notation) {
        bool isNumber = false;
        const double factor = (notation.decimalComma ? QString(text).replace(u',', u'.') : text).toDouble(&isNumber);
        if (isNumber && factor <= 1000 && (factor > 0 || (takesZero && factor == 0)))
            return factor;
        throw InputError((takesZero ? Tr::tr("%1 is not a factor of 0 or more, such as 0.1")
                                    : Tr::tr("%1 is not a factor above 0, such as 0.1"))
                             .arg(cited(text)));
    };
    return {ValueKind::Number, parse,
            [](double factor, Notation) { return QString::number(factor, 'f', QLocale::FloatingPointShortest); }};
}

Codec<qint64> sparkCoresCodec()
{
    const auto parse = [](const QString& text, Notation) {
        if (const int cores = text.trimmed().toInt(); cores > 0 && cores <= 100'000)
            return qint64(cores);
        throw InputError(
            Tr::tr("%1 is not a whole number of cores above 0. A part of a core goes in the core request, such as 500m")
                .arg(cited(text)));
    };
    return {ValueKind::Number, parse, amountCodec(Resource::Pods).format};
}

QList<Field<SparkApp>> roleFields(const QString& roleKey, SparkRole SparkApp::* role)
{
    const auto of = [&](const QString& key, auto member, const auto& codec) {
        return field<SparkApp>({roleKey, key}, [=](auto& app) -> auto& { return app.*role.*member; }, codec);
    };
    const auto figure = [&](const QString& key, PartialResources SparkRole::* member, Resource resource) {
        return field<SparkApp>({roleKey, key}, into(into(role, member), amountOf(resource)),
                               amountCodec(resource, Rounding::Up));
    };
    return QList{of("cores", &SparkRole::cores, sparkCoresCodec()),
                 of("core_request", &SparkRole::coreRequest, cpuCodec(Rounding::Up)),
                 of("core_limit", &SparkRole::coreLimit, cpuCodec(Rounding::Up)),
                 of("memory", &SparkRole::heap, sparkSizeCodec(0)),
                 of("overhead", &SparkRole::overhead, sparkSizeCodec(mebibyte)),
                 of("overhead_factor", &SparkRole::overheadFactor, overheadFactorCodec(false)),
                 of("min_overhead", &SparkRole::minOverhead, sparkSizeCodec(mebibyte)),
                 of("gpus", &SparkRole::gpus, amountCodec(Resource::Gpus)),
                 of("volumes", &SparkRole::volumes, amountCodec(Resource::Volumes)),
                 of("disk", &SparkRole::disk, bytesCodec()),
                 figure("sidecar_cpu", &SparkRole::sidecars, Resource::Cpu),
                 figure("sidecar_memory", &SparkRole::sidecars, Resource::Memory),
                 figure("init_cpu", &SparkRole::init, Resource::Cpu),
                 figure("init_memory", &SparkRole::init, Resource::Memory)}
           << constraintFields<SparkApp>(roleKey, into(role, &SparkRole::constraints));
}

} // namespace

template <>
const QList<Field<SparkApp>>& fieldsOf()
{
    using Fields = QList<Field<SparkApp>>;
    const Codec<qint64> count = amountCodec(Resource::Pods);
    static const Fields fields =
        Fields{field<SparkApp>("name", &SparkApp::name, nameCodec()),
               field<SparkApp>("type", &SparkApp::language, languageCodec()),
               field<SparkApp>("mode", &SparkApp::mode, sparkModeCodec()),
               field<SparkApp>("runs_for", &SparkApp::runsFor, durationCodec()),
               field<SparkApp>("object", &SparkApp::object, nameCodec()),
               field<SparkApp>("overhead_factor", &SparkApp::overheadFactor, overheadFactorCodec(true))}
        << roleFields("driver", &SparkApp::driver) << roleFields("executor", &SparkApp::executor)
        << Fields{field<SparkApp>({"executor", "pyspark_memory"}, &SparkApp::pysparkMemory, sparkSizeCodec(mebibyte)),
                  field<SparkApp>({"executor", "off_heap"}, &SparkApp::offHeap, sparkSizeCodec(1)),
                  field<SparkApp>({"executor", "instances"}, &SparkApp::instances, count),
                  field<SparkApp>({"dynamic", "enabled"}, &SparkApp::isDynamic, flagCodec()),
                  field<SparkApp>({"dynamic", "min"}, &SparkApp::minExecutors, count),
                  field<SparkApp>({"dynamic", "initial"}, &SparkApp::initialExecutors, count),
                  field<SparkApp>({"dynamic", "max"}, &SparkApp::maxExecutors, count)};
    return fields;
}

} // namespace nodefit
