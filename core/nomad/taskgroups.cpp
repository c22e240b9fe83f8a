#include "core/nomad/taskgroups.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/formats/linewriter.h"
#include "core/formats/yamltree.h"
#include "core/model/defaults.h"
#include "core/model/labelsyntax.h"
#include "core/model/nomadsyntax.h"
#include "core/nomad/feasibility.h"
#include "core/units/recordnumber.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

QString asName(const QString& text)
{
    return text.left(90).removeIf(isControl).simplified().leftJustified(1, u'?');
}

bool isGpuDevice(const YamlNode& device)
{
    return device[u"Name"].text.split(u'/').contains(u"gpu");
}

/// What the job leaves out has Nomad's defaults.
Resources requestOfTask(const YamlNode& task)
{
    const YamlNode& resources = task[u"Resources"];
    Resources request;
    request[Resource::Cores] = positiveIn(resources[u"Cores"]).value_or(0);
    request[Resource::Mhz] = request[Resource::Cores] > 0 ? 0 : positiveIn(resources[u"CPU"]).value_or(100);
    request[Resource::Memory] = positiveIn(resources[u"MemoryMB"], mebibyte).value_or(300 * mebibyte);
    for (const YamlNode& device : resources[u"Devices"].children)
        request[Resource::Gpus] += isGpuDevice(device) ? positiveIn(device[u"Count"]).value_or(1) : 0;
    return request;
}

/// With the proxies that Nomad adds for Connect when a job is registered.
QList<YamlNode> tasksOf(const YamlNode& group)
{
    QList<YamlNode> tasks = group[u"Tasks"].children;
    if (std::ranges::any_of(tasks, [](const YamlNode& task) {
            return task[u"Kind"].text.startsWith(u"connect-") && !task[u"Kind"].text.startsWith(u"connect-native");
        }))
        return tasks;
    for (const YamlNode& service : group[u"Services"].children) {
        const YamlNode& connect = service[u"Connect"];
        if (connect[u"SidecarService"].isNull() && connect[u"Gateway"].isNull())
            continue;
        const YamlNode& own = connect[u"SidecarTask"];
        const YamlNode resources = own[u"Resources"].isNull()
                                       ? mapNode("Resources", {scalarNode("CPU", "250"), scalarNode("MemoryMB", "128")})
                                       : own[u"Resources"];
        YamlNode proxy = mapNode(
            {},
            {resources, scalarNode("Driver", own[u"Driver"].text.isEmpty() ? QString("docker") : own[u"Driver"].text)});
        if (connect[u"Gateway"].isNull())
            proxy.children.append(
                mapNode("Lifecycle", {scalarNode("Hook", "prestart"), scalarNode("Sidecar", "true")}));
        tasks.append(proxy);
    }
    return tasks;
}

bool runsWithMainTasks(const YamlNode& task)
{
    const QString& hook = task[u"Lifecycle"][u"Hook"].text;
    return hook != u"poststop" && (hook != u"prestart" || task[u"Lifecycle"][u"Sidecar"].text == u"true");
}

qsizetype largestMainTask(const QList<YamlNode>& tasks)
{
    const auto rank = [](const YamlNode& task) {
        const Resources request = requestOfTask(task);
        return std::tuple(task[u"Lifecycle"][u"Hook"].text.isEmpty(), runsWithMainTasks(task), request[Resource::Gpus],
                          request[Resource::Cores], request[Resource::Memory], request[Resource::Mhz]);
    };
    return std::ranges::max_element(tasks, {}, rank) - tasks.begin();
}

PartialResources thoseAboveZero(const Resources& amounts)
{
    PartialResources stated;
    for (const Resource resource : standardResources) {
        if (amounts[resource] > 0)
            stated[resource] = amounts[resource];
    }
    return stated;
}

/// Of the tasks before, the main ones and those after, only one kind runs at a time. But each keeps its own cores and
/// devices throughout.
void readSizes(Flavour& flavour, const QList<YamlNode>& tasks, qsizetype own)
{
    Resources beside;
    QHash<QString, Resources> byHook;
    for (qsizetype index = 0; index < tasks.size(); ++index) {
        const YamlNode& task = tasks[index];
        const std::optional<qint64> secrets = positiveIn(task[u"Resources"][u"SecretsMB"], mebibyte);
        Resources request = requestOfTask(task);
        if (index == own) {
            flavour.request = thoseAboveZero(request);
            flavour.secrets = secrets ? std::optional(Bytes(*secrets)) : std::nullopt;
            continue;
        }
        request[Resource::Memory] += secrets.value_or(0);
        for (const Resource resource : {Resource::Cores, Resource::Gpus})
            beside[resource] += std::exchange(request[resource], 0);
        if (runsWithMainTasks(task))
            beside = beside.plus(request);
        Resources& phase = byHook[task[u"Lifecycle"][u"Hook"].text];
        phase = phase.plus(request);
    }
    flavour.beside = thoseAboveZero(beside);
    const Resources atLeast = greaterOf(byHook["prestart"], byHook["poststop"]);
    for (const Resource resource : {Resource::Mhz, Resource::Memory}) {
        if (atLeast[resource] > beside[resource])
            flavour.atLeast[resource] = atLeast[resource];
    }
}

/// `distinct_hosts` and `distinct_property` hold within one job, and each dispatch or period makes a job of its own.
void readConstraints(const YamlNode& owner, bool isRepeated, bool spansOthers, Constraints& constraints)
{
    for (const YamlNode& each : owner[u"Constraints"].children) {
        const QString operand = each[u"Operand"].text.isEmpty() ? QString("=") : each[u"Operand"].text;
        const bool isOnHosts = operand == u"distinct_hosts";
        const bool isDistinct = isOnHosts || operand == u"distinct_property";
        if (isOnHosts && each[u"RTarget"].text == u"false")
            continue;
        if (isDistinct && spansOthers)
            constraints.unmodelled.append(Tr::tr("%1 among its job's other allocations").arg(operand));
        const QString text =
            isOnHosts ? operand : QStringList{each[u"LTarget"].text, operand, each[u"RTarget"].text}.join(u' ');
        const auto add = [&] {
            if (const NomadConstraint constraint = parseNomadConstraint(text); !constraints.nomad.contains(constraint))
                constraints.nomad.append(constraint);
        };
        if (!(isDistinct && isRepeated) && failureOf(add))
            constraints.unmodelled.append(Tr::tr("the constraint %1").arg(asName(text).remove(u';')));
    }
}

void readDevices(const YamlNode& task, Constraints& constraints)
{
    for (const YamlNode& device : task[u"Resources"][u"Devices"].children) {
        static const QRegularExpression vendorForm(R"(^([a-z0-9]{1,40})/gpu)");
        const QString& name = device[u"Name"].text;
        if (const QString vendor = vendorForm.match(name).captured(1); !vendor.isEmpty())
            constraints.gpuResource = vendor + "/gpu";
        if (!isGpuDevice(device))
            constraints.unmodelled.append(Tr::tr("the device %1").arg(asName(name).remove(u';')));
        else if (name.count(u'/') > 1 || !device[u"Constraints"].children.isEmpty())
            constraints.unmodelled.append(Tr::tr("which model of GPU it needs"));
    }
}

void readNeeds(const YamlNode& group, const QList<YamlNode>& tasks, Constraints& constraints)
{
    QList<YamlNode> networks = group[u"Networks"].children;
    for (const YamlNode& task : tasks) {
        static const QRegularExpression driverForm(R"(^[\w-]{1,60}$)");
        networks += task[u"Resources"][u"Networks"].children;
        readDevices(task, constraints);
        if (task[u"Driver"].text.contains(driverForm))
            constraints.drivers.append(task[u"Driver"].text);
    }
    for (const YamlNode& network : std::as_const(networks)) {
        for (const YamlNode& port : network[u"ReservedPorts"].children) {
            if (positiveIn(port[u"Value"]))
                constraints.hostPorts.append(parseScalar(port[u"Value"], parseHostPort));
        }
    }
    for (const YamlNode& volume : group[u"Volumes"].children)
        constraints.unmodelled.append(
            Tr::tr("the volume %1").arg(asName(volume.key.isEmpty() ? volume[u"Name"].text : volume.key).remove(u';')));
    for (QStringList* list : {&constraints.drivers, &constraints.hostPorts, &constraints.unmodelled})
        list->removeDuplicates();
    constraints.drivers.sort();
}

Job settingsOf(const YamlNode& job, const YamlNode& task)
{
    Job settings{asName(job[u"ID"].text)};
    if (const qsizetype driver = QStringList{"docker", "exec", "raw_exec"}.indexOf(task[u"Driver"].text); driver >= 0)
        settings.driver = Driver(driver);
    if (const QString& image = task[u"Config"][u"image"].text; settings.driver == Driver::Docker && image.size() <= 200)
        settings.image = QString(image).removeIf(isControl).simplified();
    settings.cpuHardLimit = task[u"Config"][u"cpu_hard_limit"].text == u"true";
    if (!job[u"Datacenters"].children.isEmpty())
        settings.datacenters.clear();
    for (const YamlNode& datacenter : job[u"Datacenters"].children)
        settings.datacenters.append(parseScalar(datacenter, parseDatacenter));
    settings.nodePool =
        job[u"NodePool"].text.isEmpty() ? defaultNodePool : parseScalar(job[u"NodePool"], parseNodePool);
    return settings;
}

QString inNamespaceOf(const YamlNode& job, const QString& name)
{
    const QString& where = job[u"Namespace"].text;
    return where.isEmpty() || where == u"default" ? name : asName(where) + u'/' + name;
}

JobGroup groupOfJob(const YamlNode& job, const YamlNode& group, std::optional<qsizetype> ownTask)
{
    const QList<YamlNode> tasks = tasksOf(group);
    if (tasks.isEmpty())
        throw InputError(Tr::tr("the group %1 has no task").arg(cited(group[u"Name"].text)), group.line);
    const qsizetype own = ownTask.value_or(largestMainTask(tasks));
    const bool isOnlyGroup = job[u"TaskGroups"].children.size() == 1;
    const bool isRepeated = !job[u"ParameterizedJob"].isNull() || !job[u"Periodic"].isNull();
    const qint64 count = numberIn(group[u"Count"]).value_or(1);
    JobGroup found{.count = isRepeated ? std::nullopt : std::optional(count),
                   .job = settingsOf(job, tasks[own]),
                   .isSystemJob = job[u"Type"].text.startsWith(u"sys"),
                   .isVariant = ownTask.has_value(),
                   .resources = tasks[own][u"Resources"],
                   .disk = group[u"EphemeralDisk"][u"SizeMB"]};
    Flavour& flavour = found.flavour;
    flavour.name = found.id = isOnlyGroup ? found.job.name : found.job.name + u'/' + asName(group[u"Name"].text);
    flavour.job = inNamespaceOf(job, found.job.name);
    flavour.key = flavour.name;
    readSizes(flavour, tasks, own);
    if (const std::optional<qint64> disk = positiveIn(found.disk, mebibyte); disk != nomadDefaultDisk.value)
        flavour.request[Resource::Disk] = disk;
    readConstraints(job, isRepeated, !isOnlyGroup || (isRepeated && count > 1), flavour.constraints);
    for (const YamlNode& owner : QList{group} + tasks)
        readConstraints(owner, isRepeated, isRepeated && count > 1, flavour.constraints);
    readNeeds(group, tasks, flavour.constraints);
    return found;
}

/// The first of a group's main tasks that is not the same under every key.
std::optional<qsizetype> varyingTask(const QList<YamlNode>& jobs, qsizetype group)
{
    const auto tasksIn = [&](const YamlNode& job) {
        return job[u"TaskGroups"].children.value(group)[u"Tasks"].children;
    };
    const QList<YamlNode> tasks = tasksIn(jobs.first());
    if (std::ranges::any_of(jobs, [&](const YamlNode& job) { return tasksIn(job).size() != tasks.size(); }))
        return {};
    for (qsizetype index = 0; index < tasks.size(); ++index) {
        const auto differs = [&](const YamlNode& job) {
            const YamlNode task = tasksIn(job)[index];
            return requestOfTask(task) != requestOfTask(tasks[index]) ||
                   task[u"Resources"][u"MemoryMB"].site != tasks[index][u"Resources"][u"MemoryMB"].site;
        };
        if (tasks[index][u"Lifecycle"][u"Hook"].text.isEmpty() && std::ranges::any_of(jobs, differs))
            return index;
    }
    return {};
}

void checkCountOfGroups(qsizetype count)
{
    if (count > 2000)
        throw InputError(Tr::tr("this job has more than 2,000 groups and flavours"));
}

} // namespace

QList<JobGroup> groupsOfJob(const YamlNode& job, const std::function<bool(const YamlNode&)>& isSized)
{
    checkCountOfGroups(job[u"TaskGroups"].children.size());
    QList<JobGroup> groups;
    for (const YamlNode& group : job[u"TaskGroups"].children) {
        const QList<YamlNode>& tasks = group[u"Tasks"].children;
        const auto sized = std::ranges::find_if(
            tasks, [&](const YamlNode& task) { return isSized && runsWithMainTasks(task) && isSized(task); });
        groups.append(onLine(group.line, [&] {
            return groupOfJob(job, group, sized == tasks.end() ? std::nullopt : std::optional(sized - tasks.begin()));
        }));
    }
    return groups;
}

QList<JobGroup> groupsOfVariants(const QList<YamlNode>& jobs, const QStringList& keys, const QString& defaultKey)
{
    QList<JobGroup> groups;
    const QList<YamlNode>& usual = jobs.first()[u"TaskGroups"].children;
    checkCountOfGroups(usual.size() * jobs.size());
    for (qsizetype index = 0; index < usual.size(); ++index) {
        const std::optional<qsizetype> own = varyingTask(jobs, index);
        for (qsizetype key = 0; key < (own ? keys.size() : 1); ++key) {
            const YamlNode group = jobs[key][u"TaskGroups"].children.value(index);
            JobGroup found = onLine(group.line, [&] { return groupOfJob(jobs[key], group, own); });
            found.job.name = asName(jobs[key][u"Name"].text);
            if (own || usual.size() == 1)
                found.flavour.name =
                    asName(keys[key]) + (usual.size() == 1 ? QString() : u'/' + asName(group[u"Name"].text));
            found.flavour.job = inNamespaceOf(jobs[key], found.job.name);
            found.flavour.key = found.flavour.name;
            found.flavour.isDefault =
                own && keys[key] == defaultKey && std::ranges::none_of(groups, &Flavour::isDefault, &JobGroup::flavour);
            // Only one of the flavours runs, unless each is a job of its own.
            if (own && keys[key] != defaultKey)
                found.count.reset();
            groups.append(found);
        }
    }
    return groups;
}

int positionOfFlavour(const QList<Flavour>& flavours, const JobGroup& group, const QList<JobGroup>& groups)
{
    const Flavour& read = group.flavour;
    // A job's JSON has only one of its sizes, under the job's ID. If all the sizes share that, it is the default one.
    const bool ownsId = read.isDefault || std::ranges::count_if(groups, [&](const JobGroup& each) {
                                              return each.id == group.id && each.flavour.job == read.job;
                                          }) == 1;
    const auto namespaceOf = [](const Flavour& each) { return each.job.first(each.job.indexOf(u'/') + 1); };
    const auto closeness = [&](const Flavour& own) {
        if (own.job.isEmpty())
            return own.name == read.name ? 2 : int(ownsId && own.name == group.id);
        if (own.job == read.job && own.key == read.key)
            return own.name == own.key ? 4 : 3;
        return int(ownsId && own.key == group.id && namespaceOf(own) == namespaceOf(read));
    };
    const auto closest = std::ranges::max_element(flavours, {}, closeness);
    return closest == flavours.end() || closeness(*closest) == 0 ? -1 : int(closest - flavours.begin());
}

Resources groupRequestOf(const Flavour& flavour)
{
    Resources request;
    request[Resource::Disk] = nomadDefaultDisk.value;
    request = request.overriddenBy(flavour.request).plus(Resources().overriddenBy(flavour.beside));
    request[Resource::Memory] += flavour.secrets.value_or(Bytes()).value;
    request = greaterOf(request, Resources().overriddenBy(flavour.atLeast));
    for (const Resource size : {Resource::Memory, Resource::Disk}) // A job file holds whole MiB.
        request[size] = scaled(request[size], 1, mebibyte, Rounding::Up) * mebibyte;
    return request;
}

} // namespace nodefit
