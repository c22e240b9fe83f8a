#include "core/menu/settingtrials.h"

#include "core/model/hub.h"

namespace nodefit {

namespace {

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

} // namespace

bool isCorePool(const Pool& pool)
{
    return pool.placement.labels.value("hub.jupyter.org/node-purpose") == u"core";
}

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
    for (const Offering& each : all) {
        if (&each != &*home && canReplace(each.pool, home->pool))
            m_pools.append(each);
    }
    // The samples are of servers that ran, so none of them may be lost to a wait for a node.
    m_plan.autoscaler.boot = m_plan.autoscaler.pull = Seconds();
    m_plan.warmUp.clear();
    m_plan.autoscaler.placeholders = 0;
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
    return replay(m_activity, m_plan, {}, m_progress);
}

QList<MenuSetting> SettingTrials::tried(const Offering& pool, Bytes guarantee,
                                        const QList<std::optional<Bytes>>& limits)
{
    m_activity.workloads = {userOn(pool, guarantee)};
    const Offering fitted = offeringOf(pool.pool, m_activity.workloads, m_plan);
    if (!fitted.takes(0))
        return {};
    const Replay placed = replayOn(pool);
    QList<MenuSetting> settings;
    for (const std::optional<Bytes>& limit : limits) {
        m_progress.reach(1);
        settings.append({pressureOf(m_record, placed.seats, fitted.room.schedulable, limit, m_split), pool.pool.name,
                         guarantee, limit, std::nullopt, m_activity.workloads.first().request.cpu(), fitted.perNode[0],
                         fitted.room.schedulable.memory(), placed.costPerMonth(), placed.failed});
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
