#include "core/audit/selectionchecks.h"

#include "core/fit/explain.h"
#include "core/io/wording.h"
#include "core/units/decimal.h"
#include "core/units/display.h"

#include <QFileInfo>

namespace nodefit {
namespace {

using enum Resource;

class SelectionReport {
public:
    SelectionReport(const AuditedSelection& selection, AuditFindings& findings)
        : m_selection(selection), m_findings(findings)
    {
    }

    void operator()(Severity severity, const QString& code, int line, const QString& text,
                    const QString& write = {}) const
    {
        m_findings.add(severity, code, line > 0 ? line : m_selection.line, m_selection.label() + ": " + text, write,
                       m_selection.fit.value_or(Place()));
    }

private:
    const AuditedSelection& m_selection;
    AuditFindings& m_findings;
};

void checkLimit(const AuditedSelection& selection, Resource resource, const HubValues& values,
                const SelectionReport& report)
{
    const auto [guarantee, limit] = amountsOf(selection.spawner, resource);
    if (guarantee.fault != HubAmount::Fault::None || limit.fault != HubAmount::Fault::None || limit.amount == 0)
        return;
    const YamlNode& guaranteed = settingOf(selection.spawner, resource, "guarantee");
    const YamlNode& limited = settingOf(selection.spawner, resource, "limit");
    const QString name = resourceName(resource);
    if (guarantee.amount == 0) {
        report(Severity::Warning, "limit-without-guarantee", limited.line,
               Tr::tr("there is a %1 limit but no guarantee, so each server reserves the whole %2. Add a guarantee.")
                   .arg(name, describeAmount(resource, limit.amount)),
               resource == Cpu ? "cpu_guarantee: " + hubSpelling(Cpu, std::min<qint64>(50, limit.amount))
                               : "mem_guarantee: " + limited.text);
    } else if (guarantee.amount > limit.amount) {
        const auto origin = [&](const YamlNode& value) {
            const FileLine place = values.locate(value.line);
            return value.line == 0 ? Tr::tr("the chart's default")
                                   : QFileInfo(place.file).fileName() + u':' + QString::number(place.line);
        };
        const bool isUnsure = restsOnWrapper(values, selection.spawner, resource);
        // An inherited limit is shared, so it is overridden here and not changed there.
        const bool isInherited =
            limited.line == settingOf(inheritedSettings(values), resource, "limit").line && guaranteed.line > 0;
        report(isUnsure ? Severity::Warning : Severity::Error, "guarantee-above-limit",
               isInherited ? guaranteed.line : limited.line,
               Tr::tr("the %1 guarantee of %2 (%3) is above the limit of %4 (%5), so Kubernetes refuses the pod.")
                       .arg(name, guaranteed.text, origin(guaranteed), limited.text, origin(limited)) +
                   (isUnsure ? u' ' + Tr::tr("The wrapper chart may lower that default.") : QString()),
               isInherited ? limited.key + ": " + guaranteed.text : guaranteed.text);
    }
}

void reportUnknownNode(const AuditedSelection& selection, const SelectionReport& report)
{
    const YamlNode& selector = selection.spawner[u"node_selector"];
    const QString instance = instanceIn(selector);
    if (instance.isEmpty()) {
        report(Severity::Info, "unknown-node", 0,
               Tr::tr("its selector names no node type that the plan has, so its fit was not judged."));
        return;
    }
    report(Severity::Info, "unknown-node", selector[instanceLabel].line,
           Tr::tr("neither the plan nor the catalogue has %1, so its fit was not judged. The nearest is %2.")
               .arg(cited(instance), cited(nearestMachine(instance))));
}

class FitReview {
public:
    FitReview(const AuditedSelection& selection, const Evaluation& evaluation, const SelectionReport& report)
        : m_spawner(selection.spawner), m_shape(selection.shape), m_fit(evaluation.fitAt(*selection.fit).fit),
          m_node(evaluation.plan.nodes[selection.fit->node]), m_room(evaluation.nodes[selection.fit->node].room),
          m_mostRoom(mostRoomOf(m_node, m_room)), m_report(report)
    {
    }

    void run()
    {
        checkLimitAgainstMachine();
        if (m_fit.count == 0) {
            reportNeverFits();
            return;
        }
        if (!checkRounding() && !checkSlots())
            checkStranded();
        checkMargin();
        checkOversubscription();
    }

private:
    const YamlNode& requestSetting(Resource resource) const
    {
        const bool isGuaranteed = amountsOf(m_spawner, resource).first.amount > 0;
        return settingOf(m_spawner, resource, isGuaranteed ? QString("guarantee") : QString("limit"));
    }

    /// The largest value of the setting at which this many fit; other containers take their part first.
    QString valueFor(Resource resource, qint64 count) const
    {
        const qint64 others = m_shape.request[resource] - hubAmount(resource, requestSetting(resource)).amount;
        // A lone pod keeps the headroom, since it would otherwise be the first to stop fitting.
        const qint64 amount = (count == 1 ? m_room.available : m_room.schedulable)[resource] / count - others;
        return amount > 0 ? hubSpelling(resource, amount) : QString();
    }

    /// Of CPU and memory, the one that is furthest from holding one more; unset if neither binds.
    std::optional<Resource> scarcest() const
    {
        const auto lack = [&](Resource resource) {
            return double(m_fit.shortfall[resource]) / double(std::max<qint64>(1, m_room.schedulable[resource]));
        };
        const Resource resource = lack(Cpu) > lack(Memory) ? Cpu : Memory;
        return m_fit.shortfall[resource] > 0 ? std::optional(resource) : std::nullopt;
    }

    bool restsOnEstimate() const
    {
        return std::ranges::any_of(
            m_fit.limitedBy(), [&](Resource resource) { return resource != Gpus && isEstimated(m_room, resource); });
    }
    bool mayFitMore() const { return fitOf(m_shape.request, m_mostRoom).count > m_fit.count; }

    QString estimateNote() const
    {
        if (mayFitMore())
            return u' ' + Tr::tr("That is within the margin of an estimate: import the node to be sure.");
        return restsOnEstimate() ? u' ' + Tr::tr("That rests on an estimate of the node, but lies beyond its margin.")
                                 : QString();
    }

    void reportNeverFits() const
    {
        const std::optional<Resource> resource = scarcest();
        const QString text = mayFitMore() ? Tr::tr("may never fit %1: it is short of %2.")
                                          : Tr::tr("never fits %1, so its users stay Pending. It is short of %2.");
        m_report(mayFitMore() ? Severity::Warning : Severity::Error, "never-fits",
                 resource ? requestSetting(*resource).line : 0,
                 text.arg(m_node.name, describeShortfall(m_fit)) + estimateNote(),
                 resource ? valueFor(*resource, 1) : QString());
    }

    void checkLimitAgainstMachine() const
    {
        if (const qint64 limit = m_shape.limits[Memory].value_or(0); limit > m_room.advertised[Memory])
            m_report(Severity::Warning, "limit-above-machine", settingOf(m_spawner, Memory, "limit").line,
                     Tr::tr("the memory limit of %1 is more than the %2 that %3 has, so the node runs out before the "
                            "limit is reached.")
                         .arg(displayBytes(Bytes(limit)), displayBytes(m_room.advertised.memory()), m_node.name),
                     hubSpelling(Memory, m_room.schedulable[Memory]));
    }

    bool checkRounding() const
    {
        const YamlNode& setting = requestSetting(Cpu);
        const HubAmount cpu = hubAmount(Cpu, setting);
        const qint64 exact = cpu.exact + scaled(m_shape.request[Cpu] - cpu.amount, million, 1);
        if (m_fit.limitedBy() != QList{Cpu} || scaled(m_room.schedulable[Cpu], million, exact) <= m_fit.count)
            return false;
        m_report(Severity::Warning, "lost-to-rounding", setting.line,
                 Tr::tr("Kubernetes rounds %1 CPU up to %2, so the %3 of %4 hold %5, not %6.")
                         .arg(setting.text, displayAmount(Cpu, cpu.amount),
                              describeAmount(Cpu, m_room.schedulable[Cpu]), m_node.name)
                         .arg(m_fit.count)
                         .arg(m_fit.count + 1) +
                     estimateNote(),
                 hubSpelling(Cpu, cpu.amount - 1));
        return true;
    }

    bool checkSlots() const
    {
        if (scarcest())
            return false;
        for (const Resource resource : {Pods, Volumes}) {
            if (m_fit.shortfall[resource] == 0)
                continue;
            m_report(Severity::Info, resource == Pods ? QString("pod-slots-bind") : QString("volumes-bind"), 0,
                     Tr::tr("%1 has %2 free, so only %3 fit and %4 of its memory stays unused. Use a smaller node, or "
                            "a larger guarantee.")
                         .arg(m_node.name, describeAmount(resource, m_room.schedulable[resource]),
                              QString::number(m_fit.count),
                              displayShare(m_fit.unused[Memory], m_room.schedulable[Memory])),
                     "mem_guarantee: " + valueFor(Memory, m_fit.count));
        }
        return true;
    }

    void checkStranded() const
    {
        const Resource resource = *scarcest();
        const qint64 memory = m_room.schedulable[Memory];
        const qint64 unused = m_fit.unused[Memory];
        const bool isNearMiss = m_fit.shortfall[resource] <= m_room.schedulable[resource] / 10;
        if (m_fit.shortfall[Gpus] > 0 || unused < memory / 10)
            return;
        // A large remainder is a mistake if a little less would have filled it, and a decision otherwise.
        const bool isCostly = isNearMiss && std::min(unused, m_shape.request[Memory]) >= memory / 4 && !mayFitMore();
        const qint64 wanted = resource == Cpu ? std::clamp(m_fit.holds[Memory], m_fit.count + 1,
                                                           std::max(m_fit.count + 1, m_fit.holds[Pods]))
                                              : m_fit.count + 1;
        const QString text = Tr::tr("%1 holds %2 and strands %3 (%4). Less %5 each would fit %6.")
                                 .arg(m_node.name, QString::number(m_fit.count), describeAmount(Memory, unused),
                                      displayShare(unused, memory), resourceName(resource), QString::number(wanted));
        m_report(isCostly ? Severity::Warning : Severity::Info, "stranded", requestSetting(resource).line,
                 isCostly || mayFitMore() ? text + estimateNote() : text, valueFor(resource, wanted));
    }

    void checkMargin() const
    {
        constexpr qint64 leastMargin = 64 * mebibyte;
        if (m_fit.count == 1 && m_fit.unused[Memory] < leastMargin && !isEstimated(m_room, Memory))
            m_report(Severity::Warning, "no-margin", requestSetting(Memory).line,
                     Tr::tr("it leaves %1 of %2 free, so it stops fitting as soon as a daemon grows.")
                         .arg(describeAmount(Memory, m_fit.unused[Memory]), m_node.name),
                     hubSpelling(Memory, std::min(m_room.available[Memory], m_shape.request[Memory] - leastMargin)));
    }

    void checkOversubscription() const
    {
        const qint64 limit = m_shape.limits[Memory].value_or(0);
        const qint64 request = m_shape.request[Memory];
        if (limit > request && request > 0 && m_room.schedulable[Memory] / limit < m_fit.count)
            m_report(Severity::Info, "oversubscribed", settingOf(m_spawner, Memory, "limit").line,
                     Tr::tr("memory is oversubscribed %1:1. %2 is full once %3 of its %4 users reach their limit.")
                         .arg(decimalText(limit, request, 1), m_node.name)
                         .arg(m_room.schedulable[Memory] / limit)
                         .arg(m_fit.count));
    }

    const YamlNode& m_spawner;
    const Shape& m_shape;
    const Fit& m_fit;
    const NodeType& m_node;
    const Room& m_room;
    Resources m_mostRoom;
    const SelectionReport& m_report;
};

} // namespace

void checkSelection(const AuditedSelection& selection, const Evaluation& evaluation, const HubValues& values,
                    AuditFindings& findings)
{
    const SelectionReport report(selection, findings);
    for (const Resource resource : {Cpu, Memory})
        checkLimit(selection, resource, values, report);
    if (!selection.fit)
        reportUnknownNode(selection, report);
    else if (!selection.isRefused)
        FitReview(selection, evaluation, report).run();
}

} // namespace nodefit
