#include "core/yarn/scaling.h"

#include "core/model/edits.h"

#include "core/base/wording.h"
#include "core/units/display.h"
#include "core/workloads/resolve.h"

#include "core/fit/fit.h"
#include "core/model/place.h"
#include <QSet>

namespace nodefit {
namespace {

using enum Resource;

class Scaler {
public:
    explicit Scaler(const Plan& plan)
        : m_plan(plan), m_backlog(plan.backlog), m_allocated(Resources().overriddenBy(m_backlog.allocated)),
          m_pending(Resources().overriddenBy(m_backlog.pending)), m_worker(Resources().overriddenBy(m_backlog.worker))
    {
    }

    Scaling run()
    {
        if (m_backlog.allocated == PartialResources() && m_backlog.pending == PartialResources())
            throw PlanError(Place::setting({"backlog", "allocated_memory"}),
                            Tr::tr("say how much memory is allocated and pending"));
        findContainerSize();
        completePending();
        if (m_allocated[Memory] + m_pending[Memory] > 0)
            countNeed();
        m_result.backlog = m_backlog;
        m_result.pending = m_pending;
        m_result.needed = std::max({m_result.byMemory, m_result.byCores, m_result.byContainers}).value_or(0);
        applyFactors();
        m_result.nodes = std::clamp(m_result.nextStep, m_backlog.min, m_backlog.max.value_or(unlimited));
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
            throw PlanError(Place::setting({"backlog", "container_memory"}),
                            Tr::tr("there is no pendingMB, and no container runs to tell the size of the %1 that wait: "
                                   "give a container's memory")
                                .arg(m_pending[Pods]));
        m_pending[Memory] = scaled(m_pending[Pods], each, 1);
        if (m_pending[Pods] > 0)
            m_result.assumedContainer = Bytes(each);
    }

    void countNeed()
    {
        if (m_worker[Memory] == 0)
            throw PlanError(Place::setting({"backlog", "worker_memory"}),
                            Tr::tr("the memory of a worker is not known, and no active worker tells it"));
        if (m_size > m_worker[Memory]) {
            m_result.oversizedContainer = Bytes(m_size);
            m_pending = {};
            m_size = 0;
        }
        const Resources total = m_allocated.plus(m_pending);
        m_result.byMemory = scaled(total[Memory], 1, m_worker[Memory], Rounding::Up);

        countByCores(total);
        if (m_size == 0)
            return;
        m_result.containers = scaled(total[Memory], 1, m_size, Rounding::Up);
        m_result.container.emplace().set(Bytes(m_size));
        m_result.container->set(Millicores(m_result.byCores ? total[Cpu] / m_result.containers : 0));
        Resources room;
        room.set(m_worker.memory());
        room.set(Millicores(std::max(m_worker[Cpu], m_result.container->cpu().value)));
        m_result.containersPerWorker = countOf(*m_result.container, room);
        m_result.byContainers = scaled(m_result.containers, 1, m_result.containersPerWorker, Rounding::Up);
    }

    void countByCores(const Resources& total)
    {
        if (m_worker[Cpu] == 0 || total[Cpu] == 0)
            return;
        if (m_backlog.workers > 0 && m_allocated[Cpu] > scaled(m_worker[Cpu] + 1, *m_backlog.workers, 1)) {
            m_result.ignoresCores = true;
            return;
        }
        m_result.byCores = scaled(total[Cpu], 1, m_worker[Cpu], Rounding::Up);
    }

    /// As Dataproc does: a part of the way, rounded towards more workers.
    void applyFactors()
    {
        const qint64 now = m_backlog.workers.value_or(m_result.needed);
        const bool grows = m_result.needed > now;
        const Ratio factor = grows ? m_backlog.upFactor : m_backlog.downFactor;
        const qint64 step =
            scaled(std::abs(m_result.needed - now), factor.value, unity.value, grows ? Rounding::Up : Rounding::Down);
        m_result.nextStep = grows ? now + step : now - step;
    }

    void split()
    {
        const qint64 share = (scaled(m_result.nodes, 2 * m_backlog.preemptible.value, unity.value) + 1) / 2;
        m_result.primary = std::max(m_backlog.min, m_result.nodes - share);
        m_result.secondary = m_result.nodes - m_result.primary;
        const std::optional<int> own = findPool(m_plan, m_backlog.node);
        const std::optional<Price> price =
            m_plan.pricing.of(own ? m_plan.nodes[*own] : Pool{.hardware = {m_backlog.node}});
        if (price)
            m_result.costPerHour = double(m_result.primary) * perHour(*price) +
                                   double(m_result.secondary) * perHour(m_backlog.preemptiblePrice.value_or(*price));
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

} // namespace nodefit
