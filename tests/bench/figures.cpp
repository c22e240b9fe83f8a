#include "tests/bench/figures.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QIODevice>
#include <QProcess>
#include <QTemporaryDir>

#include <cmath>
#include <cstdio>

namespace nodefit {

void report(const QString& what, double figure, const QString& unit, double target, const QString& baseline)
{
    const QString line = QString("%1 %2 %3 at most %4 %5 %6")
                             .arg(what, -58)
                             .arg(figure, 8, 'f', 2)
                             .arg(unit, -3)
                             .arg(target, -6, 'g', 4)
                             .arg(figure <= target ? QString("ok  ") : QString("MISS"), baseline);
    std::puts(qPrintable(line.trimmed()));
    std::fflush(stdout);
}

double millisecondsOf(const std::function<void()>& action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    return double(timer.nsecsElapsed()) / 1e6;
}

double percentile(QList<double> samples, double fraction)
{
    std::ranges::sort(samples);
    return samples[qsizetype(std::ceil(fraction * double(samples.size()))) - 1];
}

Run runProgram(const QString& program, const QStringList& arguments, int expectedStatus)
{
    const QDir built(QCoreApplication::applicationDirPath());
    const QString memory = scratchPath("peak-memory");
    QProcess process;
    // GNU time, because a child's own peak would start from this process's size.
    const double milliseconds = millisecondsOf([&] {
        process.start("time", QStringList{"-q", "-f", "%M", "-o", memory,
                                          built.exists(program) ? built.filePath(program) : program} +
                                  arguments);
        process.waitForFinished(-1);
    });
    QFile peak(memory);
    if (process.error() != QProcess::UnknownError || process.exitCode() != expectedStatus ||
        !peak.open(QIODevice::ReadOnly))
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
    return {milliseconds, peak.readAll().trimmed().toDouble() * 1024 / 1e6, process.readAllStandardOutput()};
}

QString scratchPath(const QString& name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString largePlan(int nodeTypes)
{
    QString text = "nodefit: 1\nname: Benchmark\nnodes:\n";
    for (int node = 0; node < nodeTypes; ++node) {
        const int gibibytes = 128 + 4 * node;
        text += QString("  - {name: type-%1, platform: gke, instance: type-%1, cpu: %2, memory: %3Gi, price: 1.5,\n"
                        "     allocatable: {cpu: %4m, memory: %5Gi, pods: 110},\n"
                        "     choices: [1Gi, 2Gi, 3Gi, 4Gi, 6Gi, 8Gi, 12Gi, 16Gi, 24Gi, 32Gi, 64Gi, 128Gi]}\n")
                    .arg(node)
                    .arg(gibibytes / 8)
                    .arg(gibibytes)
                    .arg(gibibytes / 8 * 1000 - 110)
                    .arg(gibibytes * 0.92);
    }
    return text;
}

} // namespace nodefit
