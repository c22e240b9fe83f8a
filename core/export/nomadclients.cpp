#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/formats/hclwriter.h"
#include "core/formats/slugs.h"
#include "core/nomad/feasibility.h"

#include "core/base/wording.h"
namespace nodefit {

ExportFiles exportNomadClients(const Evaluation& evaluation, const ExportOptions& options)
{
    const std::shared_ptr<const Proposal> proposal = options.proposal;
    QList<ProposedPool> pools = proposal->pools;
    pools.removeIf([](const ProposedPool& each) { return each.pool.scheduler() != Scheduler::Nomad; });
    if (pools.isEmpty())
        throw InputError(Tr::tr("the proposal has no Nomad pools"));
    QStringList names;
    for (const ProposedPool& each : std::as_const(pools))
        names.append(each.pool.name);
    names = uniqueSlugs(names, "pool");
    QStringList warnings = warningsOf(*proposal);
    if (proposal->adopted.flavours != evaluation.plan.flavours)
        warnings.append(
            Tr::tr("Take the proposed pools before you export the jobs, so that they keep to these pools."));
    ExportFiles files;
    for (const ProposedPool& each : std::as_const(pools)) {
        const Labels targets = nomadTargets(each.pool);
        HclWriter hcl;
        hcl.comment(QString("For each of the %1 clients of %2.").arg(QString::number(each.count), each.pool.name));
        if (targets.contains("node.datacenter"))
            hcl.attributes({{"datacenter", hclText(targets["node.datacenter"])}});
        hcl.begin("client");
        hcl.attributes({{"node_pool", hclText(targets["node.pool"])}, {"node_class", hclText(targets["node.class"])}});
        QList<HclWriter::Attribute> meta;
        for (const auto& [key, value] : each.pool.client().meta.asKeyValueRange())
            meta.append({hclText(key), doubleQuoted(value)});
        if (!meta.isEmpty())
            hcl.block("meta", meta);
        hcl.end();
        files.append({names[files.size()] + ".hcl", hcl.text(), warnings});
    }
    return files;
}

} // namespace nodefit
