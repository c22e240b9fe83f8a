#include "core/nomad/feasibility.h"
#include <QRegularExpression>
#include <QSet>

namespace nodefit {

namespace {

/// As whole numbers if both are, then as decimals, and else as text.
std::partial_ordering nomadOrder(const QString& left, const QString& right)
{
    std::array<bool, 4> parsed{};
    const auto wholes = left.toLongLong(&parsed[0]) <=> right.toLongLong(&parsed[1]);
    const auto decimals = left.toDouble(&parsed[2]) <=> right.toDouble(&parsed[3]);
    if (parsed[0] && parsed[1])
        return wholes;
    return parsed[2] && parsed[3] ? decimals : left.compare(right) <=> 0;
}

QSet<QString> membersOf(const QString& list)
{
    QSet<QString> members;
    for (const QString& member : list.split(u','))
        members.insert(member.trimmed());
    return members;
}

} // namespace

Labels nomadTargets(const Pool& node)
{
    static const QRegularExpression poolThenClass(R"(^([A-Za-z0-9_-]+)(?:/(.*))?$)");
    const NomadClient& client = node.client();
    // `pool` may end with a class after a slash, and what cannot be a node pool's name is a class.
    const QRegularExpressionMatch parts = poolThenClass.match(node.placement.pool);
    Labels targets{{"node.pool", parts.hasMatch() ? parts.captured(1) : defaultNodePool},
                   {"node.class", !client.nodeClass.isEmpty() ? client.nodeClass
                                  : parts.hasMatch()          ? parts.captured(2)
                                                              : node.placement.pool}};
    if (!client.datacenter.isEmpty())
        targets.insert("node.datacenter", client.datacenter);
    if (const Machine* machine = node.machine()) {
        constexpr std::array typeKeys{"attr.platform.aws.instance-type", "attr.platform.gce.machine-type",
                                      "attr.platform.azure.vm-size"};
        targets.insert(QString::fromLatin1(typeKeys[size_t(machine->cloud)]), machine->name);
        targets.insert("attr.cpu.arch", machine->architecture);
    }
    for (const auto& [key, value] : client.meta.asKeyValueRange())
        targets.insert("meta." + key, value);
    for (const auto& [key, value] : client.attributes.asKeyValueRange())
        targets.insert("attr." + key, value);
    return targets;
}

QString targetKey(const NomadConstraint& constraint)
{
    return constraint.attribute.sliced(2).chopped(1);
}

bool satisfies(const std::optional<QString>& value, const NomadConstraint& constraint)
{
    const auto& [attribute, op, wanted] = constraint;
    if (op == u"!=" || op == u"is_not_set")
        return !value || (op == u"!=" && value != wanted);
    if (!value || op == u"is_set" || op == u"distinct_property" || !isModelled(constraint))
        return value.has_value();
    if (op == u"=")
        return value == wanted;
    if (op == u"regexp")
        return value->contains(QRegularExpression(wanted));
    if (op.startsWith(u"set_contains"))
        return op.endsWith(u"any") ? membersOf(*value).intersects(membersOf(wanted))
                                   : membersOf(*value).contains(membersOf(wanted));
    const std::partial_ordering order = nomadOrder(*value, wanted);
    return (op.startsWith(u'<') ? std::is_lt(order) : std::is_gt(order)) || (op.endsWith(u'=') && std::is_eq(order));
}

bool isModelled(const NomadConstraint& constraint)
{
    return constraint.op != u"version" && constraint.op != u"semver" && !constraint.value.contains(u"${");
}

bool isAmongDatacenters(const QString& datacenter, const QStringList& patterns)
{
    return std::ranges::any_of(patterns, [&](const QString& pattern) {
        return pattern == u'*' || pattern == datacenter ||
               (pattern.contains(u'*') &&
                datacenter.contains(QRegularExpression::fromWildcard(pattern, Qt::CaseSensitive)));
    });
}

QString nomadDevice(const QString& gpuResource)
{
    return gpuResource.section(u'/', 0, 0).section(u'.', 0, 0) + "/gpu";
}

} // namespace nodefit
