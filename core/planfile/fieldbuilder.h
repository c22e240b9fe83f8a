#pragma once

#include "core/formats/yamlreader.h"
#include "core/formats/yamlwriter.h"
#include "core/planfile/fields.h"
#include "core/planfile/placementcodecs.h"
#include <memory>

namespace nodefit {

/// The value of a field, with its type hidden. So the compiler writes a field's code once for each type of value, and
/// not for each key.
struct ValueAccess {
    virtual ~ValueAccess() = default;
    virtual QString text(const void* address, Notation notation) const = 0;
    virtual QString yaml(const void* address) const = 0;
    virtual void write(void* address, const YamlNode& value, Notation notation) const = 0;
    virtual bool isDefault(const void* address) const = 0;
};

/// `Stored` is a Value, or an optional one.
template <class Stored, class Value>
class CodedValue : public ValueAccess {
public:
    static constexpr bool isOptional = !std::is_same_v<Stored, Value>;

    CodedValue(const Codec<Value>& codec, const Stored& fallback) : m_codec(codec), m_fallback(fallback) {}

    QString text(const void* address, Notation notation) const override
    {
        if constexpr (isOptional)
            return at(address) ? m_codec.format(*at(address), notation) : QString();
        else
            return m_codec.format(at(address), notation);
    }
    QString yaml(const void* address) const override
    {
        if constexpr (!isOptional) {
            if (m_codec.yaml)
                return m_codec.yaml(at(address));
        }
        const QString plain = text(address, Notation::file());
        return m_codec.kind == ValueKind::Text ? yamlText(plain) : plain;
    }
    void write(void* address, const YamlNode& value, Notation notation) const override
    {
        const auto parse = [&](const QString& text) {
            return text.trimmed().isEmpty() ? m_fallback : Stored(m_codec.parse(text, notation));
        };
        const bool isNested = m_codec.read && (value.kind == YamlNode::Kind::List || value.kind == YamlNode::Kind::Map);
        *static_cast<Stored*>(address) = !isNested                  ? parseScalar(value, parse)
                                         : value.children.isEmpty() ? m_fallback
                                                                    : Stored(m_codec.read(value));
    }
    bool isDefault(const void* address) const override { return at(address) == m_fallback; }

private:
    static const Stored& at(const void* address) { return *static_cast<const Stored*>(address); }

    Codec<Value> m_codec;
    Stored m_fallback;
};

template <class Record>
const Record& blankRecord()
{
    static const Record blank;
    return blank;
}

/// Where a value is in a record.
template <class Record>
struct Path {
    virtual ~Path() = default;
    virtual const void* in(const Record& record) const = 0;
    virtual void* in(Record& record) const = 0;
};

/// It takes over both pointers.
template <class Record>
Field<Record> fieldAlong(const FieldInfo& info, const Path<Record>* ownedPath, const ValueAccess* ownedValue)
{
    const std::shared_ptr<const Path<Record>> path(ownedPath);
    const std::shared_ptr<const ValueAccess> value(ownedValue);
    Field<Record> result{info};
    result.text = [=](const Record& record, Notation notation) { return value->text(path->in(record), notation); };
    result.yaml = [=](const Record& record) { return value->yaml(path->in(record)); };
    result.write = [=](Record& record, const YamlNode& node, Notation notation) {
        value->write(path->in(record), node, notation);
    };
    result.isDefault = [=](const Record& record) { return value->isDefault(path->in(record)); };
    return result;
}

/// `access` leads from a record to its Value, or to an optional one: a member pointer or a generic lambda.
template <class Record, class Access, class Value>
Field<Record> field(const FieldKey& key, Access access, const Codec<Value>& codec)
{
    struct AccessPath : Path<Record> {
        explicit AccessPath(Access given) : access(given) {}
        const void* in(const Record& record) const override { return &std::invoke(access, record); }
        void* in(Record& record) const override { return &std::invoke(access, record); }
        Access access;
    };
    const auto* value = new CodedValue(codec, std::invoke(access, blankRecord<Record>()));
    return fieldAlong<Record>({key, codec.kind, codec.words, value->isOptional}, new AccessPath(access), value);
}

/// Leads from a record through `first` to a part of it, and through `second` further in.
auto into(auto first, auto second)
{
    return [=](auto& record) -> auto& { return std::invoke(second, std::invoke(first, record)); };
}

inline auto amountOf(Resource resource)
{
    return [=]<class Amounts>(Amounts& amounts) -> auto& {
        if constexpr (std::is_const_v<Amounts>)
            return amounts.standard(resource);
        else
            return amounts[resource];
    };
}

/// A field in `group` for each of `resources`, among the amounts that `access` leads to.
template <class Record>
QList<Field<Record>> amountFields(const QString& group, auto access, const QList<Resource>& resources,
                                  Rounding rounding)
{
    QList<Field<Record>> fields;
    for (const Resource resource : resources)
        fields.append(field<Record>({group, resourceKey(resource)}, into(access, amountOf(resource)),
                                    amountCodec(resource, rounding)));
    return fields;
}

/// A field for a part of what `access` leads to. `partOf` copies the part out, and `store` puts a new one in its place.
template <class Record, class Part>
Field<Record> partField(const FieldKey& key, auto access, const Codec<Part>& codec, auto partOf, auto store)
{
    const Field<Part> whole = field<Part>(key, std::identity(), codec);
    const auto read = [=](const Record& record) { return partOf(std::invoke(access, record)); };
    Field<Record> result{whole};
    result.text = [=](const Record& record, Notation notation) { return whole.text(read(record), notation); };
    result.yaml = [=](const Record& record) { return whole.yaml(read(record)); };
    result.isDefault = [=](const Record& record) { return whole.text(read(record), {}).isEmpty(); };
    result.write = [=](Record& record, const YamlNode& value, Notation notation) {
        Part part;
        whole.write(part, value, notation);
        store(std::invoke(access, record), part);
    };
    return result;
}

/// The field `extended` has the amounts that have no key of their own.
template <class Record>
Field<Record> extendedField(const QString& group, auto access, Rounding rounding)
{
    const auto store = [](PartialResources& stored, PartialResources amounts) {
        for (const Resource resource : standardResources)
            amounts[resource] = stored[resource];
        stored = amounts;
    };
    return partField<Record>(
        {group, "extended"}, access, extendedCodec(rounding), [](const PartialResources& amounts) { return amounts; },
        store);
}

/// Each kind of rule between pods has a key of its own.
template <class Record>
Field<Record> podRulesField(const FieldKey& key, auto access, PodRule::Kind kind)
{
    const auto ofKind = [kind](QList<PodRule> rules) {
        rules.removeIf([&](const PodRule& rule) { return rule.kind != kind; });
        return rules;
    };
    const auto store = [kind](QList<PodRule>& stored, const QList<PodRule>& rules) {
        stored.removeIf([&](const PodRule& rule) { return rule.kind == kind; });
        std::ranges::stable_sort(stored += rules, {}, &PodRule::kind);
    };
    return partField<Record>(key, into(access, &Constraints::podRules), podRulesCodec(kind), ofKind, store);
}

/// The fields of a Kubernetes workload's constraints.
template <class Record>
QList<Field<Record>> constraintFields(const QString& group, auto access)
{
    const auto of = [&](const QString& name, auto member, const auto& codec) {
        return field<Record>({group, name}, into(access, member), codec);
    };
    return {of("gpu_resource", &Constraints::gpuResource, gpuResourceCodec()),
            of("selector", &Constraints::selector, selectorCodec()),
            of("affinity", &Constraints::affinity, affinityCodec()),
            of("tolerations", &Constraints::tolerations, tolerationsCodec()),
            of("prefers", &Constraints::preferences, preferencesCodec()),
            of("volume_zones", &Constraints::volumeZones, volumeZonesCodec()),
            of("namespace", &Constraints::podNamespace, namespaceCodec()),
            of("labels", &Constraints::labels, labelsCodec()),
            podRulesField<Record>({group, "spread"}, access, PodRule::Kind::Spread),
            podRulesField<Record>({group, "pod_affinity"}, access, PodRule::Kind::Affinity),
            podRulesField<Record>({group, "pod_anti_affinity"}, access, PodRule::Kind::AntiAffinity),
            of("priority", &Constraints::priority, priorityCodec()),
            of("preempts", &Constraints::preempts, flagCodec()),
            of("per_node", &Constraints::perNode, amountCodec(Resource::Pods)),
            of("host_ports", &Constraints::hostPorts, hostPortsCodec()),
            of("alone", &Constraints::needsDedicatedNodes, flagCodec()),
            of("not_modelled", &Constraints::unmodelled, listCodec(nameCodec(), u';'))};
}

} // namespace nodefit
