#include "core/present/menuoutput.h"

#include "core/present/fitjson.h"
#include "core/units/display.h"
#include "core/units/notation.h"

#include <QJsonArray>

#include <cmath>

namespace nodefit {

namespace {

QString sizeText(Bytes size)
{
    return displayMeasuredBytes(double(size.value));
}

QString daysText(double seconds)
{
    return Tr::tr("%n day(s)", nullptr, std::max(1, qRound(seconds / secondsPerDay)));
}

QString harmText(const Harm& harm)
{
    return Tr::tr("%1 and %2 in %3")
        .arg(Tr::tr("%n eviction(s)", nullptr, pluralFor(harm.evictions)),
             Tr::tr("%n limit kill(s)", nullptr, pluralFor(harm.limitKills)),
             Tr::tr("%n stay(s)", nullptr, pluralFor(harm.stays)));
}

QString againstToday(const MenuStudy& study, double cost)
{
    const double change = cost / study.today().costPerMonth.value_or(cost) - 1;
    return (change <= 0 ? Tr::tr("%1 less than today") : Tr::tr("%1 more than today"))
        .arg(displayPercent(std::abs(change)));
}

QString whyNoAdvice(const MenuStudy& study)
{
    using enum MenuStudy::Verdict;
    if (study.verdict == TooLittleData)
        return Tr::tr("This is too little to advise from. It takes %1 days, with %2 stays in the earlier part.")
            .arg(minDaysForAdvice)
            .arg(minStaysForAdvice);
    if (study.verdict == LooksLikeRequests)
        return Tr::tr("Nothing is advised, since these values never change and so look like requests, not use.");
    return study.verdict == NoPrice ? Tr::tr("Nothing is advised, since %1 has no price.").arg(study.today().node)
                                    : Tr::tr("No setting that was tried keeps the harm under %1.")
                                          .arg(formatPercent(study.target, Notation::file()));
}

QStringList adviceSentences(const MenuStudy& study)
{
    const MenuSetting& best = study.settings[*study.recommended];
    const QString target = formatPercent(study.target, Notation::file());
    QStringList sentences{
        *study.recommended > 0 ? Tr::tr("%1: %2.").arg(describeSetting(best), againstToday(study, *best.costPerMonth))
        : study.meetsTarget(best.later)
            ? Tr::tr("Keep today's setting: nothing much cheaper keeps the harm under %1.").arg(target)
            : Tr::tr("Today's setting seemed the best at first, but it did not hold."),
        (study.meetsTarget(best.later)
             ? Tr::tr("It was chosen on the first %1. On the last %2 it had %3, which keeps the target of %4.")
             : Tr::tr("It was chosen on the first %1. On the last %2 it had %3, which misses the target of %4. Take a "
                      "larger guarantee, or measure for longer."))
            .arg(daysText(study.splitTime - study.record.start), daysText(study.record.end() - study.splitTime),
                 harmText(best.later), target)};
    // With none in n, the rate may still be 3 in n.
    if (best.later.stays * study.target.value < 3 * million)
        sentences.append(Tr::tr("So few stays cannot show a rate below %1.")
                             .arg(displayChance(std::min(1.0, 3.0 / double(std::max<qint64>(1, best.later.stays))))));
    return sentences;
}

QStringList pickSentences(const MenuStudy& study, const MenuSetting& setting)
{
    return {Tr::tr("%1. This is not the advice.").arg(describeSetting(setting)),
            (study.meetsTarget(setting.whole)
                 ? Tr::tr("Over the whole record it had %1, which keeps the target of %2.")
                 : Tr::tr("Over the whole record it had %1, which misses the target of %2."))
                .arg(harmText(setting.whole), formatPercent(study.target, Notation::file()))};
}

/// They say what else changes with the setting.
QStringList consequences(const MenuStudy& study, const MenuSetting& best)
{
    QStringList sentences;
    if (best.newPool)
        sentences.append(Tr::tr("It needs a new pool of %1, whose room is an estimate.").arg(best.node));
    if (best.node == study.today().node && !study.sharedPools.isEmpty())
        sentences.append(
            Tr::tr("Users may also land on %1. The cost is that of %2, and the harm that of the worst pool.")
                .arg(someOf(study.sharedPools), best.node));
    if (best.cpu < study.today().cpu)
        sentences.append(Tr::tr("The CPU guarantee goes from %1 to %2 with it, so that as many fit. %3")
                             .arg(displayAmount(Resource::Cpu, study.today().cpu.value),
                                  displayAmount(Resource::Cpu, best.cpu.value),
                                  best.hoursShortOfCpu ? QString() : Tr::tr("CPU was not measured."))
                             .trimmed());
    return sentences;
}

/// A class's notebook is taken to need what one stay in ten reaches.
double notebookOf(const MenuStudy& study, const MenuSetting& setting)
{
    return std::clamp<double>(study.peaks[study.peaks.size() * 9 / 10], 1,
                              double(setting.limit.value_or(setting.room).value + 1));
}

qint64 evictedFromClass(const MenuStudy& study, const MenuSetting& setting)
{
    return std::max<qint64>(0, setting.perNode - qint64(double(setting.room.value) / notebookOf(study, setting)));
}

QString classSentence(const MenuStudy& study, const MenuSetting& setting)
{
    const double notebook = notebookOf(study, setting);
    const qint64 evicted = evictedFromClass(study, setting);
    if (setting.perNode == 1)
        return Tr::tr(
            "Each user has a node of their own, so a class that runs one notebook at once is at no more risk.");
    return Tr::tr("If a class runs one notebook at once, a full node has %1 for each of its %2 users. At %3, which one "
                  "stay in ten reaches, %4 of them would be evicted.")
        .arg(displayMeasuredBytes(double(setting.room.value) / double(setting.perNode)),
             QString::number(setting.perNode), displayMeasuredBytes(notebook),
             evicted == 0 ? Tr::tr("none") : QString::number(evicted));
}

QStringList sizeSentences(const MenuStudy& study)
{
    const SuitedSizes& suited = study.suited;
    QStringList sentences{
        Tr::tr("Of the %1 stays, %2 used under a quarter of their guarantee, and %3 came within 5% of "
               "today's limit.")
            .arg(study.peaks.size())
            .arg(suited.farAbove)
            .arg(suited.atLimit)};
    QStringList sizes;
    std::ranges::transform(suited.sizes, std::back_inserter(sizes), sizeText);
    if (suited.costPerMonth && study.recommended)
        sentences.append(Tr::tr("A menu of %1 on %2 needs no oversubscription. If everyone picked the smallest that "
                                "holds them, which is only an assumption, it would cost %3 a month, %4.")
                             .arg(allOf(sizes), study.today().node,
                                  displayCost(*suited.costPerMonth, study.currency, 0),
                                  againstToday(study, *suited.costPerMonth)));
    return sentences;
}

QJsonObject settingJson(const MenuSetting& setting)
{
    QJsonObject json = pressureJson(setting);
    json[u"node"] = setting.node;
    json[u"guarantee_bytes"] = setting.guarantee.value;
    json[u"limit_bytes"] = setting.limit ? QJsonValue(setting.limit->value) : QJsonValue();
    json[u"new_pool"] = setting.newPool.has_value();
    json[u"cpu_milli"] = setting.cpu.value;
    json[u"per_node"] = setting.perNode;
    json[u"cost_per_month"] = orNull(setting.costPerMonth);
    json[u"held_back"] = QJsonObject{{"stays", setting.later.stays},
                                     {"evictions", setting.later.evictions},
                                     {"limit_kills", setting.later.limitKills}};
    return json;
}

} // namespace

QString describeSetting(const MenuSetting& setting)
{
    return Tr::tr("Guarantee %1, %2, on %3")
        .arg(sizeText(setting.guarantee),
             setting.limit ? Tr::tr("limit %1").arg(sizeText(*setting.limit)) : Tr::tr("no limit"), setting.node);
}

QList<KeyFigure> menuFigures(const MenuStudy& study, std::optional<int> picked)
{
    const int position = picked.value_or(study.recommended.value_or(0));
    const bool isAdvice = position == study.recommended;
    const MenuSetting& setting = study.settings[position];
    const QString limit = setting.limit ? Tr::tr("up to %1").arg(sizeText(*setting.limit)) : Tr::tr("with no limit");
    QList<KeyFigure> figures{
        {sizeText(setting.guarantee),
         (position == 0 ? Tr::tr("guaranteed today, %1") : Tr::tr("to guarantee, %1")).arg(limit)}};
    if (setting.costPerMonth)
        figures.append({displayCost(*setting.costPerMonth, study.currency, 0),
                        position == 0 ? Tr::tr("a month for its nodes")
                                      : Tr::tr("a month, %1").arg(againstToday(study, *setting.costPerMonth))});
    const Harm& harm = isAdvice ? setting.later : setting.whole;
    return figures << KeyFigure{Tr::tr("%1 of %2").arg(harm.harmed()).arg(harm.stays),
                                isAdvice ? Tr::tr("stays harmed on unseen days") : Tr::tr("stays harmed")};
}

Listing settingListing(const MenuStudy& study, QList<int> positions)
{
    struct Row : MenuSetting {
        QString role;
        bool misses;
        qint64 ofClass;
    };
    for (int position = 0, all = positions.isEmpty() ? int(study.settings.size()) : 0; position < all; ++position)
        positions.append(position);
    QList<Row> rows;
    for (const int position : std::as_const(positions))
        rows.append({study.settings[position],
                     position == 0                   ? Tr::tr("Today")
                     : position == study.recommended ? Tr::tr("Advised")
                     : position == study.byPeak      ? Tr::tr("By the peak")
                                                     : QString(),
                     !study.meetsTarget(study.settings[position].whole),
                     evictedFromClass(study, study.settings[position])});
    return ListingOf(rows)
        .text(Tr::tr("Setting"), &Row::role)
        .text(Tr::tr("Node"), [](const Row& row) { return row.newPool ? Tr::tr("%1 (new)").arg(row.node) : row.node; })
        .number(
            Tr::tr("Guarantee"), [](const Row& row) { return double(row.guarantee.value); }, displayMeasuredBytes)
        .number(
            Tr::tr("Limit"),
            [](const Row& row) { return row.limit ? std::optional(double(row.limit->value)) : std::nullopt; },
            displayMeasuredBytes)
        .count(Tr::tr("Per node"), [](const Row& row) { return row.perNode; })
        .number(
            Tr::tr("A month"), [](const Row& row) { return row.costPerMonth; },
            [currency = study.currency](double cost) { return displayCost(cost, currency, 0); })
        .count(Tr::tr("Evictions"), [](const Row& row) { return row.whole.evictions; })
        .flagged([](const Row& row) { return row.misses && row.whole.evictions > 0; })
        .count(Tr::tr("Limit kills"), [](const Row& row) { return row.whole.limitKills; })
        .flagged([](const Row& row) { return row.misses && row.whole.limitKills > 0; })
        .number(
            Tr::tr("Fullest"), [](const Row& row) { return row.peakShare; }, displayPercent)
        .help(Tr::tr("The most that one node's users wanted, as a part of its room."))
        .count(Tr::tr("A class loses"), [](const Row& row) { return row.ofClass; })
        .help(Tr::tr("The users who are evicted from a full node if all run one large notebook at once."));
}

QStringList pressureRemarks(const MenuStudy& study)
{
    const MenuSetting& today = study.today();
    QStringList remarks{
        Tr::tr("With every user on %1, today's setting gives %2. The fullest node's users wanted %3 of its %4.")
            .arg(cited(study.record.workload.label), harmText(today.whole),
                 displayMeasuredBytes(today.peakShare * double(today.room.value)), sizeText(today.room))};
    const MenuSetting& shown = study.settings[study.recommended.value_or(0)];
    if (shown.hoursShortOfCpu > 0)
        remarks.append(Tr::tr("With %1 users on a node, they want more CPU than it has for %2 node-hours, which only "
                              "slows them down.")
                           .arg(shown.perNode)
                           .arg(*shown.hoursShortOfCpu, 0, 'f', 1));
    remarks.append(
        Tr::tr("The record cannot show a peak between its samples, which are %1 apart, nor use that a limit "
               "or an eviction cut off.")
            .arg(formatDuration(Seconds(std::max<qint64>(1, qRound64(study.record.step))), Notation::cell())));
    return remarks + study.record.notes;
}

QStringList menuRemarks(const MenuStudy& study, std::optional<int> picked)
{
    const int position = picked.value_or(study.recommended.value_or(0));
    const MenuSetting& setting = study.settings[position];
    const QStringList verdict = position == study.recommended ? adviceSentences(study)
                                : study.recommended           ? pickSentences(study, setting)
                                                              : QStringList{whyNoAdvice(study)};
    return (verdict + consequences(study, setting) << classSentence(study, setting)) + sizeSentences(study) +
           pressureRemarks(study);
}

QJsonObject pressureJson(const Pressure& pressure)
{
    return {{"stays", pressure.whole.stays},
            {"evictions", pressure.whole.evictions},
            {"limit_kills", pressure.whole.limitKills},
            {"peak_share", pressure.peakShare},
            {"hours_short_of_cpu", orNull(pressure.hoursShortOfCpu)}};
}

QJsonObject menuJson(const MenuStudy& study)
{
    const auto at = [&](std::optional<int> position) {
        return position ? QJsonValue(settingJson(study.settings[*position])) : QJsonValue();
    };
    QJsonArray settings;
    for (const MenuSetting& setting : study.settings)
        settings.append(settingJson(setting));
    QJsonArray sizes;
    for (const Bytes size : study.suited.sizes)
        sizes.append(size.value);
    return {{"today", at(0)},
            {"recommended", at(study.recommended)},
            {"by_peak", at(study.byPeak)},
            {"keeps_target", study.recommended ? QJsonValue(study.meetsTarget(study.settings[*study.recommended].later))
                                               : QJsonValue()},
            {"settings", settings},
            {"sizes", QJsonObject{{"bytes", sizes}, {"cost_per_month", orNull(study.suited.costPerMonth)}}},
            {"notes", QJsonArray::fromStringList(menuRemarks(study))}};
}

} // namespace nodefit
