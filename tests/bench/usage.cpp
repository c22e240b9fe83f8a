#include "tests/bench/figures.h"

#include <QFile>
#include <QIODevice>
#include <QRandomGenerator>

#include <array>

namespace nodefit {

void benchUsage()
{
    for (const int seriesCount : {1000, 1}) {
        QFile file(scratchPath("usage.csv"));
        file.open(QIODevice::WriteOnly);
        file.write("time,name,cpu_cores,memory_bytes\n");
        QRandomGenerator random(1);
        std::array<char, 100> line{};
        for (int row = 0; row < 10'000'000; ++row)
            file.write(line.data(),
                       std::snprintf(line.data(), line.size(), "%d,user-%d,%d.%03d,%d\n",
                                     1'700'000'000 + row / seriesCount * 5, row % seriesCount, random.bounded(3),
                                     random.bounded(1000), random.bounded(2'000'000'000)));
        file.close();
        const Run run = runProgram("nodefit", {"advise", file.fileName(), "--json"});
        report(QString("Advice from 10 million rows, %1 series").arg(seriesCount), run.milliseconds / 1000, "s", 10);
        report("Its peak resident memory", run.peakMegabytes, "MB", 300);
        file.remove();
    }
}

} // namespace nodefit
