#include "core/import/inventoryreader.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/fit/room.h"
#include "core/formats/records.h"
#include "core/import/filekind.h"
#include "core/import/readers.h"
#include <QRegularExpression>

namespace nodefit {
namespace {

constexpr std::array recordReaders{
    readKubernetesPod, readKubernetesNode,   readCsiNode,          readKubernetesController,
    readNomadNode,     readNomadAllocation,  readNomadJob,         readAwsType,
    readGcpType,       readAzureType,        readSparkApplication, readKubernetesScaler,
    readClusterPolicy, readDisruptionBudget, readPoolDefinitions,  readVolume,
    readAwsPrices,     readSpotPrice,        readAzurePrice,       readCustomResource};

constexpr std::array textReaders{readDescribedNodes, readNomadJobFile, readGcpPrices, readSparkDefaults,
                                 readHardwareCsv};

void noteIfPartial(const YamlNode& envelope, Inventory& inventory)
{
    const auto has = [&](QStringView key) { return !envelope[key].text.isEmpty(); };
    if (has(u"NextToken") || has(u"nextPageToken") || has(u"nextLink") || has(u"NextPageLink") ||
        !envelope[u"metadata"][u"continue"].text.isEmpty())
        inventory.addWarning(
            Tr::tr("This list is cut short: it is one page, and says that more follow. Fetch them all, "
                   "or import the other pages too."));
    if (!envelope[u"unreachables"].children.isEmpty() || envelope[u"warning"][u"code"].text == u"UNREACHABLE")
        inventory.addWarning(Tr::tr("This list may be incomplete: it says that some zones could not be reached."));
}

/// False if it is no line that a command would have written among its output.
bool takeMessage(const QString& line, Inventory& inventory)
{
    static const QRegularExpression failure(R"(^(error\b|an error occurred|unable to |E\d{4} ))",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression warning(R"(^(warning\b|Flag --|[WI]\d{4} |No resources found))",
                                            QRegularExpression::CaseInsensitiveOption);
    if (line.contains(failure))
        inventory.addWarning(
            Tr::tr("The command failed in part, so the dump may lack something: %1").arg(line.left(200).simplified()));
    return line.contains(failure) || line.contains(warning);
}

void judgeRepeatedKey(const QString& key, const InputError& error, Inventory& inventory)
{
    static const QRegularExpression decisive(
        "cpu|core|mem|gpu|offheap|storage|instances|replicas|parallelism|executors|selector|^(kind|spec|items|type|"
        "mode|driver|executor|template|sparkConf|sparkVersion|sidecars|resources|requests|limits|allocatable|capacity|"
        "pods|taints|tolerations|affinity|enabled)$|containers$|dynamicAllocation",
        QRegularExpression::CaseInsensitiveOption);
    if (key.contains(decisive))
        throw InputError(error);
    inventory.addNote(
        Tr::tr("Line %1: %2. The later one was taken.").arg(QString::number(error.line()), error.cause()));
}

RecordRules inventoryRules(Inventory& inventory)
{
    return {
        .listKeys = {"items", "InstanceTypes", "value", "Items", "SpotPriceHistory"},
        // Where secrets are kept, and the bulk.
        .unwantedKeys = {"env", "envFrom", "command", "args", "managedFields", "livenessProbe", "readinessProbe",
                         "startupProbe", "securityContext",

                         "images", "state", "lastState", "podIPs", "hostIPs", "user", "data", "prior_state",
                         "resource_changes", "sensitive_values"},
        .take =
            [&](const YamlNode& fields, bool standsAlone) {
                if (std::ranges::any_of(recordReaders,
                                        [&](auto read) { return read({fields, standsAlone}, inventory); }))
                    ++inventory.records;
            },
        .check = [&](const YamlNode& envelope) { noteIfPartial(envelope, inventory); },
        .onRepeatedKey = [&](const QString& key, const InputError& error) { judgeRepeatedKey(key, error, inventory); },
        .onOtherLine =
            [&](const QString& line) {
                if (!takeMessage(line, inventory))
                    throw InputError(Tr::tr("not valid JSON (%1 stands after it)").arg(cited(line)));
            }};
}

QString whyNothingIn(const QStringList& head, FileKind kind)
{
    if (kind == FileKind::Plan)
        return Tr::tr("this is a plan, not a dump: open it, and import into it");
    if (kind == FileKind::HubValues)
        return Tr::tr("this is a hub's configuration, not a dump: audit it");
    if (kind == FileKind::Usage || kind == FileKind::Activity || kind == FileKind::YarnMetrics)
        return Tr::tr("this is no dump: give it to nodefit %1")
            .arg(kind == FileKind::Usage      ? QString("advise")
                 : kind == FileKind::Activity ? QString("replay --activity")
                                              : QString("scale"));
    if (anyLineStarts(head, R"((resource|module)\s+\x22)"))
        return Tr::tr("this is Terraform's own language. Import what this prints: terraform show -json");
    if (head.join(QString()).trimmed().isEmpty())
        return Tr::tr("the file is empty");
    if (anyLineStarts(head, R"(NAME(SPACE)?\s+(STATUS|NAME)\s)"))
        return Tr::tr("kubectl's table has no sizes. Use: %1").arg(measuringCommand(Scheduler::Kubernetes));
    if (anyLineStarts(head, R"(NAME\s+ZONE\s+CPUS\s)"))
        return Tr::tr("this is gcloud's table, which lacks the GPUs and the disks. Add --format=json to the command");
    if (anyLineStarts(head, R"((MaxDataDiskCount|ResourceType)\s+\w+\s|INSTANCETYPES\t|\|\s+DescribeInstanceTypes\s)"))
        return Tr::tr("this is a table for reading. Add --output json to the command");
    return Tr::tr(
        "no nodes, pods or machine types were found. nodefit imports kubectl get nodes, pods or workloads as JSON or "
        "YAML, kubectl describe node, the pools of eksctl, Karpenter, terraform show -json, gcloud, aws and az, "
        "Nomad's nodes and jobs, the clouds' machine types and prices, Spark applications and settings, and a CSV "
        "with the columns name, cpu, memory and price");
}

} // namespace

void addToInventory(TextSource& source, Inventory& inventory)
{
    const qint64 before = inventory.records;
    const QStringList head = source.peekLines(50);
    const FileKind kind = kindOf(source);
    for (const QString& line : head)
        takeMessage(line, inventory);
    if (skipToJson(source))
        readJsonRecords(source, inventoryRules(inventory));
    else if (std::ranges::none_of(textReaders, [&](auto read) { return read(source, inventory); }) &&
             anyLineStarts(head, R"(([\w.]+:(\s|$)|- |---))"))
        readYamlRecords(source, inventoryRules(inventory));
    if (inventory.records == before)
        throw InputError(whyNothingIn(head, kind));
}

Inventory takeInventory(const QStringList& paths, Progress& progress, Inventory inventory)
{
    const QList<InputError> errors = readEachFile(paths, [&](const QString& path) {
        Inventory grown = inventory;
        withTextOf(path, progress, [&](TextSource& source) { addToInventory(source, grown); });
        inventory = std::move(grown);
    });
    // The dumps of a cluster belong together: without the pods, say, its nodes would seem to have more room.
    if (!errors.isEmpty() &&
        !(inventory.hosts.isEmpty() && inventory.daemonPods.isEmpty() && inventory.podGroups.isEmpty()))
        throw InputError(errors.first());
    for (const InputError& error : errors)
        inventory.addWarning(leftOutNote(error));
    return inventory;
}

} // namespace nodefit
