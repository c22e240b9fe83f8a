#include "core/export/nomadsplice.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/export/markers.h"
#include "core/export/nomadjob.h"
#include "core/formats/slugs.h"
#include "core/model/defaults.h"
#include "core/nomad/jobfile.h"
#include "core/units/display.h"
#include "core/workloads/resolve.h"

#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

const QString flavourVariable = QStringLiteral("flavour");

/// What a flavour's own task must ask for. A flavour that was imported stands for the whole of its group, whichever
/// task it was read from.
Resources taskSizeFor(const Flavour& flavour, const JobGroup& group)
{
    Resources size = groupRequestOf({.request = flavour.request});
    if (flavour.beside.isEmpty() && flavour.name != group.id && flavour.key != group.id)
        return size;
    const Resources whole =
        groupRequestOf({.request = flavour.request, .secrets = flavour.secrets, .beside = flavour.beside});
    const Resources others = groupRequestOf({.secrets = group.flavour.secrets, .beside = group.flavour.beside});
    for (const Resource resource : {Resource::Mhz, Resource::Cores, Resource::Memory, Resource::Gpus})
        size[resource] = size[resource] > 0 ? whole[resource] - others[resource] : 0;
    if (size.memory() < minNomadSize || std::max(size[Resource::Mhz], size[Resource::Cores]) < 1 ||
        size[Resource::Gpus] < 0)
        throw InputError(Tr::tr("the job's other tasks take %1, which leaves too little of %2 for its own")
                             .arg(describeSize(Resources().overriddenBy(group.flavour.beside)), cited(flavour.name)),
                         group.resources.line);
    return size;
}

class JobSplicer {
public:
    JobSplicer(const QString& text, const Plan& plan) : m_before(text), m_plan(plan), m_result{text} {}

    SplicedJob inPlace(const QString& markerPlace)
    {
        const QList<JobGroup> groups = JobFile(m_before).groups();
        QMap<qsizetype, QString> numbers;
        QList<const Flavour*> flavours;
        for (const JobGroup& group : groups) {
            const int position = positionOfFlavour(m_plan.flavours, group, groups);
            flavours.append(position < 0 ? nullptr : &m_plan.flavours[position]);
            if (flavours.last())
                addNumbers(numbers, *flavours.last(), group);
        }
        if (flavours.count(nullptr) == flavours.size())
            throw InputError(
                Tr::tr("the job has none of the plan's flavours. Import it first, or let nodefit write its sizes. %1")
                    .arg(markerAdvice(markerPlace)));
        static const QRegularExpression number(R"([\w.]+)");
        for (const auto& [at, text] : numbers.asKeyValueRange())
            m_result.text.replace(at + m_result.text.size() - m_before.size(),
                                  number.match(m_before, at).capturedLength(), text);

        const QList<JobGroup> written = JobFile(m_result.text).groups();
        for (qsizetype index = 0; index < groups.size(); ++index) {
            const Resources wanted = flavours[index] ? taskSizeFor(*flavours[index], groups[index])
                                                     : groupRequestOf({.request = groups[index].flavour.request});
            const Flavour expected{.request = amountsOf(wanted),
                                   .secrets = groups[index].flavour.secrets,
                                   .beside = groups[index].flavour.beside,
                                   .atLeast = groups[index].flavour.atLeast};
            if (written.size() != groups.size() || groupRequestOf(written[index].flavour) != groupRequestOf(expected) ||
                written[index].count != groups[index].count ||
                written[index].flavour.constraints != groups[index].flavour.constraints)
                throw InputError(
                    Tr::tr("nothing was written, since %1 shares its numbers with something that must not change")
                        .arg(cited(groups[index].flavour.name)),
                    groups[index].resources.line);
            if (flavours[index])
                judge(*flavours[index], written[index]);
        }
        QStringList absent;
        for (const Flavour& flavour : m_plan.flavours) {
            if (!flavours.contains(&flavour) && flavour.job.isEmpty())
                absent.append(flavour.name);
        }
        if (!absent.isEmpty())
            m_result.notes.append(
                Tr::tr("This job has no %1. Only a file with markers takes new flavours.").arg(someOf(absent)));
        return m_result;
    }

    SplicedJob betweenMarkers(const ExportOptions& options, const QString& markerPlace)
    {
        const auto [begin, end] = markersIn(m_before, markerPlace);
        const QString rest = m_before.first(begin.end) + m_before.sliced(end.start);
        readHcl(m_before);
        for (const Marker& marker : {begin, end}) {
            if (failureOf([&] { readHcl(m_before.first(marker.start)); }))
                throw InputError(Tr::tr("this marker is inside a block. %1").arg(markerAdvice(markerPlace)),
                                 marker.line);
        }
        NomadJob job(m_plan, options);
        const auto write = [&, &begin = begin, &end = end] {
            m_result.text = withBetween(m_before, begin, end, nomadFlavoursFor(job, rest));
        };
        const bool usesFlavours = rest.contains(u"var.flavours") || rest.contains(u"local.size");
        if (usesFlavours)
            keepKeys(job);
        write();
        findLosses(m_before.sliced(begin.end, end.start - begin.end), rest, begin.line);
        if (!usesFlavours)
            m_result.notes.append(
                Tr::tr("No task uses the flavours yet. In its resources, write cpu = "
                       "var.flavours[var.flavour].cpu and memory = var.flavours[var.flavour].memory."));
        if (!usesFlavours || m_result.loss)
            return m_result;
        for (qsizetype index = 0; index < job.sizes.size(); ++index)
            job.sizes[index].take(taskSizeFor(m_plan.flavours[index], sizedGroup(job, index)));
        write();
        for (qsizetype index = 0; index < job.sizes.size(); ++index)
            judge(m_plan.flavours[index], sizedGroup(job, index));
        if (const QString usual = JobFile(m_result.text).defaultOf(flavourVariable);
            !usual.isEmpty() && std::ranges::count(job.sizes, usual, &NomadSize::name) == 0)
            lose(Tr::tr("the job's default flavour %1 is not in the plan, so Nomad would refuse the job")
                     .arg(cited(usual)),
                 begin.line);
        return m_result;
    }

private:
    static PartialResources amountsOf(const Resources& size)
    {
        PartialResources amounts;
        for (const Resource resource : standardResources)
            amounts[resource] = size[resource];
        return amounts;
    }

    static void addNumbers(QMap<qsizetype, QString>& numbers, const Flavour& flavour, const JobGroup& group)
    {
        const Resources wanted = taskSizeFor(flavour, group);
        const Resources present = groupRequestOf({.request = group.flavour.request});
        const std::array fields{
            std::tuple(Resource::Mhz, group.resources[u"CPU"], QString("cpu")),
            std::tuple(Resource::Cores, group.resources[u"Cores"], QString("cores")),
            std::tuple(Resource::Memory, group.resources[u"MemoryMB"], QString("memory")),
            std::tuple(Resource::Gpus, group.resources[u"Devices"].children.value(0)[u"Count"], QString("count")),
            std::tuple(Resource::Disk, group.disk, QString("ephemeral_disk"))};
        for (const auto& [resource, field, name] : fields) {
            if (wanted[resource] == present[resource])
                continue;
            if (field.site < 0)
                throw InputError(Tr::tr("nothing was written, since %1 has no plain number for its %2. Give it one, or "
                                        "change it by hand")
                                     .arg(cited(flavour.name), name),
                                 std::max(field.line, group.resources.line));
            numbers.insert(field.site, QString::number(wanted[resource] / (isCountedInBytes(resource) ? mebibyte : 1)));
        }
    }

    /// A backend picks a flavour by its key, or by the job's ID that is made of it. So both must stay as they are.
    void keepKeys(NomadJob& job) const
    {
        JobFile file(m_before);
        const QString usual = file.defaultOf(flavourVariable);
        if (failureOf([&] { file.idWith(flavourVariable, usual); }))
            return; // The job stands between the markers, or in another file.
        const QStringList known = file.keysOf(flavourVariable);
        for (NomadSize& size : job.sizes) {
            QStringList keys = known + QStringList{usual};
            for (qsizetype at = 0; at < size.name.size(); ++at) {
                if (!size.name[at].isLetterOrNumber())
                    keys << size.name.sliced(at + 1) << size.name.first(at);
            }
            const auto key = std::ranges::find_if(keys, [&](const QString& each) {
                return !each.isEmpty() && std::ranges::count(job.sizes, each, &NomadSize::name) == 0 &&
                       file.idWith(flavourVariable, each) == size.name.section(u'/', 0, 0);
            });
            if (key != keys.end() && !known.contains(size.name))
                std::tie(size.name, size.slug) = std::pair(*key, slugOf(*key, "flavour"));
        }
    }

    /// The group that takes its size from the map, with the task that does so as its flavour.
    JobGroup sizedGroup(const NomadJob& job, qsizetype index) const
    {
        const auto [begin, end] = markersIn(m_result.text, {});
        const QList<JobGroup> groups =
            JobFile(m_result.text).groupsWith(flavourVariable, job.sizes[index].name, {begin.end, end.start});
        const auto found = std::ranges::find_if(groups, &JobGroup::isVariant);
        return found == groups.end() ? groups.value(0) : *found;
    }

    void findLosses(const QString& replaced, const QString& rest, int line)
    {
        static const QRegularExpression foreign(R"re(^\s*(job\b[^{]*|variable\s+"(?!flavours?")[^"]*")\s*\{)re",
                                                QRegularExpression::MultilineOption);
        if (const QRegularExpressionMatch block = foreign.match(replaced); block.hasMatch())
            lose(Tr::tr("this would drop %1. The markers should enclose only the flavours")
                     .arg(block.captured(1).trimmed()),
                 line);
        const auto keysIn = [](const QString& text) {
            static const QRegularExpression key(R"re(("[^"\n]*"|\w+)\s*=)re");
            QSet<QString> keys;
            for (const QRegularExpressionMatch& match : key.globalMatch(text))
                keys.insert(match.captured(1).remove(u'"'));
            return keys;
        };
        QStringList gone = (keysIn(m_before) - keysIn(m_result.text)).values();
        gone.sort();
        if (const auto used = std::ranges::find_if(
                gone, [&](const QString& key) { return rest.contains("]." + key) || rest.contains("size." + key); });
            used != gone.end())
            lose(
                Tr::tr("this would drop %1, which the job reads. Keep it in a variable of its own, outside the markers")
                    .arg(cited(*used)),
                line);
        else if (!gone.isEmpty())
            m_result.notes.append(Tr::tr("These are not in the plan, and are removed: %1.").arg(someOf(gone)));
    }

    void judge(const Flavour& flavour, const JobGroup& written)
    {
        const YamlNode& most = written.resources[u"MemoryMaxMB"];
        if (most.text.toLongLong() > 0 &&
            most.text.toLongLong() < written.flavour.request[Resource::Memory].value_or(0) / mebibyte)
            throw InputError(Tr::tr("nothing was written, since Nomad refuses a memory_max below the memory of %1. "
                                    "Raise it first")
                                 .arg(cited(flavour.name)),
                             most.line);
        const Resources planned = groupRequestOf(flavour);
        const Resources real = groupRequestOf(written.flavour);
        if (std::ranges::any_of(standardResources,
                                [&](Resource resource) { return real[resource] > planned[resource]; }))
            lose(Tr::tr("with the job's other tasks and settings %1 would take %2, and so fewer would fit than the "
                        "plan says. "
                        "Import the job, or enter what runs beside the flavour")
                     .arg(cited(flavour.name), describeSize(real)),
                 written.resources.line);
        QStringList lacking = workloadOf(flavour, m_plan.job).restrictions().datacenters;
        lacking.removeIf([&](const QString& each) { return written.job.datacenters.contains(each); });
        if (!flavour.job.isEmpty() && !lacking.isEmpty() && !written.job.datacenters.contains("*"))
            lose(Tr::tr("the plan lets %1 run in %2, and the job does not. Add that to its datacenters")
                     .arg(cited(flavour.name), someOf(lacking)),
                 written.resources.line);
        const QString note =
            Tr::tr("Only the flavours' sizes are written. Their constraints are the job's own to keep.");
        const auto isWritten = [&](const NomadConstraint& each) {
            return written.flavour.constraints.nomad.contains(each);
        };
        if (!std::ranges::all_of(flavour.constraints.nomad, isWritten) && !m_result.notes.contains(note))
            m_result.notes.append(note);
    }

    void lose(const QString& cause, int line)
    {
        if (!m_result.loss)
            m_result.loss = InputError(cause, line);
    }

    const QString& m_before;
    const Plan& m_plan;
    SplicedJob m_result;
};

/// A plan may hold several jobs. Gives it without the flavours of the others, and with this job's under their own keys.
Plan planOfJob(const QString& text, Plan plan, ExportOptions& options)
{
    QList<JobGroup> groups;
    if (failureOf([&] { groups = JobFile(text).groups(); }))
        return plan; // Empty markers leave a job without its sizes.
    const QList<Flavour> all = plan.flavours;
    QSet<QString> jobs;
    QHash<int, QString> keys;
    for (const JobGroup& group : std::as_const(groups)) {
        if (const int position = positionOfFlavour(all, group, groups); position >= 0 && !all[position].job.isEmpty()) {
            jobs.insert(all[position].job);
            if (group.isVariant && all[position].key == group.flavour.key)
                keys.insert(position, group.flavour.key);
        }
    }
    if (jobs.isEmpty())
        return plan;
    const std::optional<int> picked = std::exchange(options.flavour, std::nullopt);
    plan.flavours.clear();
    for (int index = 0; index < all.size(); ++index) {
        // Sizes that were read from JSON each have a job of their own, named after this one.
        if (!all[index].job.isEmpty() && !jobs.contains(all[index].job) && !keys.isEmpty())
            continue;
        if (picked == index)
            options.flavour = int(plan.flavours.size());
        plan.flavours.emplace_back(all[index]).name = keys.value(index, all[index].name);
    }
    return plan;
}

} // namespace

SplicedJob spliceJob(const QString& text, const Plan& plan, const ExportOptions& options, const QString& markerPlace)
{
    if (!hasMarker(text))
        return JobSplicer(text, plan).inPlace(markerPlace);
    ExportOptions own = options;
    const Plan ofJob = planOfJob(text, plan, own);
    return JobSplicer(text, ofJob).betweenMarkers(own, markerPlace);
}

} // namespace nodefit
