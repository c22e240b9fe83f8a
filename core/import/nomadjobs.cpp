#include "core/base/wording.h"
#include "core/import/readers.h"
#include "core/nomad/jobfile.h"

namespace nodefit {

namespace {

void addGroups(const QList<JobGroup>& groups, Inventory& inventory)
{
    for (const JobGroup& group : groups) {
        if (group.isSystemJob) {
            inventory.addNote(
                Tr::tr("%1 is a system job, which counts as a node's daemons once its allocations are imported.")
                    .arg(group.job.name));
            continue;
        }
        if (const QStringList& needs = group.flavour.constraints.unmodelled; !needs.isEmpty())
            inventory.addWarning(
                Tr::tr("%1 also depends on %2. That is not modelled.").arg(group.flavour.name, someOf(needs)));
        inventory.flavours.removeIf([&](const JobGroup& known) {
            return known.flavour.name == group.flavour.name && known.flavour.job == group.flavour.job;
        });
        if (inventory.flavours.size() >= 2000)
            throw InputError(Tr::tr("more than 2,000 task groups"));
        inventory.flavours.append(group);
    }
}

} // namespace

bool readNomadJob(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& job = record.fields.find(u"TaskGroups") ? record.fields : record.fields[u"Job"];
    if (job[u"TaskGroups"].children.isEmpty())
        return false;
    addGroups(groupsOfJob(job), inventory);
    return true;
}

bool readNomadJobFile(TextSource& source, Inventory& inventory)
{
    if (!anyLineStarts(source.peekLines(5000), R"(\s*job\s+(\x22[^\x22]*\x22|[\w-]+)\s*\{)"))
        return false;
    QString text;
    for (QStringView line; text.size() <= maxHclSize && source.readLine(line);)
        text.append(line).append(u'\n');
    addGroups(JobFile(text).groups(), inventory);
    ++inventory.records;
    return true;
}

} // namespace nodefit
