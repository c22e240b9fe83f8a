#include "core/hub/fitchecks.h"

#include "core/base/wording.h"
#include "core/fit/overflow.h"
#include "core/kube/implied.h"
#include "core/planfile/codecs.h"
#include "core/units/decimal.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

using enum Resource;

class FitChecks {
public:
    FitChecks(const AuditedSelection& selection, const Evaluation& evaluation, const HubValues& values,
              const SelectionReport& report)
        : m_spawner(selection.spawner), m_shape(evaluation.fitAt(*selection.fit).workload),
          m_fit(evaluation.fitAt(*selection.fit).fit), m_node(evaluation.plan.nodes[selection.fit->node]),
          m_room(evaluation.nodes[selection.fit->node].room), m_traits(evaluation.nodes[selection.fit->node].traits),
          m_isNodeAssumed(selection.isNodeAssumed), m_values(values), m_selection(selection), m_report(report),
          m_use(evaluation.plan.sharing.use)
    {
    }

    void run()
    {
        if (m_selection.isUser())
            checkLimitAgainstMachine();
        checkAssumptions();
        if (!m_fit.filtered.admits()) {
            reportObstacles();
            return;
        }
        if (m_fit.count == 0) {
            if (!checkGpuVendor())
                reportNeverFits();
            return;
        }
        if (!m_selection.isUser())
            return;
        if (!checkRounding() && !checkSlots())
            checkStranded();
        checkMargin();
        checkOversubscription();
        checkUnknownVolumes();
    }

private:
    const YamlNode& requestSetting(Resource resource) const
    {
        const bool isGuaranteed = amountsOf(m_spawner, resource).first.amount > 0;
        return settingOf(m_spawner, resource, isGuaranteed ? QString("guarantee") : QString("limit"));
    }

    int lineOfRequest(Resource resource) const
    {
        const QString key = resourceKey(resource);
        for (const YamlNode* amounts : {&m_spawner[u"extra_pod_config"][u"resources"][u"requests"],
                                        &m_spawner[u"extra_container_config"][u"resources"][u"requests"],
                                        &m_spawner[u"extra_resource_guarantees"]}) {
            if (amounts->find(key))
                return (*amounts)[key].line;
        }
        return requestSetting(resource).line;
    }

    /// The largest value of the setting at which this many fit; other containers take their part first.
    QString valueFor(Resource resource, qint64 count) const
    {
        const qint64 others = m_shape.request[resource] - hubAmount(resource, requestSetting(resource)).amount;
        // A lone pod leaves a margin, since it would otherwise be the first to stop fitting.
        const qint64 amount =
            (count == 1 ? roomOf(m_node, {}).available : m_room.schedulable)[resource] / count - others;
        return amount > 0 ? hubSpelling(resource, amount) : QString();
    }

    qint64 holdsBy(Resource resource) const { return m_fit.holdsBy(resource, m_shape.request); }

    /// What to write so that this many fit: one value, or both settings if both stand in the way.
    Remedy valuesFor(qint64 count) const
    {
        QStringList spelt;
        QList<std::pair<QStringList, QString>> settings;
        for (const Resource resource : {Memory, Cpu}) {
            if (holdsBy(resource) >= count)
                continue;
            const QString value = valueFor(resource, count);
            if (value.isEmpty() || m_selection.isSizedElsewhere)
                return {};
            settings.append({{requestSetting(resource).key}, value});
            spelt.append(requestSetting(resource).key + ": " + value);
        }
        Remedy remedy = m_report.setting(spelt.size() > 1 ? spelt.join(", ") : settings.value(0).second, settings);
        remedy.label = Message("fix.write", spelt.join(", "));
        return remedy;
    }

    /// Whether what binds is a guarantee that a wrapper's defaults may replace.
    bool restsOnDefaults() const
    {
        const auto isUnknown = [&](Resource resource) {
            const bool isDefault = m_selection.isUser() ? !m_selection.isSizedElsewhere
                                                        : m_spawner[u"extra_container_config"][u"resources"].site < 0 &&
                                                              m_selection.role == PodRole::Placeholder;
            return (resource == Cpu || resource == Memory) && isDefault &&
                   restsOnWrapper(m_values, m_selection.isUser() ? m_spawner : chartSettings(m_values), resource);
        };
        return std::ranges::all_of(m_fit.limitedBy(), isUnknown);
    }

    bool isInDoubt() const { return mayFitMore() || restsOnDefaults(); }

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
        return std::ranges::any_of(m_fit.limitedBy(), [&](Resource resource) {
            return resource != Gpus && isStandard(resource) && isEstimated(m_room, resource);
        });
    }
    /// Only a node's own report shows its devices.
    bool isUnknownDevice(Resource resource) const
    {
        const SourcedResources& stated = m_node.kubelet().allocatable;
        return isExtended(resource) && stated.others().isEmpty();
    }

    bool mayFitMore() const
    {
        Resources kind = withSlots(m_room.highSchedulable, m_shape, m_traits);
        for (const Resource resource : resourcesIn(m_shape.request)) {
            if (isUnknownDevice(resource))
                kind[resource] = unlimited;
        }
        return countOf(m_shape.request, kind) > m_fit.count;
    }

    Message estimateNote() const
    {
        if (restsOnDefaults())
            return Message("part.wrapper-may-settle");
        if (mayFitMore() && std::ranges::any_of(m_fit.limitedBy(), isExtended))
            return Message("part.device-unknown");
        if (mayFitMore())
            return Message("part.within-estimate");
        if (!restsOnEstimate())
            return {};
        return Message(overallSource(m_room) == Source::Estimated ? "part.beyond-node-estimate"
                                                                  : "part.beyond-daemons-estimate");
    }

    void checkAssumptions() const
    {
        QStringList labels = m_fit.filtered.unknownLabels;
        labels.removeIf(isOnAllUserNodes);
        labels.removeDuplicates();
        if (!labels.isEmpty() && m_fit.count > 0)
            m_report(Severity::Info, m_spawner[u"node_selector"].line,
                     Message("not-judged.labels", m_node.name, labels));
        if (const QStringList& unmodelled = m_shape.restrictions().unmodelled; !unmodelled.isEmpty())
            m_report(Severity::Warning, 0, Message("not-modelled.constraints", unmodelled));
    }

    void reportObstacles() const
    {
        const Obstacle& first = m_fit.filtered.obstacles.first();
        const auto* taint = std::get_if<Taint>(&first.subject);
        const YamlNode& tolerations = m_spawner[u"tolerations"];
        Message doubt;
        if (m_isNodeAssumed)
            doubt = Message("part.only-type");
        else if (taint && !m_node.placement.taints.contains(*taint))
            doubt = Message("part.implied-taint", platformName(m_node.platform()));
        else if (taint && (!m_values.isChart() || m_values.lacksDefaults()) &&
                 (tolerations.line == 0 || !m_selection.isUser()))
            doubt = Message("part.toleration-elsewhere");
        const Message message(doubt.isEmpty() ? "never-fits.refused" : "never-fits.maybe-refused", m_node.name,
                              m_fit.filtered.obstacles, doubt);
        const int line = taint ? 0
                         : first.kind == Obstacle::Kind::Affinity
                             ? m_spawner[u"node_affinity_required"].line
                             : m_spawner[u"node_selector"][std::get<Requirement>(first.subject).key].line;
        const bool isUnknowable = taint && m_values.lacksDefaults() && !isSetByMenu(m_selection, tolerations);
        m_report(isUnknowable      ? Severity::Info
                 : doubt.isEmpty() ? Severity::Error
                                   : Severity::Warning,
                 line, message,
                 taint ? m_report.setting("tolerations", neededTolerations(m_shape, m_fit.filtered)) : Remedy());
    }

    void reportNeverFits() const
    {
        const std::optional<Resource> resource = scarcest();
        // A node may offer each of its GPUs several times over.
        const bool mayShareGpus =
            m_fit.limitedBy() == QList{Gpus} && isEstimated(m_room, Gpus) && m_room.allocatable[Gpus] > 0;
        const bool isSure = !isInDoubt() && !m_isNodeAssumed && !mayShareGpus;
        const bool hasOtherContainers =
            resource && !m_selection.isSizedElsewhere &&
            m_shape.request[*resource] > hubAmount(*resource, requestSetting(*resource)).amount;
        const Message message(isSure ? "never-fits.short" : "never-fits.maybe-short", m_node.name, shortfallOf(m_fit),
                              m_isNodeAssumed ? Message("part.only-type") : Message(),
                              hasOtherContainers ? Message("part.other-containers") : Message(), estimateNote());
        m_report(isSure        ? Severity::Error
                 : isInDoubt() ? Severity::Info
                               : Severity::Warning,
                 resource ? lineOfRequest(*resource) : 0, message, valuesFor(1));
    }

    void checkLimitAgainstMachine() const
    {
        if (const qint64 limit = amountsOf(m_spawner, Memory).second.amount; limit > m_room.advertised[Memory])
            m_report(Severity::Warning, settingOf(m_spawner, Memory, "limit").line,
                     Message("limit-above-machine", Bytes(limit), m_room.advertised.memory(), m_node.name),
                     m_report.setting(hubSpelling(Memory, m_room.schedulable[Memory]),
                                      {{{"mem_limit"}, hubSpelling(Memory, m_room.schedulable[Memory])}}));
    }

    bool checkRounding() const
    {
        const YamlNode& setting = requestSetting(Cpu);
        const HubAmount cpu = hubAmount(Cpu, setting);
        const qint64 exact = cpu.exact + scaled(m_shape.request[Cpu] - cpu.amount, million, 1);
        if (m_selection.isSizedElsewhere || m_fit.limitedBy() != QList{Cpu} ||
            scaled(m_room.schedulable[Cpu], million, exact) <= m_fit.count)
            return false;
        const QString lower = hubSpelling(Cpu, cpu.amount - 1);
        Remedy remedy(lower, {YamlEdit::set(setting, lower)});
        remedy.isCertain = !isInDoubt();
        m_report(isInDoubt() ? Severity::Info : Severity::Warning, setting.line,
                 Message("lost-to-rounding", setting.text, displayAmount(Cpu, cpu.amount),
                         Amount{Cpu, m_room.schedulable[Cpu]}, m_node.name, m_fit.count, m_fit.count + 1,
                         estimateNote()),
                 remedy);
        return true;
    }

    bool checkSlots() const
    {
        if (scarcest())
            return false;
        for (const Resource resource : {Pods, Volumes}) {
            if (m_fit.shortfall[resource] == 0)
                continue;
            const bool isUnderLimit =
                m_room.schedulable[Memory] / m_fit.count <= m_shape.limits[Memory].value_or(unlimited);
            m_report(Severity::Info, 0,
                     Message(resource == Pods ? "pod-slots-bind" : "volumes-bind", m_node.name,
                             Amount{resource, m_room.schedulable[resource]}, m_fit.count,
                             displayShare(m_fit.unused[Memory], m_room.schedulable[Memory])),
                     isUnderLimit ? m_report.setting("mem_guarantee", valueFor(Memory, m_fit.count)) : Remedy());
        }
        return true;
    }

    void checkStranded() const
    {
        const Resource resource = *scarcest();
        const qint64 memory = m_room.schedulable[Memory];
        const qint64 unused = m_fit.unused[Memory];
        const bool isNearMiss = m_fit.shortfall[resource] <= m_room.schedulable[resource] / 10;
        if (std::ranges::any_of(m_fit.limitedBy(), [](Resource each) { return each == Gpus || !isStandard(each); }) ||
            unused < memory / 10)
            return;
        // A large remainder is a mistake if a little less would have filled it, and a decision otherwise.
        const bool isCostly = isNearMiss && std::min(unused, m_shape.request[Memory]) >= memory / 4 && !isInDoubt();
        const qint64 wanted =
            resource == Cpu ? std::clamp(holdsBy(Memory), m_fit.count + 1, std::max(m_fit.count + 1, holdsBy(Pods)))
                            : m_fit.count + 1;
        const Message message("stranded", m_node.name, m_fit.count, Amount{Memory, unused},
                              displayShare(unused, memory), wanted,
                              isCostly || isInDoubt() ? estimateNote() : Message());
        m_report(isCostly ? Severity::Warning : Severity::Info, lineOfRequest(resource), message, valuesFor(wanted));
    }

    void checkUnknownVolumes() const
    {
        if (m_shape.request[Volumes] > 0 &&
            mayExceedVolumes(m_node, m_room, scaled(m_fit.count, m_shape.request[Volumes], 1)))
            m_report(Severity::Info, 0,
                     m_room.uncountedVolumes ? Message("not-judged.volumes", m_node.name,
                                                       *m_room.uncountedVolumes / m_shape.request[Volumes], m_fit.count)
                                             : Message("not-judged.volume-limit", m_node.name, m_fit.count));
    }

    bool checkGpuVendor() const
    {
        const QString& wanted = m_shape.restrictions().gpuResource;
        const QString& offered = m_traits.gpuResource;
        if (wanted.isEmpty() || wanted == offered || m_room.allocatable[Gpus] == 0)
            return false;
        m_report(Severity::Warning, m_spawner[u"extra_resource_limits"][wanted].line,
                 Message("wrong-gpu", cited(wanted), m_node.name, offered),
                 {offered, {YamlEdit::rename(m_spawner[u"extra_resource_limits"][wanted], offered)}});
        return true;
    }

    void checkMargin() const
    {
        constexpr qint64 minMargin = 64 * mebibyte;
        const QString lower = hubSpelling(Memory, std::max<qint64>(0, std::min(roomOf(m_node, {}).available[Memory],
                                                                               m_shape.request[Memory] - minMargin)));
        if (m_fit.count == 1 && m_fit.unused[Memory] < minMargin && !isEstimated(m_room, Memory))
            m_report(Severity::Warning, requestSetting(Memory).line,
                     Message("no-margin", Amount{Memory, m_fit.unused[Memory]}, m_node.name),
                     m_report.setting(lower, {{{requestSetting(Memory).key}, lower}}));
    }

    void checkOversubscription() const
    {
        const qint64 limit = m_shape.limits[Memory].value_or(0);
        const qint64 request = m_shape.request[Memory];
        if (limit > request && request > 0 && m_fit.count > 1 && m_room.schedulable[Memory] / limit < m_fit.count)
            m_report(Severity::Info, settingOf(m_spawner, Memory, "limit").line,
                     Message("oversubscribed.selection", decimalText(limit, request, 2), m_node.name,
                             overflowOf(m_use, m_fit.count, Bytes(limit), m_room.schedulable.memory())));
    }

    const YamlNode& m_spawner;
    const Workload& m_shape;
    const Fit& m_fit;
    const Pool& m_node;
    const Room& m_room;
    const NodeTraits& m_traits;
    bool m_isNodeAssumed;
    const HubValues& m_values;
    const AuditedSelection& m_selection;
    const SelectionReport& m_report;
    const UseMix& m_use;
};

} // namespace

void checkFit(const AuditedSelection& selection, const Evaluation& evaluation, const HubValues& values,
              const SelectionReport& report)
{
    FitChecks(selection, evaluation, values, report).run();
}

} // namespace nodefit
