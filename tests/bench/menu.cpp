#include "core/menu/menustudy.h"
#include "core/planfile/planreader.h"
#include "tests/bench/figures.h"

#include <QFile>

#include <random>

namespace nodefit {

namespace {

/// Each user comes on two days in three, for one to seven hours. Their needs have a long tail, and grow as they work.
void writeUse(const QString& path, int users, int days)
{
    QFile file(path);
    file.open(QIODevice::WriteOnly);
    file.write("time,name,memory_mib\n");
    std::mt19937_64 engine(1);
    std::normal_distribution<double> normal;
    for (int user = 0; user < users; ++user) {
        const QByteArray name = ",user-" + QByteArray::number(user) + ',';
        const double usual = 400 * std::exp(0.7 * normal(engine));
        for (qint64 day = 0; day < days; ++day) {
            const qint64 start = 1'767'225'600 + day * 86'400 + qint64(96 + engine() % 144) * 300;
            const auto samples = qint64(engine() % 3 == 0 ? 0 : 12 + engine() % 72);
            const double peak = std::min(7500.0, usual * std::exp(0.4 * normal(engine)));
            for (qint64 sample = 0; sample < samples; ++sample)
                file.write(QByteArray::number(start + 300 * sample) + name +
                           QByteArray::number(qRound(peak * std::min(1.0, 0.3 + double(sample) / 20))) + '\n');
        }
    }
}

} // namespace

void benchMenu()
{
    const QByteArray text = "nodefit: 1\nnodes:\n  - {platform: gke, instance: n2-highmem-8, choices: [10Gi]}\n"
                            "  - {platform: gke, instance: n2-highmem-16}\n";
    QFile file(scratchPath("menu.yaml"));
    file.open(QIODevice::WriteOnly);
    file.write(text);
    file.close();
    const QString path = scratchPath("use.csv");
    writeUse(path, 2000, 90);
    const Run run = runProgram("nodefit", {"advise", path, "--plan", file.fileName(), "--json"});
    report("90 days of 2,000 users, read and searched", run.milliseconds / 1000, "s", 15);
    report("Its peak resident memory", run.peakMegabytes, "MB", 500);
    Progress progress;
    const Usage usage = readUsage({path}, {}, progress);
    const Plan plan = parsePlan(QString::fromUtf8(text), "menu.yaml").plan;
    report("One replay of them", millisecondsOf([&] { replayUse(measuredStaysOf(usage, plan), plan, progress); }), "ms",
           2000);
    QFile::remove(path);
}

} // namespace nodefit
