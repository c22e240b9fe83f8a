#include "ui/charts/menucharts.h"

#include "core/present/menuoutput.h"
#include "core/units/display.h"
#include "ui/charts/scatterchart.h"
#include "ui/charts/timelinechart.h"

#include <cmath>

namespace nodefit {

std::optional<Chart> harmChart(const MenuStudy& study, int selected)
{
    Scatter scatter{
        .title = Tr::tr("Cost against harm"),
        .x = {Tr::tr("Harmed stays in a thousand"), [](double each) { return QString::number(each, 'g', 3); }},
        .y = costScale(Tr::tr("Nodes, a month"), study.currency),
        .plain = Tr::tr("Tried"),
        .marked = Tr::tr("Today, and the advice"),
        .selectedRow = selected};
    for (int row = 0; row < study.settings.size(); ++row) {
        const MenuSetting& each = study.settings[row];
        const bool isMarked = row == 0 || row == study.recommended;
        if (each.costPerMonth)
            scatter.points.append({{1000 * each.whole.share(), *each.costPerMonth},
                                   row == 0   ? Tr::tr("Today")
                                   : isMarked ? Tr::tr("Advised")
                                              : Tr::tr("%1 on a node").arg(each.perNode),
                                   [text = describeSetting(each)] { return text; },
                                   row,
                                   isMarked});
    }
    return scatter.points.isEmpty() ? std::nullopt : std::optional(scatterChart(scatter));
}

std::optional<Chart> fullestNodeChart(const MenuStudy& study, int setting)
{
    using enum TimeSeries::Look;
    const MenuSetting& shown = study.settings[setting];
    return timelineChart(Tr::tr("The fullest node"),
                         timeScale(study.record.start, study.record.end() + study.record.step, true),
                         bytesScale(Tr::tr("Memory")),
                         {{Tr::tr("Wanted"), shown.fullest, Area, &Theme::tile},
                          {Tr::tr("Room"), {double(shown.room.value)}, Dashes, &Theme::warning}});
}

std::optional<Chart> peakHistogram(const MenuStudy& study, int setting)
{
    using enum TimeSeries::Look;
    constexpr double binsInOctave = 4;
    constexpr int slicesInBin = 12;
    const auto octaveOf = [](double bytes) { return std::log2(std::max(1.0, bytes / (16 * mebibyte))); };
    const MenuSetting& shown = study.settings[setting];
    const double guarantee = octaveOf(double(shown.guarantee.value));
    const double limit = octaveOf(double(shown.limit.value_or(shown.guarantee).value));
    QList<double> suited;
    for (const Bytes size : study.suited.sizes)
        suited.append(octaveOf(double(size.value)));
    const QList<double> all =
        suited + QList{guarantee, limit, octaveOf(study.peaks.front()), octaveOf(study.peaks.back())};
    Scale sizes{.title = Tr::tr("Peak of a stay"),
                .label = [](double octave) { return displayBytes(Bytes(qRound64(16 * mebibyte * std::exp2(octave)))); },
                .min = std::floor(std::ranges::min(all)),
                .max = std::floor(std::ranges::max(all)) + 1,
                .steps = {1, 2}};
    std::vector<double> counts(size_t((sizes.max - sizes.min) * binsInOctave) * slicesInBin);
    for (const float peak : study.peaks) {
        const auto bin = size_t((octaveOf(peak) - sizes.min) * binsInOctave);
        for (size_t slice = 0; slice + 1 < slicesInBin; ++slice)
            ++counts[bin * slicesInBin + slice];
    }
    const auto upright = [&](const QList<double>& octaves) {
        std::vector<double> values(counts.size(), std::nan(""));
        for (const double octave : octaves)
            values[size_t(std::clamp(sizes.position(octave), 0.0, 0.999) * double(values.size()))] =
                std::ranges::max(counts);
        return octaves.isEmpty() ? std::vector<double>() : values;
    };
    return timelineChart(Tr::tr("Users' peaks"), sizes, countScale(Tr::tr("Stays")),
                         {{Tr::tr("Stays"), counts, Area, &Theme::tile},
                          {Tr::tr("Guarantee %1 and limit").arg(displayMeasuredBytes(double(shown.guarantee.value))),
                           upright({guarantee, limit}), Area, &Theme::warning},
                          {Tr::tr("Sizes that suit them"), upright(suited), Area, &Theme::text}});
}

} // namespace nodefit
