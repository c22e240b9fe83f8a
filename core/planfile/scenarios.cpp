#include "core/planfile/scenarios.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/model/validation.h"
#include "core/planfile/fields.h"
#include "core/planfile/planreader.h"
#include "core/planfile/planwriter.h"

namespace nodefit {

namespace {

const QStringList changeableLists{"nodes", "flavours", "pods",    "daemon_sets", "namespaces", "disruption_budgets",
                                  "spark", "demand",   "periods", "warm_up",     "costs",      "hub_pools"};

QString nameOfItem(const YamlNode& item)
{
    return item.find(u"name") ? item[u"name"].text : item[u"shape"].text + item[u"choice"].text;
}

/// `key` may go on past the child with dots, as in "r5.xlarge.price". Gives the child and the rest.
std::pair<YamlNode*, QString> childNamed(YamlNode& parent, const QString& key)
{
    for (qsizetype end = key.size(); end > 0; end = key.lastIndexOf(u'.', end - 1)) {
        for (qsizetype index = 0; index < parent.children.size(); ++index) {
            YamlNode& child = parent.children[index];
            if (parent.kind == YamlNode::Kind::Map
                    ? child.key == key.first(end)
                    : nameOfItem(child) == key.first(end) || QString::number(index + 1) == key.first(end))
                return {&child, key.mid(end + 1)};
        }
    }
    return {};
}

void applyChanges(YamlNode& target, const YamlNode& changes, bool holdsLabels = false)
{
    if (changes.kind != YamlNode::Kind::Map || target.kind == YamlNode::Kind::Scalar) {
        target = {.kind = changes.kind,
                  .key = target.key,
                  .text = changes.text,
                  .quoted = changes.quoted,
                  .children = changes.children};
        return;
    }
    target.kind = target.isNull() ? YamlNode::Kind::Map : target.kind;
    for (const YamlNode& change : changes.children) {
        auto [child, rest] = childNamed(target, change.key);
        if (!child && target.kind == YamlNode::Kind::List) {
            QStringList names;
            std::ranges::transform(target.children, std::back_inserter(names), nameOfItem);
            throw InputError(Tr::tr("%1 has no %2; the nearest is %3")
                                 .arg(target.key, cited(change.key), cited(nearestWord(change.key, names))));
        }
        if (!child) {
            child = &target.children.emplace_back(
                YamlNode{.key = holdsLabels ? change.key : change.key.section(u'.', 0, 0)});
            rest = change.key.mid(child->key.size() + 1);
        }
        static const QStringList labelMaps{"labels", "selector", "meta", "attributes", "extended", "options"};
        applyChanges(*child, rest.isEmpty() ? change : mapWith(rest, change), labelMaps.contains(child->key));
    }
    target.children.removeIf(std::mem_fn(&YamlNode::isNull));
}

/// What applyChanges() needs to make the second of the first.
YamlNode changesBetween(const YamlNode& before, const YamlNode& after)
{
    const auto namesIn = [](const YamlNode& list) {
        QStringList names;
        std::ranges::transform(list.children, std::back_inserter(names), nameOfItem);
        return names.contains(QString()) || names.removeDuplicates() > 0 ? QStringList() : names;
    };
    const bool isList = after.kind == YamlNode::Kind::List;
    if (before.kind != after.kind || after.children.isEmpty() ||
        (isList && (namesIn(after).isEmpty() || namesIn(before) != namesIn(after))))
        return after;
    YamlNode changes = mapNode(after.key, {});
    for (qsizetype index = 0; index < after.children.size(); ++index) {
        const YamlNode& now = after.children[index];
        if (const YamlNode& old = isList ? before.children[index] : before[now.key]; !sameValues(old, now))
            changes.children.emplace_back(changesBetween(old, now)).key = isList ? nameOfItem(now) : now.key;
    }
    for (const YamlNode& old : before.children) {
        if (!isList && !after.find(old.key))
            changes.children.append({.key = old.key});
    }
    return changes;
}

YamlNode treeOf(Plan plan, bool withPools)
{
    if (!withPools)
        plan.nodes.clear();
    plan.scenarios.clear();
    plan.hubs.clear();
    return readYaml(writePlan(plan)).first();
}

} // namespace

Plan withScenario(const Plan& plan, const QString& name)
{
    QStringList names;
    std::ranges::transform(plan.scenarios, std::back_inserter(names), &Scenario::name);
    if (!names.contains(name))
        throw InputError(names.isEmpty() ? Tr::tr("the plan has no scenario %1, nor any other").arg(cited(name))
                                         : Tr::tr("the plan has no scenario %1; the nearest is %2")
                                               .arg(cited(name), cited(nearestWord(name, names))));
    const int index = int(names.indexOf(name));
    if (plan.scenarios[index].changes.isEmpty())
        return plan;
    try {
        const YamlNode changes = readYaml(plan.scenarios[index].changes).value(0);
        // The pools are most of a large plan, so they are written and read again only if they change.
        const bool keepsPools =
            std::ranges::none_of(changes.children, [](const YamlNode& each) { return each.key.startsWith(u"nodes"); });
        YamlNode tree = treeOf(plan, !keepsPools);
        applyChanges(tree, changes);
        Plan variant = readUncheckedPlan(flowText(tree));
        if (keepsPools)
            variant.nodes = plan.nodes;
        variant.scenarios = plan.scenarios;
        variant.hubs = plan.hubs;
        variant.openHubs = plan.openHubs;
        validate(variant);
        return variant;
    } catch (const InputError& error) {
        throw PlanError({Section::Scenarios, index, -1, "set"},
                        Tr::tr("the scenario %1: %2").arg(cited(name), error.cause()));
    }
}

Plan recordedAs(Plan plan, const QString& name, const Plan& variant)
{
    plan.hubs = variant.hubs;
    plan.report = variant.report;
    if (std::exchange(plan.scenarios, variant.scenarios) != variant.scenarios)
        return plan;
    const bool poolsDiffer = plan.nodes != variant.nodes;
    const YamlNode changes = changesBetween(treeOf(plan, poolsDiffer), treeOf(variant, poolsDiffer));
    std::ranges::find(plan.scenarios, name, &Scenario::name)->changes =
        changes.children.isEmpty() ? QString() : flowText(changes);
    return plan;
}

void checkScenarioKeys(const YamlNode& changes)
{
    if (changes.kind != YamlNode::Kind::Map)
        throw InputError(Tr::tr("expected the keys that differ, such as {oversubscribe: 1.5}"), changes.line);
    QStringList known = changeableLists;
    for (const FieldInfo& field : fieldsOf<Plan>())
        known << field.key.path() << field.key.group;
    known.removeAll(QString());
    const auto check = [&](const QString& path, int line) {
        if (!known.contains(path) && !changeableLists.contains(path.section(u'.', 0, 0)))
            throw InputError(Tr::tr("a scenario cannot set the unknown key %1; the nearest known one is %2")
                                 .arg(cited(path), cited(nearestWord(path, known))),
                             line);
    };
    for (const YamlNode& change : changes.children) {
        check(change.key, change.line);
        for (const YamlNode& inner : change.kind == YamlNode::Kind::Map ? change.children : QList<YamlNode>())
            check(change.key + u'.' + inner.key, inner.line);
    }
}

} // namespace nodefit
