#include "tests/support/parsers.h"

#include "core/checks/evaluate.h"
#include "core/checks/resultchecks.h"
#include "core/export/writeback.h"
#include "core/formats/files.h"
#include "core/formats/yamlsplice.h"
#include "core/history/history.h"
#include "core/hub/adoption.h"
#include "core/hub/hubdirectory.h"
#include "core/hub/repositoryreader.h"
#include "core/hub/resize.h"
#include "core/import/importpreview.h"
#include "core/import/inventoryreader.h"
#include "core/model/hub.h"
#include "core/model/validation.h"
#include "core/planfile/fieldedits.h"
#include "core/planfile/plansaving.h"
#include "core/planfile/planwriter.h"
#include "core/planning/proposal.h"
#include "core/planning/sparkonnodes.h"
#include "core/present/auditoutput.h"
#include "core/present/comparison.h"
#include "core/present/explain.h"
#include "core/present/fitcolumns.h"
#include "core/present/hubcomparison.h"
#include "core/present/importoutput.h"
#include "core/present/proposaljson.h"
#include "core/present/proposaloutput.h"
#include "core/present/rankingoutput.h"
#include "core/present/refusals.h"
#include "core/present/replayoutput.h"
#include "core/present/scalingoutput.h"
#include "core/present/scenariooutput.h"
#include "core/present/sparkoutput.h"
#include "core/present/usageoutput.h"
#include "core/present/writebackcheck.h"
#include "core/yarn/readings.h"
#include "core/yarn/scaling.h"

#include <QFile>
#include <QIODevice>
#include <QTemporaryDir>

#include <stdexcept>

namespace nodefit {
namespace {

QString fileWith(const QByteArray& bytes)
{
    static const QTemporaryDir folder;
    QFile file(folder.filePath("input"));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        throw std::runtime_error("cannot write the input");
    return file.fileName();
}

const Evaluation& everyKey()
{
    static const Evaluation evaluation = evaluateFile(loadPlan(TEST_DATA "every-key.first-release.yaml"));
    return evaluation;
}

void mayRefuse(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError&) {
        return;
    }
}

void mustAccept(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        throw std::logic_error("our own output is refused: " + error.message().toStdString());
    }
}

/// What Document::edit() accepts must be shown, exported, saved and opened again.
void takeUp(const Plan& plan, const std::shared_ptr<const Proposal>& proposal = {})
{
    validate(plan);
    const Evaluation evaluation = evaluate(plan);
    mustAccept([&] {
        if (parsePlan(writePlan(plan), "saved").plan != plan)
            throw std::logic_error("saving changes the plan:\n" + writePlan(plan).toStdString());
        for (int node = 0; node < evaluation.nodes.size(); ++node) {
            describeNode(evaluation, node);
            explainAllocatable(evaluation, node, Resource::Memory);
            for (const WorkloadKind kind : evaluation.nodes[node].kinds())
                fitTable(evaluation, node, kind);
            for (const WorkloadFit& row : evaluation.nodes[node].fits)
                explainCount(evaluation.nodes[node].room, row.workload, row.fit);
        }
        Progress progress;
        for (int app = 0; app < plan.spark.size(); ++app)
            sparkListing(sparkOnNodes(evaluation, app, progress), "$").table();
        compare(everyKey(), evaluation).listing().table();
    });
    for (const ExportFormat& format : exportFormats()) {
        QString text;
        if (proposal || !format.needsProposal())
            mayRefuse([&] { text = joined(format.write(evaluation, {.proposal = proposal})).text; });
        if (!format.markerPlace.isEmpty() && !format.isHcl())
            mustAccept([&] { readYaml(text); });
    }
    mayRefuse([&] { scalingListing(scale(plan), plan.backlog).table(); });
}

void tryPlan(const QByteArray& bytes)
{
    takeUp(parsePlan(decodedText(bytes, "input"), "input").plan);
}

void tryFleet(const QByteArray& bytes)
{
    const Plan plan = evaluate(parsePlan(decodedText(bytes, "input"), "input").plan).plan;
    Progress progress;
    Result result{std::make_shared<const Evaluation>(evaluate(plan))};
    result.complete({Result::Part::Proposal, Result::Part::Savings}, progress);
    proposalJson(result);
    rankingJson(rank(plan, {}, {}, progress));
    const std::shared_ptr<const Proposal> proposal = result.proposal.value;
    proposalRemarks(*proposal);
    proposalListing(*proposal).table();
    mustAccept([&] { takeUp(proposal->adopted, proposal); });
}

void tryForecast(const QByteArray& bytes)
{
    constexpr qint64 maxTriedPods = 200; // More only take longer.
    Result result{std::make_shared<const Evaluation>(evaluate(parsePlan(decodedText(bytes, "input"), "input").plan))};
    const Plan& plan = result.plan();
    if (std::ssize(activityFor(plan, nullptr).stays) + plan.autoscaler.placeholders.value_or(0) > maxTriedPods)
        return;
    Progress progress;
    result.complete(Result::Part::Search, progress);
    forecastJson(*result.forecast, plan);
    forecastRemarks(*result.forecast, plan);
    inWords(resultFindings(result));
    searchVerdict(*result.search, plan, result.forecast->activity);
    if (const Trial* best = result.search->best())
        mustAccept([&] { takeUp(best->plan); });
    scenarioListing(compareScenarios(plan, nullptr, progress)).table();
}

/// The first two bytes pick the cell.
void tryCell(const QByteArray& bytes)
{
    static const QList<Place> cells = [] {
        QList<Place> all;
        const auto add = [&](const Place& record, const auto& fields) {
            for (const FieldInfo& field : fields)
                all.append(record.at(field.key));
        };
        add({}, fieldsOf<Plan>());
        add(Place::ofNode(0), fieldsOf<Pool>());
        add(Place::ofNode(1), fieldsOf<Pool>());
        add({Section::Choices, 0, 0}, fieldsOf<Choice>());
        add({Section::Flavours, 0}, fieldsOf<Flavour>());
        add({Section::Pods, 0}, fieldsOf<Pod>());
        add({Section::Demand, 0}, fieldsOf<Demand>());
        add({Section::Spark, 0}, fieldsOf<SparkApp>());
        return all;
    }();
    if (bytes.size() < 2)
        return;
    const int pick = quint8(bytes[0]) * 256 + quint8(bytes[1]);
    Plan plan = everyKey().plan;
    setField(plan, cells[pick / 2 % cells.size()], QString::fromUtf8(bytes.sliced(2)), {true, pick % 2 == 1});
    takeUp(plan);
}

void tryImport(const QByteArray& bytes)
{
    Progress progress;
    Plan plan = everyKey().plan;
    const ImportPreview preview = previewImport(takeInventory({fileWith(bytes)}, progress), plan);
    mustAccept([&] { importListing(preview, plan).table(); });
    preview.applyTo(plan, true);
    takeUp(plan);
}

void tryAudit(const QByteArray& bytes)
{
    const Audit audit = auditHub({{TextFile::read(fileWith(bytes), maxYamlBytes)}}, everyKey().plan);
    const OpenHubs open = hubsListedBy({{.values = {fileWith(bytes)}}});
    mayRefuse([&] { open.directory->read(0)->select({}, {}); });
    Adoption adoption;
    mustAccept([&] {
        auditJson(audit);
        selectionListing(audit).table();
        adoption = adopt(audit);
        adoptionListing(adoption.changes).table();
    });
    takeUp(adoption.plan);
}

void tryWriteBack(const QByteArray& bytes)
{
    const auto writeBack = [&](const ExportFormat& format) {
        const WriteBack result(fileWith(bytes), format, everyKey(), {});
        diffText(result.changes());
        problemsAfterWriteBack(result.result(), everyKey());
    };
    for (const ExportFormat& format : exportFormats().sliced(1, 3))
        mayRefuse([&] { writeBack(format); });
    writeBack(exportFormats().first());
}

/// The plan is the file's own import, with its first workload made larger.
void tryRoundTrip(const QByteArray& bytes)
{
    Progress progress;
    Plan plan;
    previewImport(takeInventory({fileWith(bytes)}, progress), plan).applyTo(plan, false);
    if (!plan.flavours.isEmpty())
        plan.flavours.first().request[Resource::Memory] = gibibyte;
    if (!plan.spark.isEmpty())
        std::tie(plan.spark.first().executor.heap, plan.spark.first().maxExecutors) = std::pair(Bytes(gibibyte), 999);
    takeUp(plan);
    const QString style = plan.spark.isEmpty() ? QString("file") : QString("operator");
    diffText(
        WriteBack(fileWith(bytes), *std::ranges::find(exportFormats(), style, &ExportFormat::style), evaluate(plan), {})
            .changes());
}

/// Its length picks a value, which then meets each kind of edit.
void trySplice(const QByteArray& bytes)
{
    const QString text = decodedText(bytes, "input");
    QList<YamlNode> values = readYaml(text);
    for (qsizetype index = 0; index < values.size() && index < 1000; ++index)
        values += QList(values[index].children);
    if (values.isEmpty())
        return;
    const YamlNode& value = values[bytes.size() % values.size()];
    for (const YamlEdit& edit :
         {YamlEdit::set(value, "a: [1]"), YamlEdit::replace(value, "1"), YamlEdit::setText(value, "a: b"),
          YamlEdit::rename(value, "new"), YamlEdit::remove(value), YamlEdit::insert(value, "new", "- 1")})
        mayRefuse([&] { spliceYaml(YamlLayout(text), {edit}); });
    mayRefuse([&] { planFileBytes(everyKey().plan, "plan.yaml", bytes); });
}

void tryResize(const QByteArray& bytes)
{
    Progress progress;
    Repository repository = readRepository({{.values = {fileWith(bytes)}}});
    fixRepository(repository, everyKey().plan, progress);
    const Resized resized = resize(repository, everyKey().plan, {.moves = {{"r5.xlarge", "r7i.2xlarge"}}}, progress);
    compareHubs(resized.before, resized.after).listing().table();
}

void tryUsage(const QByteArray& bytes)
{
    Progress progress;
    const auto usage = std::make_shared<Usage>(readUsage({fileWith(bytes)}, {"MiB", "cores"}, progress));
    Evaluation evaluation = everyKey();
    for (const AdviceRule rule : {AdviceRule::Percentile, AdviceRule::Arvados}) {
        evaluation.plan.advice.rule = rule;
        mustAccept([&] {
            const Rightsizing sizing = rightsize(usage, evaluation);
            adviceJson(sizing);
            adviceListing(sizing).table();
        });
    }
    rightsize(usage, evaluation).applyTo(evaluation.plan);
    takeUp(evaluation.plan);
}

void tryStays(const QByteArray& bytes)
{
    Progress progress;
    constexpr size_t maxTriedStays = 2000; // More only take longer.
    const Plan& plan = everyKey().plan;
    StayLog log = readHistory({fileWith(bytes)}, progress);
    log.stays.resize(std::min(log.stays.size(), maxTriedStays));
    replayJson(replay(activityOf(log, plan), plan, {}, progress));
}

void tryYarn(const QByteArray& bytes)
{
    Progress progress;
    const YarnReadings readings = readYarn(fileWith(bytes), progress);
    describeTrend(readings);
    Plan plan;
    readings.applyTo(plan.backlog);
    takeUp(plan);
}

} // namespace

const QMap<QString, ParserTrial>& parserTrials()
{
    static const QMap<QString, ParserTrial> trials{
        {"plan", tryPlan},          {"fleet", tryFleet},         {"cell", tryCell},     {"import", tryImport},
        {"audit", tryAudit},        {"writeback", tryWriteBack}, {"usage", tryUsage},   {"stays", tryStays},
        {"yarn", tryYarn},          {"splice", trySplice},       {"resize", tryResize}, {"forecast", tryForecast},
        {"roundtrip", tryRoundTrip}};
    return trials;
}

} // namespace nodefit
