#include "core/kube/podconstraints.h"
#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"
#include "core/model/podrulesyntax.h"

namespace nodefit {

namespace {

const YamlNode& requiredOf(const YamlNode& spec, QStringView kind)
{
    return spec[u"affinity"][kind][u"requiredDuringSchedulingIgnoredDuringExecution"];
}

const YamlNode& preferredOf(const YamlNode& spec, QStringView kind)
{
    return spec[u"affinity"][kind][u"preferredDuringSchedulingIgnoredDuringExecution"];
}

QList<PodRule> podRulesIn(const YamlNode& spec)
{
    QList<PodRule> rules;
    const auto add = [&](PodRule::Kind kind, const YamlNode& list) {
        if (!list.isNull() && list.kind != YamlNode::Kind::List)
            throw InputError(Tr::tr("%1 must be a list").arg(list.key), list.line);
        for (const YamlNode& object : list.children)
            rules.append(podRuleIn(kind, object));
    };
    add(PodRule::Kind::Spread, spec[u"topologySpreadConstraints"]);
    for (const auto& [kind, key] : {std::pair(PodRule::Kind::Affinity, QStringView(u"podAffinity")),
                                    {PodRule::Kind::AntiAffinity, u"podAntiAffinity"}}) {
        add(kind, requiredOf(spec, key));
        add(kind, preferredOf(spec, key));
    }
    return rules;
}

QStringList otherRestrictions(const YamlNode& spec)
{
    QStringList found;
    if (const QString& scheduler = spec[u"schedulerName"].text;
        !scheduler.isEmpty() && scheduler != u"default-scheduler")
        found.append(Tr::tr("its scheduler %1").arg(cited(scheduler)));
    if (!spec[u"resourceClaims"].children.isEmpty())
        found.append(Tr::tr("its resource claims"));
    if (!spec[u"schedulingGates"].children.isEmpty())
        found.append(Tr::tr("its scheduling gates"));
    return found;
}

} // namespace

Constraints constraintsIn(const YamlNode& spec)
{
    Constraints constraints{.selector = selectorIn(spec[u"nodeSelector"]),
                            .affinity = termsIn(requiredOf(spec, u"nodeAffinity")[u"nodeSelectorTerms"]),
                            .tolerations = tolerationsIn(spec[u"tolerations"]),
                            .hostPorts = hostPortsIn(spec),
                            .gpuResource = gpuResourceOfPod(spec),
                            .podRules = podRulesIn(spec),
                            .preempts = spec[u"preemptionPolicy"].text != u"Never",
                            .unmodelled = otherRestrictions(spec)};
    std::ranges::transform(preferredOf(spec, u"nodeAffinity").children, std::back_inserter(constraints.preferences),
                           preferenceIn);
    if (!spec[u"priority"].isNull())
        constraints.priority = parseScalar(spec[u"priority"], parsePriority);
    return constraints;
}

QStringList unknownRuntimeClassOf(const YamlNode& spec)
{
    // The class may add an overhead and a selector, which a pod shows only once it has been made.
    const QString& runtime = spec[u"runtimeClassName"].text;
    return runtime.isEmpty() || spec.find(u"overhead")
               ? QStringList()
               : QStringList{Tr::tr("its runtime class %1").arg(cited(runtime))};
}

QStringList hostPortsIn(const YamlNode& spec)
{
    const bool usesHostNetwork = spec[u"hostNetwork"].text == u"true";
    QStringList ports;
    for (const QStringView list : {u"containers", u"initContainers"}) {
        for (const YamlNode& container : spec[list].children) {
            if (list != u"containers" && container[u"restartPolicy"].text != u"Always")
                continue;
            for (const YamlNode& port : container[u"ports"].children) {
                const YamlNode& number =
                    port[usesHostNetwork ? QStringView(u"containerPort") : QStringView(u"hostPort")];
                const QString& protocol = port[u"protocol"].text;
                if (!number.isNull() && number.text != u"0")
                    ports.append(onLine(number.line, [&] {
                        return parseHostPort(protocol.isEmpty() ? number.text : number.text + u'/' + protocol);
                    }));
            }
        }
    }
    ports.removeDuplicates();
    return ports;
}

QList<Toleration> tolerationsIn(const YamlNode& list)
{
    QList<Toleration> tolerations;
    for (const YamlNode& object : list.children) {
        if (const Toleration each = tolerationIn(object); !isPassingTaint(each.key) && !tolerations.contains(each))
            tolerations.append(each);
    }
    return tolerations;
}

QString gpuResourceOfPod(const YamlNode& spec)
{
    for (const YamlNode& container : spec[u"containers"].children + spec[u"initContainers"].children) {
        for (const QStringView key : {u"limits", u"requests"}) {
            if (QString name = gpuResourceIn(container[u"resources"][key]); !name.isEmpty())
                return name;
        }
    }
    return {};
}

} // namespace nodefit
