#include "core/formats/saving.h"
#include "tests/bench/figures.h"
#include "ui/pages/fleetpage.h"
#include "ui/window/mainwindow.h"
#include "ui/window/pagestack.h"
#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QTimer>

namespace nodefit {

namespace {

/// The longest time in which the window did not answer, from `action` until it has been left alone for a while.
double longestStall(const std::function<void()>& action)
{
    QElapsedTimer sinceBeat;
    double longest = 0;
    QTimer beat;
    beat.callOnTimeout([&] { longest = std::max(longest, double(sinceBeat.restart())); });
    QEventLoop loop;
    QTimer::singleShot(0, &loop, [&] {
        sinceBeat.start();
        beat.start(2);
        action();
        QTimer::singleShot(2500, &loop, &QEventLoop::quit);
    });
    loop.exec();
    return longest;
}

} // namespace

void benchStalls()
{
    for (const int pools : {200, 2000}) {
        const QString path = scratchPath("stalls.yaml");
        saveFile(path,
                 (largePlan(pools) + "demand: [{choice: 4Gi, count: 200}, {choice: 32Gi, count: 30}]\n").toUtf8());
        MainWindow window;
        window.resize(1440, 900);
        window.start({});
        Document& document = window.document();
        const auto measure = [&](const QString& what, const std::function<void()>& action) {
            report(QString("Longest stall, %1 pools: %2").arg(pools).arg(what), longestStall(action), "ms", 100);
        };
        const auto save = [&] { window.findChild<QAction*>("save")->trigger(); };
        measure("open", [&] { window.takeFiles({path}); });
        measure("edit the headroom", [&] { document.setField(Place::setting("headroom"), "3"); });
        measure("save", save);
        measure("proposal", [&] { window.pages().show(PageId::Buy); });
        measure("ranking", [&] { window.pages().show<FleetPage>(PageId::Buy).showPanel<RankingPanel>(); });
        measure("report", [&] { window.pages().show(PageId::HandOver); });
        measure("export", [&] { window.pages().showExports(); });
        window.pages().show(PageId::Choices);
        measure("start a scenario", [&] { document.addScenario("Other", document.plan()); });
        measure("edit in a scenario", [&] { document.setField(Place::setting("headroom"), "4"); });
        document.undoStack().setClean();
    }
}

} // namespace nodefit
