#include "core/hub/entrychanges.h"

#include "core/base/wording.h"
#include "core/formats/slugs.h"
#include "core/formats/yamlwriter.h"
#include "core/hub/selectionedits.h"
#include "core/kube/implied.h"
#include "core/units/display.h"

namespace nodefit {

EntryChanges::EntryChanges(const Audit& audit, const AuditedSelection& selection, bool isAlone)
    : m_audit(audit), m_values(*audit.values), m_selection(selection), m_isAlone(isAlone)
{
}

WrittenSizes EntryChanges::sizesOf(Resource resource) const
{
    const YamlNode& spawner = m_selection.spawner;
    if (m_selection.role != PodRole::Placeholder)
        return {{resource, settingOf(spawner, resource, "guarantee")},
                {resource, settingOf(spawner, resource, "limit")}};
    // One that has no figures of its own follows those of the users.
    const YamlNode& resources = m_values.root()[u"scheduling"][u"userPlaceholder"][u"resources"];
    return {{resource, resources[u"requests"][resourceKey(resource)], true},
            {resource, resources[u"limits"][resourceKey(resource)], true}};
}

void EntryChanges::propose(const YamlEdit& edit, bool isToKeep, bool isOptional)
{
    if (m_values.isOwn({.line = edit.line, .site = edit.mark}))
        m_edits.append({m_values.locate(QList{edit}).first(), m_selection.label(), isToKeep, isOptional});
}

void EntryChanges::change(const YamlNode& value, const QStringList& keys, const YamlEdit& inPlace)
{
    const YamlNode& overrides = ownEntry(m_selection)[u"kubespawner_override"];
    const bool isInOwnEntry = (keys.size() > 1 ? overrides[keys.first()] : overrides).find(keys.last()) != nullptr;
    const bool isLabel = keys.size() > 1;
    if (m_selection.isUser() &&
        (m_values.isOwn(value) ? m_isAlone && !isInOwnEntry && !m_selection.entries.isEmpty() : m_isAlone || isLabel))
        m_overrides.append({keys, isLabel ? yamlText(inPlace.text) : inPlace.text});
    else
        propose(inPlace, false, !isLabel && !isSetByMenu(m_selection, value));
}

void EntryChanges::keepAll()
{
    for (const Resource resource : {Resource::Memory, Resource::Cpu})
        setSizes(resource, sizesOf(resource));
    for (const YamlNode& label : m_selection.spawner[u"node_selector"].children)
        propose(YamlEdit::setText(label, label.text), true, false);
}

void EntryChanges::setSizes(Resource resource, const WrittenSizes& sizes)
{
    const WrittenSizes old = sizesOf(resource);
    const QString prefix = resource == Resource::Cpu ? QString("cpu_") : QString("mem_");
    for (const bool isLimit : {false, true}) {
        const WrittenSize& before = isLimit ? old.limit : old.guarantee;
        const WrittenSize& after = isLimit ? sizes.limit : sizes.guarantee;
        YamlEdit edit = YamlEdit::set(before.value(), after.value().isNull() ? QString("null") : after.value().text);
        const bool isKept =
            after.value().text == before.value().text || (!m_isAlone && !m_values.isOwn(before.value()));
        if (resource == Resource::Memory)
            edit.comment = {displayBytes(Bytes(before.amount())), displayBytes(Bytes(after.amount()))};
        if (!isKept)
            change(before.value(), {prefix + (isLimit ? QString("limit") : QString("guarantee"))}, edit);
        else if (before.amount() > 0 && m_values.isOwn(before.value()))
            propose(YamlEdit::set(before.value(), before.value().text), true,
                    !isSetByMenu(m_selection, before.value()));
        if (before.amount() > 0 && after.amount() > 0)
            m_ownFigures.append({resource, before.amount() / finenessOf(resource),
                                 (isKept ? before : after).amount() / finenessOf(resource), isLimit});
    }
}

void EntryChanges::recut(const Plan& plan, const Pool& to)
{
    const WorkloadFit& row = *m_audit.fitOf(m_selection);
    const Pool& from = m_audit.evaluation.plan.nodes[row.place.node];
    const WrittenSizes old = sizesOf(Resource::Memory);
    const auto [memory, cpu] =
        Recut{plan, from, to, row.workload.request, row.fit.count, row.countAtMost}.of(old, sizesOf(Resource::Cpu));
    setSizes(Resource::Memory, memory);
    setSizes(Resource::Cpu, cpu);
    select(plan, to);
    if (from == to)
        return;

    // A label may also name the share of the advertised size, or the whole machine.
    const Room room = roomOf(from, plan.sharing);
    const qint64 size = std::max(old.guarantee.amount(), old.limit.amount());
    const qint64 share = size > room.available[Resource::Memory] / 50 * 49 ? room.available[Resource::Memory] : size;
    for (const Resource resource : {Resource::Memory, Resource::Cpu}) {
        const ChangedFigure machine{resource, room.advertised[resource], to.size()[resource].value_or(0)};
        const auto nominal = [&](qint64 whole) {
            return scaled(whole, share, std::max<qint64>(1, room.available[Resource::Memory]));
        };
        m_ownFigures.append({resource, nominal(machine.before), nominal(machine.after)});
        m_nodeFigures.append(machine);
    }
}

void EntryChanges::select(const Plan& plan, const Pool& to)
{
    const WorkloadFit* row = m_audit.fitOf(m_selection);
    const TemplateNode target = auditedTemplate(to, plan);
    const Labels& labels = target.traits.labels;
    const Labels known = row ? m_audit.evaluation.nodes[row->place.node].traits.labels
                             : Labels{{instanceLabel, instancesNamedBy(m_selection.workload.restrictions()).value(0)}};
    m_types = {known[instanceLabel], labels[instanceLabel]};

    bool isAimed = row && !m_selection.isNodeAssumed && m_selection.spawner[u"node_selector"].children.isEmpty();
    for (const YamlNode& label : m_selection.spawner[u"node_selector"].children) {
        const QString& key = currentLabelKey(label.key);
        const bool moves =
            !label.isNull() && known.value(key) == label.text && labels.contains(key) && labels[key] != label.text;
        if (moves)
            change(label, {"node_selector", label.key}, YamlEdit::setText(label, labels[key]));
        else if (!label.isNull())
            propose(YamlEdit::setText(label, label.text), true, false);
        isAimed |= moves;
    }
    if (known == labels)
        return;
    moveAffinity(known, labels);
    if (!isAimed && m_selection.isUser())
        m_overrides.append({{"node_selector", instanceLabel}, yamlText(labels[instanceLabel])});
    const FilterResult filtered = filterOn(m_selection.workload, target.traits);
    if (!m_selection.entries.isEmpty() &&
        std::ranges::count(filtered.obstacles, Obstacle::Kind::Taint, &Obstacle::kind) > 0)
        m_overrides.append({{"tolerations"}, neededTolerations(m_selection.workload, filtered)});
}

void EntryChanges::moveAffinity(const Labels& from, const Labels& to)
{
    for (const YamlNode& term : m_selection.spawner[u"node_affinity_required"].children) {
        for (const YamlNode& expression : term[u"matchExpressions"].children) {
            const QString& key = currentLabelKey(expression[u"key"].text);
            for (const YamlNode& value : expression[u"values"].children) {
                if (expression[u"operator"].text == u"In" && from.value(key) == value.text &&
                    to.value(key, value.text) != value.text)
                    propose(YamlEdit::setText(value, to[key]), false, false);
            }
        }
    }
}

void EntryChanges::relabel(const YamlNode& entry, bool isOwnEntry)
{
    for (const QStringView key : {u"display_name", u"description"}) {
        const YamlNode& label = entry[key];
        const QString text =
            withTypeRenamed(relabelled(label.text, isOwnEntry ? m_ownFigures + m_nodeFigures : m_nodeFigures),
                            m_types.first, m_types.second);
        if (label.kind == YamlNode::Kind::Scalar)
            propose(YamlEdit::setText(label, text), text == label.text, true);
        // Links hold the slug that KubeSpawner made of the old name.
        if (key == u"display_name" && &entry == &m_selection.entries.first() && !entry.find(u"slug") &&
            pythonSlug(text) != slugOfProfile(entry))
            propose(YamlEdit::insert(entry, "slug", yamlText(slugOfProfile(entry)), label.slot), false, true);
    }
}

QList<ProposedEdit> EntryChanges::proposedEdits()
{
    for (const YamlNode& entry : m_selection.entries)
        relabel(entry, &entry != &m_selection.entries.first() || m_selection.entries.size() == 1);
    for (const YamlEdit& edit : overriding(m_values, m_selection, std::exchange(m_overrides, {})))
        propose(edit, false, false);
    return m_edits;
}

QList<FileEdit> agreedEdits(const QList<ProposedEdit>& proposed, QStringList& notes)
{
    QMap<std::tuple<QString, int, QString>, QList<ProposedEdit>> byValue;
    for (const ProposedEdit& edit : proposed)
        byValue[{edit.file, edit.mark, edit.key}].append(edit);
    QList<FileEdit> edits;
    for (const QList<ProposedEdit>& group : std::as_const(byValue)) {
        const auto change = std::ranges::find(group, false, &ProposedEdit::isToKeep);
        if (change == group.end())
            continue;
        const auto other =
            std::ranges::find_if(group, [&](const ProposedEdit& each) { return each.text != change->text; });
        if (other == group.end()) {
            edits.append(*change);
            continue;
        }
        const QString clash = Tr::tr("%1 needs %2 here, but %3 shares this value and needs %4")
                                  .arg(change->entry, cited(change->text), other->entry, cited(other->text));
        if (!std::ranges::all_of(group, &ProposedEdit::isOptional))
            throw InputError(Tr::tr("nothing was changed, since %1. Give each its own value, in place of the one that "
                                    "they share or inherit")
                                 .arg(clash),
                             change->line, change->file);
        notes.append(InputError(Tr::tr("left as it is, since %1.").arg(clash), change->line, change->file).message());
    }
    return edits;
}

} // namespace nodefit
