#include "core/plan/sparkapp.h"

#include "core/io/inputerror.h"
#include "core/io/wording.h"
#include "core/plan/fieldbuilder.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace nodefit {
namespace {

Codec<Bytes> sparkSizeCodec(qint64 bareUnit)
{
    return {ValueKind::Number, [=](const QString& text, Notation) { return parseSparkSize(text, bareUnit); },
            [](Bytes size, Notation) { return spellSparkSize(size); }};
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
    return {ValueKind::Number, parse, amountCodec(Resource::Pods).spell};
}

QList<Field<SparkApp>> roleFields(const QString& prefix, SparkRole SparkApp::* role)
{
    const auto of = [&](const QString& key, auto member, const auto& codec) {
        return field<SparkApp>(prefix + key, [=](auto& app) -> auto& { return app.*role.*member; }, codec);
    };
    const auto figure = [&](const QString& key, Figures SparkRole::* member, Resource resource) {
        return field<SparkApp>(
            prefix + key, [=](auto& app) -> auto& { return (app.*role.*member)[resource]; },
            amountCodec(resource, Rounding::Up));
    };
    return {of("cores", &SparkRole::cores, sparkCoresCodec()),
            of("core_request", &SparkRole::coreRequest, cpuCodec(Rounding::Up)),
            of("core_limit", &SparkRole::coreLimit, cpuCodec(Rounding::Up)),
            of("memory", &SparkRole::heap, sparkSizeCodec(0)),
            of("overhead", &SparkRole::overhead, sparkSizeCodec(mebibyte)),
            of("overhead_factor", &SparkRole::overheadFactor, overheadFactorCodec(false)),
            of("min_overhead", &SparkRole::leastOverhead, sparkSizeCodec(mebibyte)),
            of("gpus", &SparkRole::gpus, amountCodec(Resource::Gpus)),
            figure("sidecar_cpu", &SparkRole::sidecars, Resource::Cpu),
            figure("sidecar_memory", &SparkRole::sidecars, Resource::Memory),
            figure("init_cpu", &SparkRole::init, Resource::Cpu),
            figure("init_memory", &SparkRole::init, Resource::Memory)};
}

/// What to write in place of a size that Spark refuses.
QString sparkSizeAdvice(const QString& text)
{
    try {
        const bool isBare = text.trimmed().back().isDigit();
        const qint64 bytes =
            parseAmount(Resource::Memory, isBare && text.toDouble() < million ? text + "Mi" : text, Notation::file());
        return Tr::tr("write %1").arg(spellSparkSize(Bytes(bytes / mebibyte * mebibyte)));
    } catch (const InputError&) {
        return Tr::tr("write a whole number with m or g, such as 512m");
    }
}

} // namespace

Bytes parseSparkSize(const QString& text, qint64 bareUnit)
{
    static const QRegularExpression form(R"(^(\d{1,18})(b|[kmgtp]b?)?$)", QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch parts = form.match(text.trimmed());
    const QString unit = parts.captured(2).toLower();
    if (!parts.hasMatch())
        throw InputError(Tr::tr("Spark refuses the size %1; %2").arg(cited(text), sparkSizeAdvice(text)));
    if (unit.isEmpty() && bareUnit == 0)
        throw InputError(Tr::tr("Spark sizes the pod as if %1 were MiB, but starts as if it were bytes; %2")
                             .arg(cited(text), sparkSizeAdvice(text)));
    const qint64 bytes =
        scaled(parts.captured(1).toLongLong(),
               unit.isEmpty() ? bareUnit : qint64(1) << (10 * QString("bkmgtp").indexOf(unit.front())), 1);
    if (bytes > mebibyte * gibibyte)
        throw InputError(Tr::tr("%1 is too large").arg(cited(text)));
    return Bytes(bytes / mebibyte * mebibyte);
}

QString spellSparkSize(Bytes size)
{
    return size.value > 0 && size.value % gibibyte == 0 ? QString::number(size.value / gibibyte) + u'g'
                                                        : QString::number(size.value / mebibyte) + u'm';
}

template <>
const QList<Field<SparkApp>>& fieldsOf()
{
    using Fields = QList<Field<SparkApp>>;
    const Codec<qint64> count = amountCodec(Resource::Pods);
    static const Fields fields =
        Fields{field<SparkApp>("name", &SparkApp::name, nameCodec()),
               field<SparkApp>("type", &SparkApp::language, languageCodec()),
               field<SparkApp>("mode", &SparkApp::mode, sparkModeCodec()),
               field<SparkApp>("overhead_factor", &SparkApp::overheadFactor, overheadFactorCodec(true))}
        << roleFields("driver.", &SparkApp::driver) << roleFields("executor.", &SparkApp::executor)
        << Fields{field<SparkApp>("executor.pyspark_memory", &SparkApp::pysparkMemory, sparkSizeCodec(mebibyte)),
                  field<SparkApp>("executor.off_heap", &SparkApp::offHeap, sparkSizeCodec(1)),
                  field<SparkApp>("executor.instances", &SparkApp::instances, count),
                  field<SparkApp>("dynamic.enabled", &SparkApp::isDynamic, flagCodec()),
                  field<SparkApp>("dynamic.min", &SparkApp::minExecutors, count),
                  field<SparkApp>("dynamic.initial", &SparkApp::initialExecutors, count),
                  field<SparkApp>("dynamic.max", &SparkApp::maxExecutors, count)};
    return fields;
}

const QList<std::pair<QString, QString>>& sparkSettings()
{
    static const QList<std::pair<QString, QString>> settings = [] {
        QList<std::pair<QString, QString>> all{{"spark.submit.deployMode", "mode"},
                                               {"spark.kubernetes.memoryOverheadFactor", "overhead_factor"}};
        const QList<std::pair<QString, QString>> ofRole{{"%1.cores", "cores"},
                                                        {"kubernetes.%1.request.cores", "core_request"},
                                                        {"kubernetes.%1.limit.cores", "core_limit"},
                                                        {"%1.memory", "memory"},
                                                        {"%1.memoryOverhead", "overhead"},
                                                        {"%1.memoryOverheadFactor", "overhead_factor"},
                                                        {"%1.minMemoryOverhead", "min_overhead"},
                                                        {"%1.resource.gpu.amount", "gpus"}};
        for (const QString& role : QStringList{"driver", "executor"}) {
            for (const auto& [setting, key] : ofRole)
                all.append({"spark." + setting.arg(role), role + u'.' + key});
        }
        all.append({{"spark.executor.pyspark.memory", "executor.pyspark_memory"},
                    {"spark.memory.offHeap.size", "executor.off_heap"},
                    {"spark.executor.instances", "executor.instances"},
                    {"spark.dynamicAllocation.enabled", "dynamic.enabled"},
                    {"spark.dynamicAllocation.minExecutors", "dynamic.min"},
                    {"spark.dynamicAllocation.initialExecutors", "dynamic.initial"},
                    {"spark.dynamicAllocation.maxExecutors", "dynamic.max"}});
        return all;
    }();
    return settings;
}

} // namespace nodefit
