#include "core/planfile/codecs.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/linewriter.h"

#include <QRegularExpression>

#include <algorithm>

namespace nodefit {
namespace {

constexpr qsizetype longestName = 200;

QString verbatim(const QString& text, Notation /*notation*/)
{
    return text;
}

template <class Amount>
Codec<Amount> quantityCodec(Resource resource, Rounding rounding = Rounding::Down)
{
    return {
        ValueKind::Number,
        [=](const QString& text, Notation notation) { return Amount(parseAmount(resource, text, notation, rounding)); },
        [=](Amount amount, Notation notation) { return formatAmount(resource, amount.value, notation); }};
}

const QStringList& platformWords()
{
    static const QStringList words{"Kubernetes", "GKE", "EKS", "AKS", "Nomad"};
    return words;
}

const QStringList& policyWords()
{
    static const QStringList words{"proportional", "classic"};
    return words;
}

const QStringList& sourceWords()
{
    static const QStringList words{"measured", "typed", "estimated"};
    return words;
}

const QStringList& driverWords()
{
    static const QStringList words{"docker", "exec", "raw_exec"};
    return words;
}

} // namespace

qsizetype Words::positionOf(const QString& text) const
{
    QStringList known;
    for (const QString& word : words)
        known.append(word.toLower());
    const qsizetype position = known.indexOf(text.trimmed().toLower());
    if (position < 0)
        throw InputError(Tr::tr("%1 is not %2").arg(cited(text), oneOf(known)));
    return position;
}

QString Words::at(qsizetype position, Notation notation) const
{
    return notation.inCell ? words[position] : words[position].toLower();
}

Codec<qint64> amountCodec(Resource resource, Rounding rounding)
{
    return {ValueKind::Number,
            [=](const QString& text, Notation notation) { return parseAmount(resource, text, notation, rounding); },
            [=](qint64 amount, Notation notation) { return formatAmount(resource, amount, notation, rounding); }};
}

Codec<Bytes> bytesCodec()
{
    return quantityCodec<Bytes>(Resource::Memory);
}

Codec<Millicores> cpuCodec(Rounding rounding)
{
    return quantityCodec<Millicores>(Resource::Cpu, rounding);
}

Codec<bool> flagCodec()
{
    const auto parse = [](const QString& text, Notation) {
        if (QStringList{"true", "yes", "on"}.contains(text.trimmed(), Qt::CaseInsensitive))
            return true;
        if (QStringList{"false", "no", "off"}.contains(text.trimmed(), Qt::CaseInsensitive))
            return false;
        throw InputError(Tr::tr("%1 is not true or false").arg(cited(text)));
    };
    return {ValueKind::Flag, parse, [](bool flag, Notation) { return flag ? QString("true") : QString("false"); }};
}

Codec<QString> nameCodec()
{
    const auto parse = [](const QString& text, Notation) {
        QString name = text.trimmed();
        if (std::ranges::any_of(std::as_const(name), isControl))
            throw InputError(Tr::tr("%1 must be one line, with no tabs or control characters").arg(cited(text)));
        if (name.size() > longestName)
            throw InputError(Tr::tr("%1 is longer than %2 characters").arg(cited(text), QString::number(longestName)));
        return name;
    };
    return {ValueKind::Text, parse, verbatim};
}

Codec<QString> textCodec()
{
    return {ValueKind::Text, verbatim, verbatim};
}

Codec<QString> patternCodec(const QString& pattern, const QString& expected)
{
    const QRegularExpression form(QRegularExpression::anchoredPattern(pattern));
    const auto parse = [form, expected](const QString& text, Notation) {
        if (!form.match(text.trimmed()).hasMatch())
            throw InputError(Tr::tr("%1 is not %2").arg(cited(text), expected));
        return text.trimmed();
    };
    return {ValueKind::Text, parse, verbatim};
}

Codec<Platform> platformCodec()
{
    return wordCodec<Platform>(platformWords());
}

Codec<Policy> policyCodec()
{
    return wordCodec<Policy>(policyWords());
}

Codec<Source> sourceCodec()
{
    return wordCodec<Source>(sourceWords());
}

Codec<Driver> driverCodec()
{
    return wordCodec<Driver>(driverWords());
}

Codec<ReservationRule> ruleCodec()
{
    return wordCodec<ReservationRule>({"tiered", "per-pod"});
}

Codec<Seconds> durationCodec()
{
    return {ValueKind::Number, parseDuration, formatDuration};
}

Codec<SparkLanguage> languageCodec()
{
    return wordCodec<SparkLanguage>({"Java", "Scala", "Python", "R"});
}

Codec<SparkMode> sparkModeCodec()
{
    return wordCodec<SparkMode>({"cluster", "client"});
}

Codec<AdviceRule> adviceRuleCodec()
{
    return wordCodec<AdviceRule>({"percentile", "arvados"});
}

Codec<Ratio> fractionCodec()
{
    return {ValueKind::Number, parseFraction, formatFactor};
}

Codec<Paper> paperCodec()
{
    return wordCodec<Paper>({"A4", "Letter"});
}

Codec<UsePattern> usePatternCodec()
{
    return wordCodec<UsePattern>({"class", "workshop", "research"});
}

Codec<Scoring> scoringCodec()
{
    return wordCodec<Scoring>({"pack", "spread"});
}

Codec<Ratio> percentCodec()
{
    return {ValueKind::Number, parsePercent, formatPercent};
}

QString platformName(Platform platform)
{
    return platformWords()[qsizetype(platform)];
}

QString policyName(Policy policy)
{
    return policyWords()[qsizetype(policy)];
}

QString sourceName(Source source)
{
    return sourceWords()[qsizetype(source)];
}

QString driverName(Driver driver)
{
    return driverWords()[qsizetype(driver)];
}

Codec<QString> gpuResourceCodec()
{
    return patternCodec(R"([a-z0-9][a-z0-9.-]*/[A-Za-z0-9][\w.-]*)", Tr::tr("a name such as nvidia.com/gpu"));
}

Codec<QString> regionCodec()
{
    return patternCodec(regionPattern, Tr::tr("a region such as us-west-2"));
}

Codec<Buy> buyCodec()
{
    return wordCodec<Buy>({"on-demand", "spot", "1-year", "3-year"});
}

} // namespace nodefit
