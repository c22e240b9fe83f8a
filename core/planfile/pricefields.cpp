#include "core/planfile/activitycodecs.h"
#include "core/planfile/fieldbuilder.h"

namespace nodefit {
namespace {

Codec<QMap<QString, Price>> pricesByTypeCodec()
{
    using Prices = QMap<QString, Price>;
    const auto read = [](const YamlNode& map) {
        if (map.kind != YamlNode::Kind::Map)
            throw InputError(Tr::tr("expected a map such as {r5.xlarge: 0.252}"), map.line);
        Prices prices;
        for (const YamlNode& entry : map.children)
            prices.insert(entry.key,
                          parseScalar(entry, [](const QString& text) { return parsePrice(text, Notation::file()); }));
        return prices;
    };
    const auto yaml = [](const Prices& prices) {
        QList<std::pair<QString, QString>> entries;
        for (const auto& [type, price] : prices.asKeyValueRange())
            entries.append({type, formatPrice(price, Notation::file())});
        return yamlFlowMap(entries);
    };
    return {.kind = ValueKind::Text,
            .parse = [=](const QString& text, Notation) { return read(readYaml(text).value(0)); },
            .format = [=](const Prices& prices, Notation) { return yaml(prices); },
            .read = read,
            .yaml = yaml};
}

} // namespace

template <>
const QList<Field<PriceList>>& fieldsOf()
{
    static const QList<Field<PriceList>> fields{field<PriceList>("region", &PriceList::region, regionCodec()),
                                                field<PriceList>("buy", &PriceList::buy, buyCodec()),
                                                field<PriceList>("date", &PriceList::date, dateCodec()),
                                                field<PriceList>("per_hour", &PriceList::perHour, pricesByTypeCodec())};
    return fields;
}

template <>
const QList<Field<Machine>>& fieldsOf()
{
    static const QList<Field<Machine>> fields{
        field<Machine>("name", &Machine::name, nameCodec()),
        field<Machine>("cloud", &Machine::cloud, wordCodec<Cloud>({"AWS", "GCP", "Azure"})),
        field<Machine>("family", &Machine::family, nameCodec()),
        field<Machine>("architecture", &Machine::architecture, patternCodec("amd64|arm64", Tr::tr("amd64 or arm64"))),
        field<Machine>("cpu", &Machine::cpu, cpuCodec()),
        field<Machine>("memory", &Machine::memory, bytesCodec())};
    return fields;
}

} // namespace nodefit
