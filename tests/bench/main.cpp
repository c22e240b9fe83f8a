#include "tests/bench/figures.h"

#include <QApplication>
#include <QCoreApplication>
#include <QMap>

using namespace nodefit;

int main(int argc, char** argv)
{
    qputenv("XDG_CONFIG_HOME", scratchPath({}).toLocal8Bit());
    qputenv("XDG_DATA_HOME", scratchPath({}).toLocal8Bit());
    qputenv("XDG_RUNTIME_DIR", scratchPath({}).toLocal8Bit());
    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("nodefit-bench");
    const QStringList wanted = QCoreApplication::arguments().mid(1);
    if (wanted.value(0) == "--first-frame")
        return showFirstFrame(wanted.value(1), wanted.value(2).toInt());

    const QList<std::pair<QString, void (*)()>> subjects{
        {"window", benchWindow},       {"stalls", benchStalls},     {"import", benchImport}, {"hubs", benchHubs},
        {"scheduler", benchScheduler}, {"proposal", benchProposal}, {"drills", benchDrills}, {"replay", benchReplay},
        {"usage", benchUsage},         {"history", benchHistory},   {"menu", benchMenu},     {"report", benchReport},
        {"limits", benchLimits},       {"growth", benchGrowth}};
    for (const auto& [name, bench] : subjects) {
        if (wanted.isEmpty() || wanted.contains(name))
            bench();
    }
    return 0;
}
