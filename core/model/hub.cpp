#include "core/model/hub.h"

#include "core/base/guard.h"
#include "core/base/wording.h"

namespace nodefit {

namespace {

InputError unknownName(const QString& sentence, const QString& name, const QStringList& known)
{
    return InputError(
        sentence.arg(cited(name)) +
        (known.isEmpty() ? QString() : Tr::tr("; the nearest is %1").arg(cited(nearestWord(name, known)))));
}

bool removeLabel(SelectorTerm& term, const QString& label)
{
    return term.removeIf([&](const Requirement& each) {
        return each.op == Requirement::Operator::In && each.key == label.section(u'=', 0, 0) &&
               each.values.contains(label.section(u'=', 1));
    }) > 0;
}

} // namespace

const HubSelection& Hub::select(const QString& profile, const Labels& options) const
{
    QStringList slugs;
    QMap<QString, QStringList> offered;
    QList<const HubSelection*> own;
    for (const HubSelection& each : selections) {
        if (!each.profile.isEmpty())
            slugs.append(each.profile);
        if (profile.isEmpty() ? !each.isDefaultProfile : each.profile != profile)
            continue;
        own.append(&each);
        for (const auto& [option, keys] : each.choices.asKeyValueRange())
            offered[option] += keys;
    }
    if (own.isEmpty())
        throw unknownName(Tr::tr("the hub %1 has no profile with the slug %2").arg(name), profile, slugs);
    for (const auto& [option, key] : options.asKeyValueRange()) {
        if (!offered.contains(option))
            throw unknownName(Tr::tr("this profile of the hub %1 has no option %2").arg(name), option, offered.keys());
        if (!offered[option].contains(key))
            throw unknownName(Tr::tr("the option %1 has no choice %2").arg(option), key, offered[option]);
    }
    const auto leadsThere = [&](const HubSelection* each) {
        return std::ranges::all_of(each->options.keys(), [&](const QString& option) {
            return each->choices[option].contains(options.value(option, each->defaultChoices[option]));
        });
    };
    return *std::ranges::max(own, {}, leadsThere);
}

Demand Hub::demandFor(const HubSelection& selection) const
{
    return {.hub = name, .profile = selection.profile, .options = selection.options};
}

QStringList hubNames(const Plan& plan)
{
    return plan.hubs.isEmpty() || !plan.openHubs.directory ? QStringList() : plan.openHubs.directory->names();
}

std::shared_ptr<const Hub> hubNamed(const Plan& plan, const QString& name)
{
    const QStringList names = hubNames(plan);
    if (name.isEmpty() && names.size() != 1)
        throw InputError(names.isEmpty() ? Tr::tr("a profile is one of a hub's, and the plan lists no hubs")
                                         : Tr::tr("say which hub is meant: %1").arg(someOf(names)));
    if (!name.isEmpty() && !names.contains(name))
        throw unknownName(Tr::tr("the plan has no hub %1"), name, names);
    return plan.openHubs.directory->read(name.isEmpty() ? 0 : names.indexOf(name));
}

QString selectionLabel(const Plan& plan, const Demand& demand)
{
    QStringList keys = QStringList{demand.hub, demand.profile} + demand.options.values();
    keys.removeAll(QString());
    QString label = keys.join(u'/');
    std::ignore =
        failureOf([&] { label = hubNamed(plan, demand.hub)->select(demand.profile, demand.options).workload.label; });
    return label;
}

QString takeMeantPool(Workload& pod, const QString& hub, const Plan& plan)
{
    if (plan.hubPools.isEmpty())
        return {};
    Constraints& constraints = pod.ownConstraints();
    for (const HubPool& each : plan.hubPools) {
        if (each.label.isEmpty() || (!each.hub.isEmpty() && each.hub != hub))
            continue;
        bool hasIt = removeLabel(constraints.selector, each.label);
        for (SelectorTerm& term : constraints.affinity)
            hasIt |= removeLabel(term, each.label);
        if (std::ranges::any_of(constraints.affinity, &SelectorTerm::isEmpty))
            constraints.affinity.clear();
        if (hasIt)
            return each.node;
    }
    // A pod that names its type, or that needs a GPU, has a pool of its own.
    const auto namesType = [](const Requirement& each) { return each.key.endsWith(u"/instance-type"); };
    const auto own = std::ranges::find_if(plan.hubPools,
                                          [&](const HubPool& each) { return each.label.isEmpty() && each.hub == hub; });
    return own == plan.hubPools.end() || std::ranges::any_of(constraints.requirements(), namesType) ||
                   std::as_const(pod.request)[Resource::Gpus] > 0
               ? QString()
               : own->node;
}

} // namespace nodefit
