#include "tests/bench/figures.h"

#include <QDateTime>
#include <QFile>
#include <QRandomGenerator>

namespace nodefit {

namespace {

constexpr qint64 firstSecond = 1'767'225'600;
constexpr qint64 secondsInYear = qint64(365) * 86'400;
constexpr int people = 5000;

Run replayOf(QFile& history)
{
    history.close();
    QFile plan(scratchPath("history.yaml"));
    plan.open(QIODevice::WriteOnly);
    plan.write("nodefit: 1\nnodes: [{name: users, platform: gke, instance: n2-highmem-8, choices: [1Gi, 2Gi]}]\n");
    plan.close();
    Run run = runProgram("nodefit", {"replay", plan.fileName(), "--activity", history.fileName(), "--json"});
    history.remove();
    return run;
}

/// Each stay is a series of its own, sampled every five minutes for one to three hours.
Run replayOfSeries(int stays)
{
    QFile file(scratchPath("stays.json"));
    file.open(QIODevice::WriteOnly);
    file.write(R"({"status":"success","data":{"resultType":"matrix","result":[)");
    QRandomGenerator random(1);
    for (int stay = 0; stay < stays; ++stay) {
        QByteArray series = QString(R"(%1{"metric":{"namespace":"prod","pod":"jupyter-u%2","uid":"%3"},"values":[)")
                                .arg(stay > 0 ? u"," : u"")
                                .arg(stay % people)
                                .arg(stay)
                                .toUtf8();
        const qint64 start = firstSecond + random.bounded(secondsInYear / 300) * 300;
        const QByteArray value = stay % 4 == 0 ? R"(,"2147483648"],)" : R"(,"1073741824"],)";
        for (qint64 sample = 0, samples = random.bounded(12, 36); sample < samples; ++sample)
            series += '[' + QByteArray::number(start + 300 * sample) + value;
        file.write(series.chopped(1) + "]}");
    }
    file.write("]}}");
    return replayOf(file);
}

Run replayOfTable(int stays)
{
    QFile file(scratchPath("stays.csv"));
    file.open(QIODevice::WriteOnly);
    file.write("start,end,shape\n");
    QRandomGenerator random(1);
    for (int stay = 0; stay < stays; ++stay) {
        const qint64 start = firstSecond + random.bounded(secondsInYear);
        file.write(QString("%1,%2,1Gi\n").arg(start).arg(start + random.bounded(3600, 10'800)).toUtf8());
    }
    return replayOf(file);
}

/// It has 50,000 stays, and is filled up with the lines of requests.
Run replayOfLog(qint64 bytes)
{
    constexpr int stays = 50'000;
    QFile file(scratchPath("hub.log"));
    file.open(QIODevice::WriteOnly);
    for (int stay = 0; stay < stays; ++stay) {
        const QDateTime time = QDateTime::fromSecsSinceEpoch(firstSecond + qint64(stay) * 120).toUTC();
        const QString head = "[I " + time.toString("yyyy-MM-dd hh:mm:ss.zzz") + " JupyterHub base:1128] ";
        file.write(QString("%1User u%2 took 7.253 seconds to start\n").arg(head).arg(stay % people).toUtf8());
        if (stay >= 60)
            file.write(
                QString("%1Removing user u%2 from proxy (/user/u%2/)\n").arg(head).arg((stay - 60) % people).toUtf8());
        const QByteArray request =
            QString(head + "200 POST /hub/api/users/u1/activity (u1@10.0.0.7) 21.37ms\n").toUtf8();
        file.write(request.repeated(bytes / stays / request.size()));
    }
    return replayOf(file);
}

} // namespace

void benchHistory()
{
    for (const auto& [form, run] :
         {std::pair(QString("CSV"), replayOfTable(500'000)), {"series", replayOfSeries(500'000)}}) {
        report(QString("A year of 500,000 stays as %1, read and replayed").arg(form), run.milliseconds / 1000, "s", 5);
        report("Its peak resident memory", run.peakMegabytes, "MB", 300);
    }
    const Run small = replayOfLog(100'000'000);
    const Run large = replayOfLog(1'000'000'000);
    report("A hub's log of 1 GB", large.milliseconds / 1000, "s", 15);
    report("Its memory against the same stays in 100 MB", large.peakMegabytes / small.peakMegabytes, "x", 1.1,
           QString("%1 MB").arg(small.peakMegabytes, 0, 'f', 0));
}

} // namespace nodefit
