#include "core/planfile/planwriter.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/pages/fleetpage.h"
#include "ui/pages/rankingpanel.h"
#include "ui/pages/replaypage.h"

#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

class DemandTest : public QObject {
    Q_OBJECT

    static QString state()
    {
        return "nodefit: 1\nnodes: [{platform: eks, instance: r5.xlarge}, {platform: eks, instance: "
               "r5.4xlarge}]\ndemand: [{choice: 16Gi, count: 200}]\n";
    }

private slots:
    void aDragRanksLiveAndIsOneUndoStep()
    {
        User user(state());
        auto& page = user.window().pages().show<FleetPage>(PageId::Buy).showPanel<RankingPanel>();
        user.clickButton(page, "With the catalogue");
        QTRY_COMPARE(textsUnder(page.candidates(), "Nodes"), QStringList({"25", "100"}));
        QSlider& slider = user.window().pages().show<FleetPage>(PageId::Buy).demand().slider();
        slider.setSliderDown(true);
        slider.setSliderPosition(100);
        slider.setSliderPosition(10);
        QTRY_COMPARE(textsUnder(page.candidates(), "Nodes"), QStringList({"5", "2"}));
        slider.setSliderDown(false);
        user.trigger("Undo change count");
        QCOMPARE(textAt(user.window().pages().show<FleetPage>(PageId::Buy).demand().view(), 0, "At the peak"), "200");
        user.trigger("Undo change catalogue ranking");
        QVERIFY(!user.document().isModified());
    }

    void theFilterIsPartOfThePlanAndOfItsReport()
    {
        User user(state());
        auto& explore = user.window().pages().show<FleetPage>(PageId::Buy).showPanel<RankingPanel>();
        explore.findChild<MachineFilterBar*>()->findChild<QLineEdit*>()->setText("r5a.4xlarge");
        auto& fleet = user.window().pages().show<FleetPage>(PageId::Buy);
        user.clickButton(fleet, "Proposal");
        user.clickButton(fleet, "With the catalogue");
        QTRY_VERIFY_WITH_TIMEOUT(!fleet.isBusy(), 60'000);
        VERIFY_HAS(writePlan(user.document().plan()), "catalogue: {fleet: true, match: r5a.4xlarge}");
        // 25 nodes at the list price of $0.904.
        QCOMPARE(textAt(fleet.pools(), 0, "A month"), "$16,498");
        Progress progress;
        QCOMPARE(reportDataOf(user.document().reportSources(), progress).alternative->bill.nodes, 22.6);
        const Plan before = user.document().plan();
        user.clickButton(fleet, "Take these pools");
        QCOMPARE(reportDataOf(user.document().reportSources(), progress).proposal->bill.nodes, 22.6);
        user.document().undoStack().undo();
        QCOMPARE(user.document().plan(), before);
    }

    void adoptsACandidateWithALadder()
    {
        User user(state());
        auto& page = user.window().pages().show<FleetPage>(PageId::Buy).showPanel<RankingPanel>();
        page.findChild<MachineFilterBar*>()->findChild<QLineEdit*>()->setText("r5a.2xlarge");
        QTRY_VERIFY(!page.isBusy());
        QCOMPARE(textAt(page.candidates(), 0, "Node type"), "r5a.2xlarge");
        user.clickButton(page, "Add to the plan");
        VERIFY_HAS(writePlan(user.document().plan()), "instance: r5a.2xlarge\n    choices: [16Gi, 32Gi, 64Gi]");
        QTRY_VERIFY(!page.isBusy());
        QCOMPARE(textAt(page.candidates(), 0, "Status"), "in plan, Pareto");
    }

    void aCellTakesASizeOrAName()
    {
        User user(state() + "pods: [{name: api, memory: 2Gi}]");
        PlanView& demand = user.window().pages().show<FleetPage>(PageId::Buy).demand().view();
        user.enter(demand, 0, "Shape", "api");
        QCOMPARE(user.document().plan().demand, QList<Demand>({{"api", {}, 200}}));
        user.enter(demand, 0, "Shape", "8");
        QCOMPARE(textAt(demand, 0, "Shape"), "8 GiB");
        user.enter(demand, 0, "Shape", "apo");
        VERIFY_HAS(user.complaint(), "the nearest name is \"api\"");
    }

    void theFleetFollowsEditsMadeWhileItRuns()
    {
        User user(state());
        auto& page = user.window().pages().show<FleetPage>(PageId::Buy);
        for (const int count : {5000, 77, 10})
            user.document().setField({Section::Demand, 0, -1, "count"}, QString::number(count));
        QTRY_VERIFY(!page.isBusy());
        QCOMPARE(textAt(page.pools(), 0, "A month"), "$920"); // Five nodes at $0.252.
        user.clickButton(page, "With the catalogue");         // And the window closes in mid-run.
    }

    void replaysAFile()
    {
        User user("nodefit: 1\nnodes: [{platform: eks, instance: r5.xlarge}]");
        saveFile(user.pathOf("a.csv"), "start,end,shape\n0,3000,16Gi\n");
        auto& page = user.window().pages().show<ReplayPage>(PageId::Forecast);
        user.onDialog([](QDialog& dialog) {
            VERIFY_HAS(dialog.findChild<QPlainTextEdit*>()->toPlainText(), "kube_pod_container_resource_requests");
            dialog.accept();
        });
        user.onFileDialog(user.pathOf("a.csv"));
        user.clickButton(page, "History…");
        QTRY_VERIFY(!page.isBusy());
        QCOMPARE(textAt(page.trials(), 0, "Node cost"), "$0.25");
    }

    void aSecondPresetKeepsTheFirst()
    {
        User user(state());
        auto& page = user.window().pages().show<ReplayPage>(PageId::Forecast);
        for (const int people : {30, 50}) {
            user.onDialog([=](QDialog& dialog) {
                dialog.findChild<QSpinBox*>()->setValue(people);
                dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
            });
            user.clickButton(page, "Preset…");
        }
        const QList<Period>& periods = user.document().plan().periods;
        QCOMPARE(periods.size(), 2);
        QCOMPARE(std::pair(*periods[0].count, *periods[1].count), std::pair(30LL, 50LL));
    }

    void pagesShareOneResult()
    {
        User user(state());
        auto& page = user.window().pages().show<FleetPage>(PageId::Buy);
        QTRY_VERIFY(!page.isBusy());
        const Proposal* shown = user.document().result().proposal.value.get();
        QVERIFY(!user.document().result().ranking);
        user.exports();
        Progress progress;
        QCOMPARE(reportDataOf(user.document().reportSources(), progress).proposal.value.get(), shown);
    }

    void aPresetAndOneClickMeetTheTarget()
    {
        User user(state());
        auto& page = user.window().pages().show<ReplayPage>(PageId::Forecast);
        user.onDialog([](QDialog& dialog) {
            dialog.findChild<QSpinBox*>()->setValue(80);
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        });
        user.clickButton(page, "Preset…");
        QVERIFY(!user.window().document().plan().periods.isEmpty());
        QTRY_VERIFY_WITH_TIMEOUT(!page.isBusy(), 60'000);
        const Plan before = user.window().document().plan();
        const Result& result = user.document().result();
        QCOMPARE(result.proposal->model.workloads.first().count, 80);
        QVERIFY(result.forecast->waits.p95 > 60);
        user.clickButton(page, "Use this setting");
        QTRY_VERIFY_WITH_TIMEOUT(!page.isBusy(), 60'000);
        QVERIFY(result.forecast->waits.p95 <= 60);
        user.window().document().undoStack().undo();
        QCOMPARE(user.window().document().plan(), before);
    }
};

NODEFIT_SUITE(DemandTest)
#include "core/formats/saving.h"
#include "tst_demand.moc"
#include <QDialogButtonBox>
#include <QPushButton>
#include <QSpinBox>
