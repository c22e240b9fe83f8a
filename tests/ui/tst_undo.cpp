#include "core/checks/findings.h"
#include "core/model/edits.h"
#include "core/present/messages.h"
#include "tests/support/randomplans.h"
#include "tests/support/suite.h"
#include "ui/document/document.h"

#include "core/checks/evaluate.h"
#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

class UndoTest : public QObject {
    Q_OBJECT

    static void editAtRandom(Plan& plan, QRandomGenerator& random)
    {
        static const QList<std::pair<Section, FieldKey>> fields{
            {Section::Nodes, "memory"},           {Section::Nodes, "name"},
            {Section::Nodes, {"daemons", "cpu"}}, {Section::Choices, "memory"},
            {Section::Flavours, "mhz"},           {Section::Pods, "name"},
            {Section::Demand, "count"},           {Section::Spark, {"executor", "cores"}}};
        const auto& [section, field] = fields[random.bounded(fields.size())];
        Place place{section, 0, int(random.bounded(std::max<qsizetype>(1, plan.nodes.size()))), field};
        if (section == Section::Choices && plan.nodes.isEmpty())
            return;
        const int count = recordCount(plan, place);
        place.index = random.bounded(std::max(1, count));
        const QString number = QString::number(random.bounded(40));
        switch (count == 0 ? 0 : random.bounded(7)) {
        case 0:
            insertRecord(plan, place);
            break;
        case 1:
            duplicateRecord(plan, place);
            break;
        case 2:
            removeRecord(plan, place);
            break;
        case 3:
            swapRecords(plan, place, random.bounded(count));
            break;
        case 4:
            setField(plan, Place::setting("headroom"), number, Notation::cell());
            break;
        default:
            setField(plan, place, number, Notation::cell());
        }
    }

    static QStringList resultsOf(const Evaluation& evaluation)
    {
        QStringList results;
        for (const PoolResult& node : evaluation.nodes) {
            for (const WorkloadFit& row : node.fits)
                results.append(QString("%1 %2 %3").arg(row.place.node).arg(row.workload.id.key).arg(row.fit.count));
        }
        for (const Finding& finding : findingsOf(evaluation))
            results.append(describe(finding.message));
        return results;
    }

private slots:
    void anyRunOfEditsCanBeUndoneAndRedone()
    {
        for (quint32 seed = 0; seed < 40; ++seed) {
            QRandomGenerator random(seed);
            Document document;
            document.openUntitled({randomPlan(seed)});
            QUndoStack& stack = document.undoStack();
            QList<Plan> history{randomPlan(seed)};
            for (int turn = 0; turn < 40; ++turn) {
                std::ignore = document.edit("edit", [&](Plan& plan) { editAtRandom(plan, random); });
                if (stack.count() == history.size())
                    history.append(document.plan());
                QVERIFY(document.plan() == history.last()); // Also after a refusal.
            }
            QVERIFY(history.size() > 20);
            while (stack.canUndo()) {
                stack.undo();
                QVERIFY(document.plan() == history[stack.index()]);
                QCOMPARE(resultsOf(*document.snapshot()), resultsOf(evaluate(document.plan())));
            }
            QVERIFY(!document.isModified());
            stack.setIndex(stack.count());
            QVERIFY(document.plan() == history.last());
        }
    }
};

NODEFIT_SUITE(UndoTest)
#include "tst_undo.moc"
