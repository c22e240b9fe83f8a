#pragma once

#include "core/menu/settingtrials.h"

namespace nodefit {

/// The few sizes that would suit the measured peaks without any oversubscription.
struct SuitedSizes {
    /// Each divides a node of today's pool. They are empty if a peak is beyond that node.
    QList<Bytes> sizes;
    /// It assumes that each user picks the smallest that holds them.
    std::optional<double> costPerMonth;
    /// They are the stays whose peak was under a quarter of their guarantee, and within 5% of today's limit.
    qint64 farAbove = 0;
    qint64 atLimit = 0;
};

/// What measured use says of a hub's guarantee, limit and node type.
struct MenuStudy {
    enum class Verdict { Advised, TooLittleData, LooksLikeRequests, NoPrice, NoneMeetsTarget };

    /// It is kept without its stays.
    MeasuredStays record;
    /// They are the stays' peaks, the lowest first.
    std::vector<float> peaks;
    /// Settings are chosen on the record before this time, and judged on the rest.
    double splitTime = 0;
    Ratio target;
    QString currency;
    /// Today's comes first, and the others follow from the cheapest.
    QList<MenuSetting> settings;
    Verdict verdict = Verdict::Advised;
    /// These are positions among the settings. The second has the highest peak plus the margin, as guarantee and limit.
    std::optional<int> recommended;
    std::optional<int> byPeak;
    SuitedSizes suited;
    /// They are the other pools on which today's users may land.
    QStringList sharedPools;

    const MenuSetting& today() const { return settings.first(); }
    bool meetsTarget(const Harm& harm) const { return harm.harmed() * million <= harm.stays * target.value; }
};

inline constexpr qint64 minDaysForAdvice = 4;
inline constexpr qint64 minStaysForAdvice = 50;

/// Replays today's setting alone. It throws InputError.
MenuStudy replayUse(const MeasuredStays& record, const Plan& plan, Progress& progress);
/// Also searches for the cheapest setting that keeps the harm under the plan's target.
MenuStudy studyMenu(const Usage& usage, const Plan& plan, Progress& progress);

} // namespace nodefit
