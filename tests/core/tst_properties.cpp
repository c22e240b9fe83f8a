#include "core/export/exporters.h"
#include "core/hub/audit.h"
#include "core/planfile/planwriter.h"
#include "tests/support/randomplans.h"
#include "tests/support/suite.h"

#include "core/checks/evaluate.h"
#include <QtTest>

using namespace nodefit;

class PropertiesTest : public QObject {
    Q_OBJECT

    static constexpr quint32 seeds = 150;

    /// One pod at a time, as a scheduler does, and without a division.
    static qint64 placedOneByOne(const Resources& request, Resources room)
    {
        for (qint64 placed = 0;; ++placed) {
            for (const Resource resource : standardResources) {
                room[resource] -= request[resource];
                if (room[resource] < 0)
                    return placed;
            }
        }
    }

private slots:
    void nFitAndOneMoreDoesNot()
    {
        for (quint32 seed = 0; seed < seeds; ++seed) {
            for (const PoolResult& node : evaluate(randomPlan(seed)).nodes) {
                for (const WorkloadFit& row : node.fits) {
                    QCOMPARE(row.fit.count, row.fit.filtered.admits()
                                                ? placedOneByOne(row.workload.request, node.room.schedulable)
                                                : 0);
                    QVERIFY(!limitKeys(row.fit).isEmpty());
                    QVERIFY(row.countAtMost >= row.fit.count);
                }
            }
        }
    }

    void noShareExceedsTheRoom()
    {
        for (quint32 seed = 1; seed < seeds; seed += seed % 5 == 4 ? 2 : 1) { // Those of the proportional policy.
            for (const PoolResult& node : evaluate(randomPlan(seed)).nodes) {
                if (node.room.available.memory() == Bytes())
                    continue; // Its shares are one byte, and fit nowhere.
                for (const WorkloadFit& row : node.choices()) {
                    const Resources& request = row.workload.request;
                    QVERIFY(request[Resource::Memory] * *row.workload.intended <=
                            node.room.available[Resource::Memory]);
                    QVERIFY(request[Resource::Cpu] == 1 ||
                            request[Resource::Cpu] * *row.workload.intended <= node.room.available[Resource::Cpu]);
                    for (const Resource resource : {Resource::Memory, Resource::Cpu}) {
                        QVERIFY(request[resource] <= row.workload.limits[resource]);
                        QVERIFY(row.workload.limits[resource] <= node.room.available[resource]);
                    }
                }
            }
        }
    }

    void saveThenLoadIsTheIdentity()
    {
        for (quint32 seed = 0; seed < seeds; ++seed) {
            const Plan plan = randomPlan(seed);
            QVERIFY2(parsePlan(writePlan(plan), "f").plan == plan, qPrintable(writePlan(plan)));
        }
    }

    void exportThenAuditGivesTheSameRequests()
    {
        for (quint32 seed = 0; seed < seeds; ++seed) {
            const Evaluation evaluation = evaluate(randomPlan(seed));
            QList<std::array<qint64, 4>> planned;
            QList<std::array<qint64, 4>> audited;
            const auto figuresOf = [](const Resources& request, qint64 count) {
                return std::array{request[Resource::Memory], request[Resource::Cpu], request[Resource::Gpus], count};
            };
            for (const PoolResult& node : evaluation.nodes) {
                for (const WorkloadFit& row : node.choices())
                    planned.append(figuresOf(row.workload.request, row.fit.count));
            }
            if (planned.isEmpty())
                continue;
            // The plan has no pre-puller among its daemons.
            const QString values =
                joined(exportHelmValues(evaluation, {})).text + "prePuller: {continuous: {enabled: false}}\n";
            const Audit audit = auditHub({{{"values", values}}}, evaluation.plan);
            for (const AuditedSelection& selection : audit.selections)
                audited.append(figuresOf(selection.workload.request,
                                         audit.fitOf(selection) ? audit.fitOf(selection)->fit.count : -1));
            std::ranges::sort(planned);
            std::ranges::sort(audited);
            QVERIFY2(audited == planned, qPrintable(writePlan(evaluation.plan)));
        }
    }
};

NODEFIT_SUITE(PropertiesTest)
#include "tst_properties.moc"
