#include "core/hub/selectionchecks.h"

#include "core/base/wording.h"
#include "core/kube/implied.h"
#include "core/kube/quantity.h"
#include "core/model/labelsyntax.h"

#include "core/hub/fitchecks.h"
#include "core/hub/selectedpools.h"
#include "core/planfile/codecs.h"
#include <QFileInfo>
#include <QRegularExpression>

namespace nodefit {
namespace {

using enum Resource;

void checkLimit(const AuditedSelection& selection, Resource resource, const HubValues& values,
                const SelectionReport& report)
{
    const auto [guarantee, limit] = amountsOf(selection.spawner, resource);
    if (guarantee.fault != HubAmount::Fault::None || limit.fault != HubAmount::Fault::None || limit.amount == 0)
        return;
    const YamlNode& guaranteed = settingOf(selection.spawner, resource, "guarantee");
    const YamlNode& limited = settingOf(selection.spawner, resource, "limit");
    const QString name = resourceName(resource);
    const bool isUnsure = restsOnWrapper(values, selection.spawner, resource);
    const Message doubt = isUnsure ? Message("part.wrapper-may-settle") : Message();
    if (guarantee.amount == 0) {
        report(isUnsure ? Severity::Info : Severity::Warning, limited.line,
               Message("limit-without-guarantee", name, Amount{resource, limit.amount}, doubt),
               resource == Cpu ? report.setting("cpu_guarantee", hubSpelling(Cpu, std::min<qint64>(50, limit.amount)))
                               : report.setting("mem_guarantee", limited.text));
    } else if (guarantee.amount > limit.amount) {
        const auto origin = [&](const YamlNode& value) {
            const FileLine place = values.locate(value.line);
            return value.line == 0 ? Message("part.charts-default")
                                   : Message("part.file-line", QFileInfo(place.file).fileName(), place.line);
        };
        // An inherited limit is shared, so it is overridden here and not changed there.
        const bool isInherited =
            limited.line == settingOf(inheritedSettings(values), resource, "limit").line && guaranteed.line > 0;
        report(isUnsure ? Severity::Info : Severity::Error, isInherited ? guaranteed.line : limited.line,
               Message("guarantee-above-limit", name, guaranteed.text, origin(guaranteed), limited.text,
                       origin(limited), doubt),
               report.setting(isInherited ? limited.key + ": " + guaranteed.text : guaranteed.text,
                              {{{limited.key}, guaranteed.text}}));
    }
}

/// A new size of a known family differs only in its digits.
bool isMisspeltType(const QString& instance, const QString& nearest)
{
    const auto letters = [](QString name) { return name.removeIf([](QChar letter) { return letter.isDigit(); }); };
    const auto family = [](const QString& name) { return name.section(u'.', 0, 0).section(u'-', 0, 0).toLower(); };
    return family(instance) == family(nearest) && editDistance(instance, nearest) <= 2 &&
           letters(instance) != letters(nearest);
}

/// It is empty unless the selector has a type that nobody knows, and that is close to one of the catalogue.
Remedy respeltType(const AuditedSelection& selection)
{
    const YamlNode& label = selection.spawner[u"node_selector"][instanceLabel];
    const QString nearest = label.isNull() || findMachine(label.text) ? QString() : nearestMachine(label.text);
    return !nearest.isEmpty() && isMisspeltType(label.text, nearest)
               ? Remedy(nearest, {YamlEdit::setText(label, nearest)})
               : Remedy();
}

/// A dump shows no pool that is empty, and Karpenter may start other types than those that run.
void reportMissingPool(const AuditedSelection& selection, const Plan& plan, const SelectionReport& report)
{
    const bool knowsAllPools =
        std::ranges::all_of(plan.nodes, [](const Pool& pool) { return !pool.exists() || pool.definition.maxNodes; });
    const SelectorTerm wanted = selection.workload.restrictions().requirements();
    report(knowsAllPools ? Severity::Error : Severity::Warning, selection.spawner[u"node_selector"].line,
           Message(knowsAllPools ? "no-pool.defined" : "no-pool.running",
                   wanted.isEmpty() ? Message("part.no-toleration") : Message("part.selects", formatSelector(wanted))),
           respeltType(selection));
}

void reportUnknownNode(const AuditedSelection& selection, bool planHasPools, const SelectionReport& report)
{
    const YamlNode& selector = selection.spawner[u"node_selector"];
    const QString instance = instancesNamedBy(selection.workload.restrictions()).value(0);
    if (instance.isEmpty()) {
        report(Severity::Info, 0,
               selection.isNodeAssumed ? Message("unknown-node.no-type") : Message("unknown-node.no-match"));
        return;
    }
    const YamlNode& label = selector[instanceLabel];
    const QString nearest = nearestMachine(instance);
    const bool isTypo = isMisspeltType(instance, nearest);
    report(planHasPools || isTypo ? Severity::Warning : Severity::Info, label.line,
           Message("unknown-node.type", cited(instance), cited(nearest)), respeltType(selection));
}

} // namespace

void checkSelection(const AuditedSelection& selection, const Evaluation& evaluation, const Plan& plan,
                    const HubValues& values, AuditFindings& findings)
{
    const SelectionReport report(selection, values, findings);
    for (const Resource resource : {Cpu, Memory}) {
        if (!selection.isSizedElsewhere)
            checkLimit(selection, resource, values, report);
    }
    if (const YamlNode* gpus = refusedGpus(selection.spawner))
        report(Severity::Error, gpus->line, Message("bad-gpus"),
               QString("extra_resource_limits: {" + gpus->key + ": 1}"));
    if (selection.lacksPool)
        reportMissingPool(selection, plan, report);
    else if (!selection.fit)
        reportUnknownNode(selection, std::ranges::count(plan.nodes, Scheduler::Kubernetes, &Pool::scheduler) > 0,
                          report);
    if (selection.fit && !selection.isRefused)
        checkFit(selection, evaluation, values, report);
}

} // namespace nodefit
