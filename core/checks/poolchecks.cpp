#include "core/checks/poolchecks.h"

#include "core/fit/classic.h"
#include "core/fit/overflow.h"
#include "core/kube/estimate.h"
#include "core/planfile/codecs.h"
#include "core/planfile/fieldbuilder.h"
#include "core/units/display.h"
#include "core/units/notation.h"

namespace nodefit {
namespace {

/// The command for a whole cluster has a word that is too long for a list of findings.
const QString nodeDumpCommand = QStringLiteral("kubectl get nodes,csinodes,pods -A -o json");

using enum Resource;

class PoolChecks {
public:
    PoolChecks(const Plan& plan, int index, const PoolResult& result)
        : m_plan(plan), m_node(plan.nodes[index]), m_place(Place::ofNode(index)), m_result(result), m_room(result.room)
    {
    }

    QList<Finding> run()
    {
        checkAllocatable();
        checkInstance();
        checkRoomLeft();
        for (const WorkloadFit& choice : m_result.choices())
            checkCount(choice);
        checkOversubscription();
        checkSurplus();
        for (const WorkloadFit& flavour : m_result.fitsOf(WorkloadKind::Flavour))
            checkDefaultDisk(flavour);
        return m_findings;
    }

private:
    void reportNode(Severity severity, const FieldKey& field, Message message, std::optional<Fix> fix = {})
    {
        m_findings.append({severity, m_place.at(field), std::move(message).about({m_node.name}), std::move(fix)});
    }

    void reportWorkload(Severity severity, const WorkloadFit& row, Message message, std::optional<Fix> fix = {})
    {
        m_findings.append(
            {severity, row.place, std::move(message).about({m_node.name, row.workload.label}), std::move(fix)});
    }

    static Fix removal(const WorkloadFit& choice) { return {Message("fix.remove-choice"), choice.place}; }

    void checkAllocatable()
    {
        if (m_node.scheduler() != Scheduler::Kubernetes)
            return;
        QList<Amount> assumed;
        for (const Resource resource : {Cpu, Memory}) {
            const FieldKey field("allocatable", resourceKey(resource));
            if (!m_node.kubelet().allocatable[resource])
                assumed.append({resource, m_room.advertised[resource]});
            else if (m_room.allocatable[resource] > m_room.advertised[resource])
                reportNode(Severity::Error, field,
                           Message("allocatable-too-large", Amount{resource, m_room.allocatable[resource]},
                                   displayAmount(resource, m_room.advertised[resource])),
                           Fix{Message("fix.clear-figure"), m_place.at(field), QString()});
        }
        if (assumed.isEmpty())
            return;
        const FieldKey field =
            m_node.kubelet().allocatable[Memory] ? FieldKey("allocatable", "cpu") : FieldKey("allocatable", "memory");
        if (const QString distribution = distributionOf(m_node);
            cloudOf(m_node.platform()) || !distribution.isEmpty()) {
            reportNode(Severity::Info, field,
                       Message("allocatable-estimated",
                               distribution.isEmpty() ? platformName(m_node.platform()) : distribution,
                               nodeDumpCommand));
            if (m_node.kubelet().os == NodeOs::OpenShift && m_room.daemons[Memory] == 0)
                reportNode(Severity::Warning, {"daemons", "memory"}, Message("daemons-unknown", nodeDumpCommand));
            return;
        }
        if (!m_node.kubelet().allocatable[Pods])
            assumed.append({Pods, m_room.allocatable[Pods]});
        reportNode(Severity::Warning, field, Message("allocatable-missing", assumed, nodeDumpCommand),
                   m_node.machine() ? std::optional(platformFix(*m_node.machine())) : std::nullopt);
    }

    Fix platformFix(const Machine& machine) const
    {
        const QString platform = platformName(platformOf(machine.cloud));
        return {Message("fix.set-platform", platform), m_place.at("platform"), platform};
    }

    void checkInstance()
    {
        const Machine* machine = m_node.machine();
        if (const Machine* named = m_plan.pricing.machineNamed(m_node.name);
            named && named->name != m_node.hardware.instance &&
            (machine || std::abs(named->memory.value - m_node.memory().value) > named->memory.value / 10))
            reportNode(
                Severity::Warning, "name",
                Message("named-for-another", machine ? machine->name : displayBytes(m_node.memory()),
                        displayBytes(named->memory)),
                machine && !m_node.exists() && !m_node.hardware.advertised[Memory]
                    ? std::optional(Fix{Message("fix.use-type", named->name), m_place.at("instance"), named->name})
                    : std::nullopt);
        if (!machine)
            return;
        if (cloudOf(m_node.platform()).value_or(machine->cloud) != machine->cloud)
            reportNode(
                Severity::Warning, "platform",
                Message("wrong-cloud", machine->name, cloudName(machine->cloud), platformName(m_node.platform())),
                platformFix(*machine));
        if (m_node.scheduler() == Scheduler::Nomad && !m_node.hardware.advertised[Mhz])
            reportNode(Severity::Warning, "mhz", Message("mhz-estimated", m_room.advertised[Mhz]));
    }

    void checkRoomLeft()
    {
        const bool isNomad = m_node.scheduler() == Scheduler::Nomad;
        for (const Resource resource : {m_room.processor, Memory, Pods}) {
            if (m_room.schedulable[resource] > 0)
                continue;
            reportNode(Severity::Error, {isNomad ? QString("reserved") : QString("daemons"), resourceKey(resource)},
                       Message(isNomad ? "no-room.nomad" : "no-room.kubernetes", resourceName(resource)));
        }
    }

    void checkCount(const WorkloadFit& choice)
    {
        const qint64 intended = choice.workload.intended.value_or(0);
        const qint64 count = choice.fit.count;
        if (count == 0) {
            reportWorkload(Severity::Error, choice, Message("never-fits.choice", shortfallOf(choice.fit)),
                           removal(choice));
        } else if (count < intended && lostToRounding(choice)) {
            reportWorkload(Severity::Warning, choice,
                           Message("classic-rounding", count, intended,
                                   classicSpelling(choice.workload.request.memory()), shortfallOf(choice.fit)),
                           proportional());
        } else if (count < intended) {
            const Bytes unused(breakdownOf(choice.fit, m_room, Memory).unused);
            reportWorkload(Severity::Warning, choice,
                           Message("fewer-than-intended", count, intended, reasonsFor(choice),
                                   unused.value > 0 ? Message("part.unused", unused) : Message()),
                           choice.fit.shortfall[Memory] > 0 && isClassic() ? proportional() : removal(choice));
        }
    }

    bool isClassic() const { return m_plan.sharing.policyOf(m_node) == Policy::Classic; }

    Fix proportional() const { return {Message("fix.cut-proportionally"), m_place.at("policy"), "proportional"}; }

    bool lostToRounding(const WorkloadFit& choice) const
    {
        if (!isClassic())
            return false;
        Resources exact = choice.workload.request;
        exact.set(classicShare(m_node.menu.choices[choice.place.index].memory, m_room).unrounded);
        return fitOf(exact, m_room.schedulable).count > choice.fit.count;
    }

    QList<Message> reasonsFor(const WorkloadFit& choice) const
    {
        QList<Message> reasons;
        for (const Amount& lack : shortfallOf(choice.fit))
            reasons.append(
                lack.resource == Cpu || lack.resource == Memory
                    ? Message("part.one-more-is-short", lack)
                    : Message("part.node-has-free", Amount{lack.resource, m_room.schedulable[lack.resource]}));
        return reasons;
    }

    void checkOversubscription()
    {
        QList<Message> counts;
        for (const WorkloadFit& choice : m_result.choices()) {
            const qint64 limit = choice.workload.limits[Memory].value_or(0);
            if (limit > choice.workload.request[Memory] && m_room.schedulable[Memory] / limit < choice.fit.count)
                counts.append(Message(
                    "part.overflow-of", choice.workload.label,
                    overflowOf(m_plan.sharing.use, choice.fit.count, Bytes(limit), m_room.schedulable.memory())));
        }
        if (!counts.isEmpty())
            reportNode(Severity::Info, {}, Message("oversubscribed.pool", counts));
    }

    void checkSurplus()
    {
        QList<Message> surplus;
        for (const WorkloadFit& choice : m_result.choices()) {
            if (const qint64 intended = choice.workload.intended.value_or(0); choice.fit.count > intended)
                surplus.append(Message("part.fits-more", choice.workload.label, choice.fit.count, intended));
        }
        if (!surplus.isEmpty())
            reportNode(Severity::Info, {}, Message("more-than-intended", surplus));
    }

    void checkDefaultDisk(const WorkloadFit& flavour)
    {
        if (m_plan.flavours[flavour.place.index].request[Disk] || flavour.fit.limitedBy() != QList{Disk})
            return;
        Resources diskless = flavour.workload.request;
        diskless[Disk] = 0;
        const qint64 possible = fitOf(diskless, m_room.schedulable).count;
        const Bytes affordable(m_room.schedulable[Disk] / possible / mebibyte * mebibyte);
        std::optional<Fix> fix;
        if (affordable.value >= minNomadSize.value)
            fix = Fix{Message("fix.ask-for-disk", affordable), flavour.place.at("disk"),
                      formatAmount(Disk, affordable.value, Notation::cell(QLocale::c()))};
        reportWorkload(Severity::Warning, flavour,
                       Message("default-disk-binds", flavour.fit.count, possible, flavour.workload.request.disk(),
                               m_room.schedulable.disk()),
                       fix);
    }

    const Plan& m_plan;
    const Pool& m_node;
    Place m_place;
    const PoolResult& m_result;
    const Room& m_room;
    QList<Finding> m_findings;
};

} // namespace

QList<Finding> poolFindings(const Plan& plan, int nodeIndex, const PoolResult& result)
{
    return PoolChecks(plan, nodeIndex, result).run();
}

} // namespace nodefit
