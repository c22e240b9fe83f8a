#include "core/planfile/planreader.h"
#include "core/planning/typicalweek.h"
#include "core/simulation/activity.h"
#include "core/workloads/presets.h"
#include "tests/support/suite.h"

#include <cmath>

using namespace nodefit;

/// The figures are those that UC Berkeley published for the autumn of 2018, when 2,646 people came regularly.
class TermTest : public QObject {
    Q_OBJECT

private slots:
    void comesCloseToARealTerm()
    {
        Plan plan = parsePlan("nodefit: 1\nnodes: [{name: n, cpu: 4, memory: 32Gi, choices: [1Gi]}]", "f").plan;
        Demand who;
        who.choice = Bytes(gibibyte);
        applyPreset(plan, Preset::Term, who.withCount(2646));
        const Activity activity = syntheticActivity(plan);

        const auto all = double(activity.stays.size());
        std::array<double, 5> shares{};
        double hours = 0;
        double atWeekends = 0;
        for (const Stay& stay : activity.stays) {
            // Berkeley counts the full hours that strike during a stay, and drops whole days.
            const int struck = int(std::floor(stay.end / 3600) - std::floor(stay.start / 3600)) % 24;
            shares[struck <= 1 ? 0 : struck == 2 ? 1 : struck <= 4 ? 2 : struck <= 7 ? 3 : 4] += 100 / all;
            hours += struck / all;
            atWeekends += int(stay.start / 86'400) % 7 >= 5 ? 1 : 0;
        }
        const double weekendShare = (atWeekends / 2) / ((all - atWeekends) / 5);
        qInfo("%.0f %.0f %.0f %.0f %.0f%%, mean %.2f h, weekend %.2f, %.0f starts a day", shares[0], shares[1],
              shares[2], shares[3], shares[4], hours, weekendShare, all / 98);
        constexpr std::array published{29, 25, 23, 12, 10};
        for (size_t band = 0; band < shares.size(); ++band)
            QCOMPARE_LE(std::abs(shares[band] - published[band]), 5);
        QCOMPARE_LE(std::abs(hours - 3.5), 0.25);
        QCOMPARE_LE(std::abs(weekendShare - 0.62), 0.05);
        QCOMPARE_LE(std::abs(all / 98 / 2074 - 1), 0.1);
    }

    void isDrawnAsItsMiddleWeekWithItsBusiestDay()
    {
        // Three weeks from a Monday. The Wednesdays ask for 10, 50 and 20, and the other days for nothing.
        Forecast forecast;
        forecast.hours = 21 * 24;
        forecast.timeline.step = secondsPerDay;
        forecast.timeline.asked.assign(21, 0);
        forecast.timeline.asked[2] = 10;
        forecast.timeline.asked[9] = 50;
        forecast.timeline.asked[16] = 20;
        const TypicalWeek week = typicalWeekOf(forecast).value();
        const size_t day = week.asked.size() / 7;
        QCOMPARE(week.asked[2 * day], 20);
        QCOMPARE(week.asked[3 * day], 0);
        QCOMPARE(week.busiestDay[2 * day], 50);
        QVERIFY(std::isnan(week.busiestDay[3 * day]));
        QCOMPARE(week.busiestDayStart, 9 * secondsPerDay);
        forecast.hours = 14 * 24;
        QVERIFY(!typicalWeekOf(forecast));
    }
};

NODEFIT_SUITE(TermTest)
#include "tst_term.moc"
