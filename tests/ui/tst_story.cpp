#include "core/formats/saving.h"
#include "core/present/summary.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/document/examples.h"
#include "ui/pages/auditpage.h"
#include "ui/pages/fleetpage.h"
#include "ui/pages/scenariospage.h"
#include "ui/widgets/figuresview.h"

#include "core/units/display.h"
#include <QListWidget>
#include <QStatusBar>

using namespace nodefit;

/// The window, the report and the exports tell one story.
class StoryTest : public QObject {
    Q_OBJECT

    static QString topLine(User& user)
    {
        HeadlineBar& bar = user.window().pages().headlineBar();
        if (!QTest::qWaitFor([&] { return bar.isCurrent(); }, 60'000))
            return {};
        QStringList parts;
        for (const QAbstractButton* link : bar.findChildren<QAbstractButton*>())
            parts.append(link->accessibleName());
        return parts.join("; ");
    }

private slots:
    void everyExampleHasTheSameFiguresEverywhere()
    {
        User user;
        for (const PlanFile& example : examples()) {
            user.document().openUntitled(example);

            Progress progress;
            const ReportData report = reportDataOf(user.document().reportSources(), progress);
            const Headline answer = headlineOf(report);
            VERIFY_HAS(topLine(user), answer.pools.value + u' ' + answer.pools.meaning + "; " + answer.cost.value);
            const QList<KeyFigure> printed = summaryOf(report).figures;
            QVERIFY(std::ranges::count(printed, answer.cost.value, &KeyFigure::value) > 0);
            DocumentPage& page = user.window().pages().show(report.forecast ? PageId::Forecast : PageId::Buy);
            QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(page.findChildren<QWidget*>(),
                                                         [&](const QWidget* each) {
                                                             return dynamic_cast<const FiguresView*>(each) &&
                                                                    each->accessibleName().contains(answer.cost.value);
                                                         }),
                                     20'000);

            const QJsonObject json =
                scenariosJson(compareScenarios(example.plan, nullptr, progress))[u"scenarios"][0].toObject();
            const QString month = displayCost(json[u"expected_month"].toDouble(), "$", 0);
            // An event is headed by its whole cost, and has no month.
            if (!report.forecast && !runFigure(*report.proposal))
                VERIFY_HAS(topLine(user), month);
            auto& scenarios = user.window().pages().show<ScenariosPage>(PageId::Scenarios);
            QTRY_VERIFY_WITH_TIMEOUT(!scenarios.isBusy(), 60'000);
            QCOMPARE(textAt(scenarios.results(), 0, "A month"), month);
            QCOMPARE(json[u"nodes"].toInteger(), report.proposal->bill.nodeCount);

            user.window().pages().show(PageId::Buy);
            const QString pools = user.exports().preview().toPlainText();
            for (const ProposedPool& each : report.proposal->pools) {
                // A pool whose load comes and goes starts at its minimum.
                const qint64 nodes = report.forecast ? each.pool.purchase.minNodes : each.count;
                if (each.pool.scheduler() == Scheduler::Kubernetes && each.count != each.pool.purchase.running)
                    QVERIFY2(pools.contains(
                                 QRegularExpression(QString(R"((desired_size = |It starts with )%1\b)").arg(nodes))),
                             qPrintable(pools));
            }
        }
    }

    void theForecastIsOnThePoolsOfTheProposal()
    {
        // One pod for an hour: an autoscaler with both pools would take the type that it fills.
        User user(R"(nodefit: 1
nodes: [{name: snug, cpu: 2, memory: 4Gi, price: 2}, {name: cheap, cpu: 16, memory: 64Gi, price: 1}]
pods: [{name: p, cpu: 1, memory: 2Gi}]
periods: [{name: Once, shape: p, count: 1, days: 1, from: "9:00", to: "10:00"}])");
        VERIFY_HAS(topLine(user), "1 × cheap");
        QCOMPARE(user.document().result().forecast->node, "cheap");
    }

    void aHubShowsNoOtherKindOfWork()
    {
        User user;
        PageStack& pages = user.window().pages();
        QCOMPARE(pages.otherPages().keys(), (QList{PageId::Backlog, PageId::Flavours, PageId::Spark}));
        const auto* formats = pages.show(PageId::HandOver).findChild<QListWidget*>();
        QVERIFY(formats->count() > 3);

        QVERIFY(formats->findItems("Nomad", Qt::MatchContains).isEmpty());
    }

    void aHubOnUnknownNodesIsNotCalledSoundAndNeedsNoSaving()
    {
        User user;
        user.document().openUntitled(starterPlan(Subject::Cluster));
        saveFile(user.pathOf("values.yaml"), "singleuser:\n  memory: {guarantee: 1G, limit: 2G}\n");
        user.drop({user.pathOf("values.yaml")});
        VERIFY_HAS(topLine(user), "Nothing is judged yet");
        QVERIFY(!user.window().isWindowModified());
    }

    void theCountCoversAnAuditAndLeadsToIt()
    {
        User user;
        user.drop({EXAMPLES "hub.values.yaml"});
        user.window().pages().show(PageId::Buy);
        VERIFY_HAS(topLine(user), "error");
        VERIFY_HAS(user.window().statusBar()->findChild<QLabel*>()->text(), "error");
        user.window().pages().headlineBar().findChildren<QAbstractButton*>().last()->click();
        QVERIFY(qobject_cast<AuditPage*>(&user.window().pages().currentPage()));
    }

    void theSameFindingOnSeveralPoolsIsOneLine()
    {
        User user("nodefit: 1\nnodes:\n" +
                  QString("- {name: %1, cpu: 4, memory: 32Gi, max_pods: 2, choices: [8Gi]}\n").arg("a") +
                  QString("- {name: %1, cpu: 4, memory: 32Gi, max_pods: 2, choices: [8Gi]}\n").arg("b"));
        const QStringList lines = textsUnder(user.page().findings(), "1").filter("fits 2, not 4");
        QCOMPARE(lines.size(), 1);
        QVERIFY2(lines.first().startsWith("a and b"), qPrintable(lines.first()));
    }

    void aFileGoesToItsPageFromAnyOther()
    {
        User user;
        const QList<std::pair<QByteArray, PageId>> files{
            {"time,name,memory_mib\n0,a,100\n", PageId::Usage},
            {R"({"clusterMetrics": {"allocatedMB": 1024, "totalMB": 2048, "activeNodes": 1}})", PageId::Backlog},
            {"start,end,shape\n0,60,8Gi\n", PageId::Forecast}};
        for (const auto& [content, page] : files) {
            user.window().pages().show(PageId::HandOver);
            saveFile(user.pathOf("file"), content);
            user.drop({user.pathOf("file")});
            const DocumentPage* reached = &user.window().pages().currentPage();
            QVERIFY(reached == &user.window().pages().show(page));
        }
        QVERIFY(user.document().attachments().usage && user.document().attachments().stayLog);
        QCOMPARE(user.document().plan().backlog.workers, 1);
    }

    void aNewPlanAsksWhatIsPlanned()
    {
        User user;
        user.onDialog([](QDialog& dialog) {
            dialog.findChild<QListWidget*>()->setCurrentRow(int(Subject::NomadJobs));
            dialog.accept();
        });
        user.trigger("New…");
        // 9,500 MHz hold nine of 1,000.
        QCOMPARE(textsUnder(user.page().shapes(), "Per node"), QStringList{"9"});
    }
};

NODEFIT_SUITE(StoryTest)
#include "tst_story.moc"
