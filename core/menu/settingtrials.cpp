#include "core/menu/settingtrials.h"

#include "core/model/hub.h"
#include "core/workloads/cataloguepools.h"

namespace nodefit {

namespace {

bool isCorePool(const Pool& pool)
{
    return pool.purpose() == u"core";
}

/// Whether the same users could move there without a new toleration, another image or another way to buy.
bool canReplace(const Pool& pool, const Pool& today)
{
    const Machine* own = pool.machine();
    const Machine* old = today.machine();
    return pool.scheduler() == Scheduler::Kubernetes && pool.purchase.maxNodes != 0 && !isCorePool(pool) &&
           pool.purchase.buy == today.purchase.buy && pool.placement.taints == today.placement.taints &&
           pool.size()[Resource::Gpus].value_or(0) == today.size()[Resource::Gpus].value_or(0) &&
           (!own || !old || (own->cloud == old->cloud && own->architecture == old->architecture));
}

/// Gives the catalogue's cheapest memory on machines of half, once and twice the size. They are no older, take the same
/// disks, and have as much CPU for their memory as today's or as a usual machine with much memory.
QList<Pool> cataloguePoolsLike(const Pool& today, const Plan& plan)
{
    constexpr qint64 usualMemoryPerMilli = 8 * gibibyte / milliPerCore;
    const Machine* old = today.machine();
    if (!old || old->gpus > 0 || today.purchase.price || !plan.catalogue.inRanking)
        return {};
    const auto memoryPerMilli = [](const Machine& each) { return each.memory.value / each.cpu.value; };
    const auto priceOfMemory = [&](const Pool& pool) {
        return double(plan.pricing.of(pool).value_or(Price()).value) / double(pool.memory().value);
    };
    QList<Pool> pools;
    for (const qint64 memory : {old->memory.value / 2, old->memory.value, old->memory.value * 2}) {
        const MachineFilter filter{.cloud = old->cloud,
                                   .architecture = old->architecture,
                                   .memory = {memory - memory / 8, memory + memory / 8},
                                   .gpus = {0, 0},
                                   .burstable = false};
        QList<Pool> like;
        for (const Machine* machine : filter.matches()) {
            if (machine->generation() < old->generation() || machine->diskKind() != old->diskKind() ||
                memoryPerMilli(*machine) > std::max(usualMemoryPerMilli, memoryPerMilli(*old)))
                continue;
            if (const std::optional<Pool> pool = retyped(today, *machine, plan))
                like.emplace_back(*pool).name = machine->name;
        }
        const auto best = std::ranges::min_element(like, {}, priceOfMemory);
        const auto isIt = [&](const Pool& own) { return own.name == best->name || own.machine() == best->machine(); };
        // A new pool of the same size is no use unless it is much cheaper.
        if (best != like.end() && std::ranges::none_of(plan.nodes, isIt) &&
            (memory != old->memory.value || priceOfMemory(*best) < 0.9 * priceOfMemory(today)))
            pools.append(*best);
    }
    return pools;
}

} // namespace

SettingTrials::SettingTrials(const MeasuredStays& record, const Plan& plan, qsizetype splitStep, Progress& progress)
    : m_record(record), m_plan(withSelectedTypes(plan, {record.workload})), m_split(splitStep), m_progress(progress),
      m_activity{.stays = record.asLog({}).stays,
                 .isRecorded = true,
                 .wantsSeats = true,
                 .record = {.inPlaceAt = record.start}}
{
    // With a disk for each user, the catalogue's limit on volumes must count, or the saving could not be had.
    if (record.workload.hub && record.workload.hub->homeDisk > Bytes(0))
        m_plan.sharing.volumesPerUser = m_plan.sharing.volumesPerUser.value_or(1);
    QList<Offering> all = modelOf(m_plan, {record.workload}).offerings;
    std::ranges::stable_partition(all, [](const Offering& each) { return !isCorePool(each.pool); });
    const auto home =
        std::ranges::find_if(all, [](const Offering& each) { return each.takes(0) && each.maxNodes() > 0; });
    if (home == all.end())
        throw InputError(Tr::tr("%1 fits no pool, so its use cannot be replayed").arg(cited(record.workload.label)));
    m_today = *sizedOn(record.workload, home->pool, *home, m_plan);
    m_pools.append(*home);
    constexpr qsizetype maxOwnPools = 4;
    for (const Offering& each : all) {
        if (&each == &*home || each.pool.scheduler() != Scheduler::Kubernetes)
            continue;
        // A smaller guarantee may let users onto a pool that is too small for them today.
        if (record.workload.hub && !isCorePool(each.pool) && each.maxNodes() > 0 &&
            filterOn(record.workload, each.traits).admits())
            m_shared.append(each);
        else if (canReplace(each.pool, home->pool) && m_pools.size() < maxOwnPools)
            m_pools.append(each);
    }
    std::ranges::stable_sort(m_shared, {}, [](const Offering& each) { return each.room.schedulable.memory(); });
    for (const Pool& pool : cataloguePoolsLike(home->pool, m_plan))
        m_pools.emplace_back(offeringOf(pool, {}, m_plan)).isOwn = false;
    // The samples are of servers that ran, so none of them may be lost to a wait for a node.
    m_plan.autoscaler.boot = m_plan.autoscaler.pull = Seconds();
    m_plan.warmUp.clear();
    m_plan.autoscaler.placeholders = 0;
}

QStringList SettingTrials::sharedPools() const
{
    QStringList names;
    for (const Offering& each : m_shared)
        names.append(each.pool.name);
    return names;
}

MenuSetting SettingTrials::today()
{
    const std::optional<qint64> limit = m_today.limits[Resource::Memory];
    MenuSetting setting =
        tried(m_pools.first(), m_today.request.memory(), {limit ? std::optional(Bytes(*limit)) : std::nullopt}).first();
    setting.choice = m_record.workload.nominalMemory;
    return setting;
}

PlannedWorkload SettingTrials::userOn(const Offering& pool, Bytes guarantee) const
{
    PlannedWorkload user = m_record.workload;
    user.request = m_today.request;
    user.request.set(guarantee);
    // A choice has the same part of its node's CPU as of its memory, and a hub's selection gets no more than that.
    const Millicores share = pool.room.available.cpu().share(guarantee, pool.room.available.memory());
    const bool isChoice = std::exchange(user.nominalMemory, {}).has_value();
    if (guarantee != m_today.request.memory() || pool.pool != m_pools.first().pool)
        user.request.set(isChoice ? share : std::min(share, m_today.request.cpu()));
    user.id.key += QString::number(guarantee.value);
    user.constraints = std::make_shared<Constraints>(Constraints{.tolerations = {Toleration()}});
    user.ownConstraints().gpuResource = m_today.restrictions().gpuResource;
    user.count = std::ssize(m_activity.stays);
    return user;
}

Replay SettingTrials::replayOn(const Offering& pool)
{
    m_plan.nodes = {pool.pool};
    // A replay is short, and its own progress would start the bar anew each time.
    Progress ofReplay;
    m_progress.reach(m_progress.fraction());
    return replay(m_activity, m_plan, {}, ofReplay);
}

QList<MenuSetting> SettingTrials::tried(const Offering& pool, Bytes guarantee,
                                        const QList<std::optional<Bytes>>& limits)
{
    // The risk is highest on small nodes, where fewer users even out each other's peaks.
    constexpr int maxShared = 3;
    m_activity.workloads = {userOn(pool, guarantee)};
    QList<MenuSetting> settings = placedOn(pool, limits);
    if (pool.pool.name != m_pools.first().pool.name || settings.isEmpty())
        return settings;
    int replayed = 0;
    for (auto other = m_shared.cbegin(); other != m_shared.cend() && replayed < maxShared; ++other) {
        const QList<MenuSetting> there = placedOn(*other, limits);
        replayed += there.isEmpty() ? 0 : 1;
        for (qsizetype index = 0; index < there.size(); ++index) {
            for (Harm Pressure::* part : {&Pressure::whole, &Pressure::earlier, &Pressure::later})
                settings[index].*part = std::ranges::max(settings[index].*part, there[index].*part, {}, &Harm::harmed);
        }
    }
    return settings;
}

QList<MenuSetting> SettingTrials::placedOn(const Offering& pool, const QList<std::optional<Bytes>>& limits)
{
    const Resources& request = m_activity.workloads.first().request;
    const Offering fitted = offeringOf(pool.pool, m_activity.workloads, m_plan);
    if (!fitted.takes(0))
        return {};
    const Replay placed = replayOn(pool);
    QList<MenuSetting> settings;
    for (const std::optional<Bytes>& limit : limits) {
        m_progress.reach(m_progress.fraction());
        settings.append({pressureOf(m_record, placed.seats, fitted.room.schedulable, limit, m_split), pool.pool.name,
                         request.memory(), limit, std::nullopt, request.cpu(), fitted.perNode[0],
                         fitted.room.schedulable.memory(), placed.costPerMonth(), placed.failed,
                         pool.isOwn ? std::nullopt : std::optional(pool.pool)});
    }
    return settings;
}

std::optional<double> SettingTrials::costOfMenu(const Offering& pool, const QList<Bytes>& sizes,
                                                const std::vector<double>& needs)
{
    m_activity.workloads.clear();
    for (const Bytes size : sizes)
        m_activity.workloads.append(userOn(pool, size));
    for (size_t stay = 0; stay < needs.size(); ++stay) {
        const auto holding = std::ranges::find_if(sizes, [&](Bytes size) { return double(size.value) >= needs[stay]; });
        m_activity.stays[stay].workload = int(std::min(holding - sizes.begin(), sizes.size() - 1));
    }
    const Replay placed = replayOn(pool);
    for (Stay& stay : m_activity.stays)
        stay.workload = 0;
    return placed.homeless.isEmpty() ? placed.costPerMonth() : std::nullopt;
}

} // namespace nodefit
