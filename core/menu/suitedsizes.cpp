#include "core/menu/suitedsizes.h"

#include <numeric>

namespace nodefit {

SuitedSizes suitedSizes(const MeasuredStays& record, const MenuSetting& today, SettingTrials& trials, Ratio margin)
{
    const Offering& pool = trials.pools().first();
    const Resources& room = pool.room.available;
    // Halves of halves fill a node in any mix.
    QList<Bytes> ladder;
    for (qint64 parts = 1; parts <= std::max<qint64>(1, room[Resource::Pods]); parts *= 2)
        ladder.prepend(Bytes(std::max<qint64>(1, room[Resource::Memory] / parts / mebibyte) * mebibyte));

    SuitedSizes suited;
    std::vector<double> needs;
    std::vector<double> seconds(size_t(ladder.size()) + 1);
    qsizetype top = 0;
    for (const MeasuredStay& stay : record.stays) {
        suited.farAbove += 4 * double(stay.peak) < double(stay.request.value_or(today.guarantee.value)) ? 1 : 0;
        suited.atLimit += today.limit && stay.peak >= 0.95 * double(today.limit->value) ? 1 : 0;
        const double need = needs.emplace_back(stay.peak * (1 + double(margin.value) / million));
        const qsizetype rung = std::ranges::count_if(ladder, [&](Bytes size) { return double(size.value) < need; });
        seconds[rung] += stay.end - stay.start + record.step;
        top = std::max(top, rung);
    }
    if (top == ladder.size())
        return suited;

    std::partial_sum(seconds.begin(), seconds.end(), seconds.begin());
    double least = qInf();
    for (qsizetype middle = top; middle >= 0; --middle) {
        for (qsizetype low = middle; low >= 0; --low) {
            const double held = double(ladder[low].value) * seconds[low] +
                                double(ladder[middle].value) * (seconds[middle] - seconds[low]) +
                                double(ladder[top].value) * (seconds[top] - seconds[middle]);
            if (held < least)
                std::tie(least, suited.sizes) = std::pair(held, QList{ladder[low], ladder[middle], ladder[top]});
        }
    }
    suited.sizes.erase(std::unique(suited.sizes.begin(), suited.sizes.end()), suited.sizes.end());
    suited.costPerMonth = trials.costOfMenu(pool, suited.sizes, needs);
    return suited;
}

} // namespace nodefit
