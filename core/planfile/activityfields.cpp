#include "core/model/calendar.h"
#include "core/planfile/activitycodecs.h"
#include "core/planfile/fieldbuilder.h"
#include "core/planfile/scenarios.h"

namespace nodefit {

namespace {

template <class Record>
QList<Field<Record>> hoursFields()
{
    const Codec<Seconds> clock{ValueKind::Text, [](const QString& text, Notation) { return parseClock(text); },
                               [](const Seconds& time, Notation) { return formatClock(time); }};
    const Codec<Days> days{.kind = ValueKind::Text,
                           .parse = [](const QString& text, Notation) { return parseDays(text); },
                           .format = [](const Days& each, Notation) { return formatDays(each); },
                           .read =
                               [](const YamlNode& list) {
                                   QStringList items;
                                   std::ranges::transform(list.children, std::back_inserter(items), &YamlNode::text);
                                   return parseDays(items.join(u','));
                               }};
    return {field<Record>("days", &Hours::days, days), field<Record>("from", &Hours::from, clock),
            field<Record>("to", &Hours::to, clock)};
}

Codec<QString> changesCodec()
{
    const auto read = [](const YamlNode& changes) {
        checkScenarioKeys(changes);
        return flowText(changes);
    };
    return {.kind = ValueKind::Text,
            .parse =
                [=](const QString& text, Notation) {
                    return read(readYaml(text.trimmed().startsWith(u'{') ? text : u'{' + text + u'}', 0).value(0));
                },
            .format =
                [](const QString& changes, Notation notation) {
                    return notation.inCell && !changes.isEmpty() ? changes.sliced(1).chopped(1) : changes;
                },
            .read = read,
            .yaml = std::identity()};
}

} // namespace

template <>
const QList<Field<Period>>& fieldsOf()
{
    static const QList<Field<Period>> fields =
        QList{field<Period>("name", &Period::name, nameCodec()),
              field<Period>("shape", &Period::shape, nameCodec()),
              field<Period>("choice", &Period::choice, bytesCodec()),
              field<Period>("hub", &Period::hub, nameCodec()),
              field<Period>("profile", &Period::profile, nameCodec()),
              field<Period>("options", &Period::options, optionsCodec()),
              field<Period>("node", &Period::node, nameCodec()),
              field<Period>("count", &Period::count, amountCodec(Resource::Pods))}
        << hoursFields<Period>()
        << field<Period>("arrive", &Period::arrival, wordCodec<Arrival>({"together", "steadily", "rush"}))
        << field<Period>("over", &Period::over, durationCodec())
        << field<Period>("stay", &Period::stay, durationCodec());
    return fields;
}

template <>
const QList<Field<WarmUp>>& fieldsOf()
{
    static const QList<Field<WarmUp>> fields =
        QList{field<WarmUp>("node", &WarmUp::node, nameCodec()),
              field<WarmUp>("nodes", &WarmUp::nodes, amountCodec(Resource::Pods))}
        << hoursFields<WarmUp>();
    return fields;
}

template <>
const QList<Field<FixedCost>>& fieldsOf()
{
    static const QList<Field<FixedCost>> fields{field<FixedCost>("name", &FixedCost::name, nameCodec()),
                                                field<FixedCost>("per_month", &FixedCost::perMonth, moneyCodec()),
                                                field<FixedCost>("once", &FixedCost::once, moneyCodec())};
    return fields;
}

template <>
const QList<Field<Scenario>>& fieldsOf()
{
    static const QList<Field<Scenario>> fields{field<Scenario>("name", &Scenario::name, nameCodec()),
                                               field<Scenario>("set", &Scenario::changes, changesCodec())};
    return fields;
}

} // namespace nodefit
