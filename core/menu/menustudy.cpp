#include "core/menu/menustudy.h"

#include "core/menu/suitedsizes.h"
#include "core/model/hub.h"

#include <cmath>

namespace nodefit {

namespace {

/// Gives the next of 0.25, 0.375, 0.5, 0.75, 1, 1.5, 2, 3 GiB and so on.
Bytes roundSizeAbove(double bytes)
{
    const double power = std::exp2(std::ceil(std::log2(std::max(bytes, 256.0 * mebibyte))));
    return Bytes(qint64(0.75 * power >= std::max(bytes, 256.0 * mebibyte) ? 0.75 * power : power));
}

qsizetype splitStepOf(const MeasuredStays& record)
{
    return record.steps * 7 / 10;
}

MenuStudy studyOfToday(const MeasuredStays& record, SettingTrials& trials, const Plan& plan)
{
    MenuStudy study{.record = record,
                    .splitTime = record.start + record.step * double(splitStepOf(record)),
                    .target = plan.advice.harm,
                    .currency = plan.pricing.currency,
                    .settings = {trials.today()},
                    .sharedPools = trials.sharedPools()};
    study.record.stays = std::vector<MeasuredStay>();
    std::ranges::transform(record.stays, std::back_inserter(study.peaks), &MeasuredStay::peak);
    std::ranges::sort(study.peaks);
    return study;
}

/// A stay that passed the default selection's limit, and is within another's, must have been of that other one.
void leaveOutLargerSelections(MeasuredStays& record)
{
    const std::optional<qint64> own = record.workload.limits[Resource::Memory];
    if (!record.workload.hub || !own)
        return;
    qint64 largest = 0;
    for (const HubSelection& each : record.workload.hub->selections)
        largest = std::max(largest, each.workload.limits[Resource::Memory].value_or(unlimited));
    const auto isOfOther = [&](const MeasuredStay& stay) { return largest > *own && stay.peak > float(*own); };
    if (std::ranges::all_of(record.stays, isOfOther))
        throw InputError(Tr::tr("every stay is above the limit of %1").arg(cited(record.workload.label)));
    if (const size_t others = std::erase_if(record.stays, isOfOther); others > 0)
        record.notes.append(
            Tr::tr("%1 of the stays passed this limit, so they were of a larger size and are left out.").arg(others));
}

/// It judges harm only on the earlier part of the record.
class SettingSearch {
public:
    SettingSearch(MenuStudy& study, const MeasuredStays& record, SettingTrials& trials, Ratio margin)
        : m_study(study), m_today(study.today()), m_trials(trials), m_isOfChoices(record.workload.nominalMemory)
    {
        for (const MeasuredStay& stay : record.stays) {
            const qsizetype seen = std::min(splitStepOf(record) - stay.firstStep, stay.memory.size());
            if (seen > 0)
                m_highest =
                    std::max<double>(m_highest, *std::max_element(stay.memory.begin(), stay.memory.begin() + seen));
        }
        m_highest *= 1 + double(margin.value) / million;
    }

    void run(Progress& progress)
    {
        const Offering& home = m_trials.pools().first();
        const Bytes peak(qint64(std::ceil(m_highest / mebibyte)) * mebibyte);
        QList<MenuSetting> byPeak = peak.value > 0 ? m_trials.tried(home, peak, {peak}) : QList<MenuSetting>();
        for (int done = 0; const Offering& pool : m_trials.pools()) {
            progress.reach(double(++done) / double(m_trials.pools().size() + 1));
            // On a node that is smaller than today's limit, users could no longer reach that.
            if (pool.room.available.memory() >=
                std::min(m_today.limit.value_or(home.room.available.memory()), home.room.available.memory()))
                searchOn(pool);
        }
        const auto merit = [](const MenuSetting& each) {
            return std::tuple(each.costPerMonth.value_or(qInf()), each.earlier.harmed(), each.limit);
        };
        QList<MenuSetting> safe = m_safe + byPeak + QList{m_today};
        safe.removeIf([this](const MenuSetting& each) { return !isSafe(each) || lowersLimit(each); });
        m_tried += byPeak;
        for (MenuSetting& setting : m_tried) {
            if (m_isOfChoices && setting.limit)
                setting.choice = choiceOf(setting);
        }
        std::ranges::stable_sort(m_tried, {}, merit);
        m_study.settings += m_tried;
        if (!byPeak.isEmpty())
            m_study.byPeak = positionOf(byPeak.first());
        if (m_study.verdict == MenuStudy::Verdict::Advised && safe.isEmpty())
            m_study.verdict = MenuStudy::Verdict::NoneMeetsTarget;
        if (m_study.verdict == MenuStudy::Verdict::Advised)
            m_study.recommended = positionOf(pickedFrom(safe));
    }

private:
    /// A few percent are not worth a change or a lower guarantee, and under a tenth is not worth a new pool.
    MenuSetting pickedFrom(QList<MenuSetting> safe) const
    {
        const auto burden = [](const MenuSetting& each) { return *each.costPerMonth / (each.newPool ? 0.9 : 1); };
        const double least = burden(std::ranges::min(safe, {}, burden));
        safe.removeIf([&](const MenuSetting& each) { return burden(each) > 1.03 * least; });
        return std::ranges::max(safe, {}, [this](const MenuSetting& each) {
            return std::tuple(positionOf(each) == 0, each.node == m_today.node, each.guarantee, -each.earlier.harmed());
        });
    }

    bool lowersLimit(const MenuSetting& setting) const
    {
        return setting.limit && (!m_today.limit || setting.limit < m_today.limit);
    }

    int positionOf(const MenuSetting& setting) const
    {
        const auto isIt = [&](const MenuSetting& each) {
            return each.node == setting.node && each.guarantee == setting.guarantee && each.limit == setting.limit;
        };
        return int(std::ranges::find_if(m_study.settings, isIt) - m_study.settings.begin());
    }

    /// The cheapest of many has been lucky, so it must keep to half the target.
    bool isSafe(const MenuSetting& setting) const
    {
        return m_study.meetsTarget({setting.earlier.stays, 2 * setting.earlier.harmed()}) && setting.costPerMonth &&
               setting.failedStarts <= m_today.failedStarts;
    }

    /// No limit is below today's, since somebody may need that on a day that the record lacks.
    QList<std::optional<Bytes>> limitsOn(const Offering& pool) const
    {
        const Bytes available = pool.room.available.memory();
        const Bytes whole = pool.room.advertised.memory();
        const auto above = [&](double bytes) {
            if (!m_isOfChoices)
                return std::min(roundSizeAbove(bytes), Bytes(available.value / mebibyte * mebibyte));
            const Bytes choice = roundSizeAbove(bytes * double(whole.value) / double(available.value) - 16);
            return available.share(std::min(choice, whole), whole);
        };
        if (!m_today.limit)
            return {std::nullopt};
        QList<std::optional<Bytes>> limits{
            m_isOfChoices && pool.pool.name != m_today.node ? above(double(m_today.limit->value)) : *m_today.limit};
        if (m_today.earlier.limitKills > 0 && above(m_highest) > limits.first())
            limits.append(above(m_highest));
        limits.removeIf([&](std::optional<Bytes> each) { return each < m_today.limit; });
        return limits;
    }

    /// Gives whether it is safe with some limit, or nothing if that many users do not fit a node.
    std::optional<bool> tryUsers(const Offering& pool, qint64 users)
    {
        const Bytes guarantee(pool.room.available[Resource::Memory] / users / mebibyte * mebibyte);
        QList<std::optional<Bytes>> limits = limitsOn(pool);
        limits.removeIf([&](std::optional<Bytes> each) { return each && *each < guarantee; });
        if (limits.isEmpty())
            return true;
        const QList<MenuSetting> settings = m_trials.tried(pool, guarantee, limits);
        if (settings.isEmpty() || settings.first().perNode < users)
            return {};
        bool isAnySafe = false;
        for (const MenuSetting& setting : settings) {
            m_tried.append(setting);
            if (isSafe(setting))
                m_safe.append(setting);
            isAnySafe |= isSafe(setting);
        }
        return isAnySafe;
    }

    Bytes choiceOf(const MenuSetting& setting) const
    {
        const Room& room = std::ranges::find(m_trials.pools(), setting.node, [](const Offering& each) {
                               return each.pool.name;
                           })->room;
        const double part = double(setting.limit->value) / double(room.available[Resource::Memory]);
        return Bytes(qRound64(part * double(room.advertised[Resource::Memory]) / mebibyte) * mebibyte);
    }

    /// It packs ever more users on a node until that is not safe, and then closes in on the most that are.
    void searchOn(const Offering& pool)
    {
        constexpr qint64 minGuarantee = 64 * mebibyte;
        const qint64 available = pool.room.available[Resource::Memory];
        qint64 safe = std::max<qint64>(0, qint64(double(available) / std::max(m_highest, double(minGuarantee))) - 1);
        qint64 unsafe = available / minGuarantee + 1;
        for (bool isRising = true; unsafe - safe > std::max<qint64>(1, safe / 16);) {
            const qint64 users = isRising ? std::min(unsafe - 1, safe + safe / 2 + 1) : (safe + unsafe) / 2;
            const std::optional<bool> isFine = tryUsers(pool, users);
            (isFine == true ? safe : unsafe) = users;
            // One step further shows what the next saving would cost in harm.
            if (isFine == false && isRising && available / (users + users / 2 + 1) >= minGuarantee) {
                const QList<MenuSetting> kept = m_safe;
                tryUsers(pool, users + users / 2 + 1);
                m_safe = kept;
            }
            isRising &= isFine == true;
        }
    }

    MenuStudy& m_study;
    const MenuSetting m_today;
    SettingTrials& m_trials;
    bool m_isOfChoices;
    /// It is the highest peak plus the margin.
    double m_highest = 0;
    QList<MenuSetting> m_tried;
    QList<MenuSetting> m_safe;
};

} // namespace

MenuStudy replayUse(const MeasuredStays& record, const Plan& plan, Progress& progress)
{
    SettingTrials trials(record, plan, splitStepOf(record), progress);
    return studyOfToday(record, trials, plan);
}

MenuStudy studyMenu(const Usage& usage, const Plan& plan, Progress& progress)
{
    MeasuredStays record = measuredStaysOf(usage, plan);
    leaveOutLargerSelections(record);
    SettingTrials trials(record, plan, splitStepOf(record), progress);
    MenuStudy study = studyOfToday(record, trials, plan);
    const bool isEnough = record.end() - record.start >= minDaysForAdvice * secondsPerDay &&
                          study.today().earlier.stays >= minStaysForAdvice && study.today().later.stays > 0;
    study.verdict = !isEnough                     ? MenuStudy::Verdict::TooLittleData
                    : record.isFlat               ? MenuStudy::Verdict::LooksLikeRequests
                    : !study.today().costPerMonth ? MenuStudy::Verdict::NoPrice
                                                  : MenuStudy::Verdict::Advised;
    SettingSearch(study, record, trials, plan.advice.memoryMargin).run(progress);
    study.suited = suitedSizes(record, study.today(), trials, plan.advice.memoryMargin);
    return study;
}

} // namespace nodefit
