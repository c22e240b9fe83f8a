#include "core/fleet/scaling.h"

#include "core/export/fitjson.h"
#include "core/io/wording.h"
#include "core/shapes/fixedshapes.h"
#include "core/units/display.h"

#include <QJsonArray>
#include <QSet>

namespace nodefit {
namespace {

using enum Resource;

QString workersText(qint64 count)
{
    return counted(count, Tr::tr("worker"), Tr::tr("workers"));
}

class Scaler {
public:
    explicit Scaler(const Plan& plan)
        : m_plan(plan), m_backlog(plan.backlog), m_allocated(Resources().overriddenBy(m_backlog.allocated)),
          m_pending(Resources().overriddenBy(m_backlog.pending)), m_worker(Resources().overriddenBy(m_backlog.worker))
    {
    }

    Scaling run()
    {
        if (m_backlog.allocated == Figures() && m_backlog.pending == Figures())
            throw PlanError(Place::setting("backlog.allocated_memory"),
                            Tr::tr("say how much memory is allocated and pending"));
        findContainerSize();
        completePending();
        if (m_allocated[Memory] + m_pending[Memory] == 0)
            m_result.reason = Tr::tr("Nothing is allocated or pending");
        else
            countNeed();
        m_result.nodes = m_result.needed;
        applyFactors();
        clamp();
        m_result.reason += u'.';
        split();
        return m_result;
    }

private:
    /// A mean over containers of different sizes would say nothing about how they pack.
    void findContainerSize()
    {
        QSet<qint64> sizes;
        for (const Resources& state : {m_allocated, m_pending}) {
            if (state[Pods] > 0 && state[Memory] > 0)
                sizes.insert(state[Memory] % (state[Pods] * mebibyte) == 0 ? state[Memory] / state[Pods] : 0);
        }
        m_size = m_backlog.containerMemory ? m_backlog.containerMemory->value : sizes.size() == 1 ? *sizes.begin() : 0;
    }

    void completePending()
    {
        if (m_backlog.pending[Memory])
            return;
        const qint64 each = m_size > 0 || m_allocated[Pods] == 0 ? m_size : m_allocated[Memory] / m_allocated[Pods];
        if (m_pending[Pods] > 0 && each == 0)
            throw PlanError(Place::setting("backlog.container_memory"),
                            Tr::tr("there is no pendingMB, and no container runs to tell the size of the %1 that wait: "
                                   "give a container's memory")
                                .arg(m_pending[Pods]));
        m_pending[Memory] = scaled(m_pending[Pods], each, 1);
        if (!m_backlog.pending[Pods])
            m_result.notes.append(
                Tr::tr("There is no pendingMB or count of waiting containers, so nothing is taken to wait."));
        else if (m_pending[Pods] > 0)
            m_result.notes.append(Tr::tr("There is no pendingMB, so the %1 waiting containers are taken at %2 each.")
                                      .arg(m_pending[Pods])
                                      .arg(displayBytes(Bytes(each))));
    }

    void countNeed()
    {
        if (m_worker[Memory] == 0)
            throw PlanError(Place::setting("backlog.worker_memory"),
                            Tr::tr("the memory of a worker is not known, and no active worker tells it"));
        if (m_size > m_worker[Memory]) {
            m_result.notes.append(
                Tr::tr("A container of %1 never fits a worker with %2, so more workers do not help those that wait.")
                    .arg(displayBytes(Bytes(m_size)), displayBytes(m_worker.memory())));
            m_pending = {};
            m_size = 0;
        }
        const Resources total = m_allocated.plus(m_pending);
        m_result.byMemory = m_result.needed = scaled(total[Memory], 1, m_worker[Memory], Rounding::Up);
        m_result.reason = Tr::tr("%1 allocated and %2 pending take %3 of %4")
                              .arg(displayBytes(m_allocated.memory()), displayBytes(m_pending.memory()),
                                   workersText(m_result.needed), displayBytes(m_worker.memory()));
        countByCores(total);
        if (m_size == 0)
            return;
        m_result.containers = scaled(total[Memory], 1, m_size, Rounding::Up);
        m_result.container.emplace().set(Bytes(m_size));
        m_result.container->set(Millicores(m_result.byCores ? total[Cpu] / m_result.containers : 0));
        Resources room;
        room.set(m_worker.memory());
        room.set(Millicores(std::max(m_worker[Cpu], m_result.container->cpu().value)));
        const qint64 perWorker = countOf(*m_result.container, room);
        m_result.byContainers = scaled(m_result.containers, 1, perWorker, Rounding::Up);
        raiseNeed(*m_result.byContainers,
                  Tr::tr("A worker holds only %1 whole containers of %2, so %3 of them take %4")
                      .arg(QString::number(perWorker), displayBytes(Bytes(m_size)),
                           QString::number(m_result.containers), workersText(*m_result.byContainers)));
    }

    void countByCores(const Resources& total)
    {
        if (m_worker[Cpu] == 0 || total[Cpu] == 0)
            return;
        if (m_backlog.workers > 0 && m_allocated[Cpu] > scaled(m_worker[Cpu] + 1, *m_backlog.workers, 1)) {
            m_result.notes.append(Tr::tr("More cores are allocated than there are, so this YARN does not schedule by "
                                         "cores, and they are left out."));
            return;
        }
        m_result.byCores = scaled(total[Cpu], 1, m_worker[Cpu], Rounding::Up);
        raiseNeed(*m_result.byCores, Tr::tr("%1 cores, allocated and pending, take %2 with %3 each")
                                         .arg(displayAmount(Cpu, total[Cpu]), workersText(*m_result.byCores),
                                              displayAmount(Cpu, m_worker[Cpu])));
    }

    void raiseNeed(qint64 workers, const QString& reason)
    {
        if (workers > m_result.needed)
            m_result.reason = reason;
        m_result.needed = std::max(m_result.needed, workers);
    }

    /// As Dataproc does: a part of the way, rounded towards more workers.
    void applyFactors()
    {
        const qint64 now = m_backlog.workers.value_or(m_result.needed);
        const bool grows = m_result.needed > now;
        const Ratio factor = grows ? m_backlog.upFactor : m_backlog.downFactor;
        const qint64 step =
            scaled(std::abs(m_result.needed - now), factor.value, unity.value, grows ? Rounding::Up : Rounding::Down);
        m_result.nodes = grows ? now + step : now - step;
        if (m_result.nodes != m_result.needed)
            m_result.reason += Tr::tr("; a factor of %1 goes from %2 to %3 for now")
                                   .arg(spellFactor(factor, Notation::file()))
                                   .arg(now)
                                   .arg(m_result.nodes);
    }

    void clamp()
    {
        const qint64 wanted = m_result.nodes;
        m_result.nodes = std::clamp(wanted, m_backlog.least, m_backlog.most.value_or(unlimited));
        if (m_result.nodes != wanted)
            m_result.reason += (wanted < m_result.nodes ? Tr::tr("; the minimum of %1 decides")
                                                        : Tr::tr("; the maximum of %1 decides"))
                                   .arg(m_result.nodes);
    }

    void split()
    {
        const qint64 share = (scaled(m_result.nodes, 2 * m_backlog.preemptible.value, unity.value) + 1) / 2;
        m_result.primary = std::max(m_backlog.least, m_result.nodes - share);
        m_result.secondary = m_result.nodes - m_result.primary;
        const auto own = std::ranges::find(m_plan.nodes, m_backlog.node, &NodeType::name);
        const std::optional<Price> price =
            m_plan.pricing.of(own == m_plan.nodes.end() ? NodeType{.instance = m_backlog.node} : *own);
        if (price)
            m_result.costPerHour = double(m_result.primary) * perHour(*price) +
                                   double(m_result.secondary) * perHour(m_backlog.preemptiblePrice.value_or(*price));
        if (!price && !m_backlog.node.isEmpty())
            m_result.notes.append(Tr::tr("There is no price for %1.").arg(m_backlog.node));
        else if (price && !m_backlog.preemptiblePrice && m_result.secondary > 0)
            m_result.notes.append(
                Tr::tr("Preemptible workers are counted at the full price, since theirs is not given."));
    }

    const Plan& m_plan;
    const Backlog& m_backlog;
    Resources m_allocated;
    Resources m_pending;
    Resources m_worker;
    qint64 m_size = 0;
    Scaling m_result;
};

} // namespace

Scaling scale(const Plan& plan)
{
    return Scaler(plan).run();
}

void addBacklogAsDemand(Plan& plan)
{
    const Scaling scaling = scale(plan);
    if (!scaling.container)
        throw InputError(Tr::tr("the containers are not of one size: give a container's memory"));
    const QString name = "yarn-container";
    plan.pods.removeIf([&](const Pod& pod) { return pod.name == name; });
    plan.demand.removeIf([&](const Demand& demand) { return demand.shape == name; });
    plan.pods.append(podAsking(name, *scaling.container));
    plan.demand.append({name, {}, scaling.containers});
}

QString scalingHeadline(const Scaling& scaling, const QString& currency)
{
    const QString text = Tr::tr("%1: %2 primary and %3 preemptible")
                             .arg(workersText(scaling.nodes))
                             .arg(scaling.primary)
                             .arg(scaling.secondary);
    return scaling.costPerHour ? Tr::tr("%1, for %2 an hour").arg(text, displayCost(*scaling.costPerHour, currency, 2))
                               : text;
}

Listing scalingListing(const Scaling& scaling, const Backlog& backlog)
{
    using Row = std::pair<QString, std::optional<qint64>>;
    return ListingOf(QList<Row>{{Tr::tr("Now"), backlog.workers},
                                {Tr::tr("By memory"), scaling.byMemory},
                                {Tr::tr("By cores"), scaling.byCores},
                                {Tr::tr("By whole containers"), scaling.byContainers},
                                {Tr::tr("Answer"), scaling.nodes}})
        .text(Tr::tr("Count"), &Row::first)
        .count(Tr::tr("Workers"), &Row::second);
}

QJsonObject scalingJson(const Scaling& scaling)
{
    return {{"nodes", scaling.nodes},
            {"primary", scaling.primary},
            {"secondary", scaling.secondary},
            {"reason", scaling.reason},
            {"needed", scaling.needed},
            {"by_memory", orNull(scaling.byMemory)},
            {"by_cores", orNull(scaling.byCores)},
            {"by_containers", orNull(scaling.byContainers)},
            {"cost_per_hour", orNull(scaling.costPerHour)},
            {"notes", QJsonArray::fromStringList(scaling.notes)}};
}

} // namespace nodefit
