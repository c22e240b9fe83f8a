#include "core/export/writeback.h"

#include "core/export/markers.h"
#include "core/export/nomadsplice.h"
#include "core/export/poolsplice.h"
#include "core/export/sparksplice.h"

#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/formats/files.h"
#include "core/formats/saving.h"

#include "core/export/exporters.h"
#include "core/export/ownsettings.h"
#include "core/export/ownstyle.h"
#include "core/formats/yamlreader.h"
#include "core/formats/yamlsplice.h"
#include "core/workloads/demand.h"
#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QStringConverter>
#include <QStringDecoder>
#include <QStringEncoder>

namespace nodefit {
namespace {

/// The list or map that has a child on `line`.
const YamlNode* holderOf(const YamlNode& node, int line)
{
    for (const YamlNode& child : node.children) {
        if (child.line == line)
            return &node;
        if (const YamlNode* holder = holderOf(child, line))
            return holder;
    }
    return nullptr;
}

/// Whether choices in this file may inherit limits: it sets some, or a wrapper chart may.
bool mayPassOnLimits(const YamlNode& map, bool isTop = true)
{
    return std::ranges::any_of(map.children, [&](const YamlNode& entry) {
        const bool isLimit =
            (entry.key == u"limit" || entry.key == u"mem_limit" || entry.key == u"cpu_limit") && !entry.isNull();
        return isLimit || (entry.key == u"singleuser" && !isTop) ||
               (entry.key != u"choices" && mayPassOnLimits(entry, false));
    });
}

YamlLayout layoutIfAny(const QString& text)
{
    try {
        return YamlLayout(text);
    } catch (const InputError&) {
        return YamlLayout({}); // What is wrong may lie between the markers, and is then replaced.
    }
}

/// Markers at the wrong depth can give valid YAML in which the hub finds nothing.
YamlNode checkedHolder(const QString& result, const QString& replaced, const Marker& begin, const ExportFormat& format)
{
    YamlNode documents;
    try {
        documents.children = readYaml(result);
    } catch (const InputError& error) {
        static const QRegularExpression anchorForm(R"([\s[{,]&([\w-]+))");
        for (const QRegularExpressionMatch& anchor : anchorForm.globalMatch(replaced)) {
            if (result.contains(u'*' + anchor.captured(1)))
                throw InputError(Tr::tr("the anchor &%1 between the markers is used further down. Move it outside them")
                                     .arg(anchor.captured(1)),
                                 begin.line);
        }
        throw InputError(Tr::tr("nothing was written, since line %1 of the result would be wrong: %2. %3")
                             .arg(QString::number(error.line()), error.cause(), markerAdvice(format.markerPlace)),
                         begin.line);
    }
    const YamlNode* holder = holderOf(documents, begin.line + 1);
    if (holder == &documents)
        holder = &*std::ranges::find(documents.children, begin.line + 1, &YamlNode::line);
    const auto isUnder = [&](const QString& key) { return holder && titleKey(holder->key) == titleKey(key); };
    const auto isMenuEntry = [](const YamlNode& entry) { return entry.find(u"display_name"); };
    const bool isRight =
        format.parentKey.isEmpty()
            ? holder && holder->kind == YamlNode::Kind::Map &&
                  !QStringList{"singleuser", "hub", "choices", "profile_options", "kubespawner_override"}.contains(
                      holder->key) &&
                  !isMenuEntry(*holder)
            : isUnder(format.parentKey) ||
                  (holder && holder->key.isEmpty() && std::ranges::all_of(holder->children, isMenuEntry));
    if (isRight)
        return *holder;
    for (const ExportFormat& other : exportFormats()) {
        if (!other.parentKey.isEmpty() && isUnder(other.parentKey))
            throw InputError(Tr::tr("the markers are under %1:, which takes the format %2 (\"%3\") and not %4")
                                 .arg(holder->key, other.name, other.title, format.name),
                             begin.line);
    }
    throw InputError(
        Tr::tr("the markers are not where %1 belongs. %2").arg(format.name, markerAdvice(format.markerPlace)),
        begin.line);
}

} // namespace

WriteBack::WriteBack(const QString& path, const ExportFormat& format, const Evaluation& evaluation,
                     ExportOptions options)
{
    if (!format.writesInto())
        throw InputError(Tr::tr("this format cannot be written into a file; save %1 whole").arg(format.name));
    m_file = TextFile::read(path, maxYamlBytes);
    // What is wrong with the plan is no fault of the file.
    options.clearsLimits =
        format.parentKey == u"choices" && mayPassOnLimits(layoutIfAny(m_file.text).documents().value(0));
    const QString menu = format.isMenu() ? joined(format.write(evaluation, options)).text : QString();
    try {
        if (format.name == u"pools") {
            m_file.text = splicePools(m_file.text, *options.proposal, m_notes);
        } else if (format.name == u"spark") {
            m_file.text = spliceSpark(m_file.text, evaluation.plan, options.app, m_notes);
        } else if (format.isHcl()) {
            const SplicedJob job = spliceJob(m_file.text, evaluation.plan, options, format.markerPlace);
            std::tie(m_file.text, m_notes) = std::tie(job.text, job.notes);
            m_loss = job.loss ? std::optional(job.loss->inFile(m_file.name)) : std::nullopt;
        } else {
            fill(format, menu, evaluation.plan);
        }
    } catch (const InputError& error) {
        throw error.inFile(path);
    }
    m_changes = diffLines(splitLines(m_file.original()), splitLines(m_file.text));
}

void WriteBack::fill(const ExportFormat& format, const QString& text, const Plan& plan)
{
    const QString before = m_file.text;
    const auto [begin, end] = markersIn(before, format.markerPlace);
    const QString after = withBetween(before, begin, end, text);
    const YamlNode holder = checkedHolder(after, before.sliced(begin.end, end.start - begin.end), begin, format);

    const YamlLayout old = layoutIfAny(before);
    const YamlLayout filled(after);
    const OwnSettings own(old, filled, holder, begin.line, {end.line, begin.line + int(text.count(u'\n')) + 1}, plan);
    m_file.text = spliceYaml(filled, own.edits());
    m_file.text =
        inOwnStyle(before, m_file.text, begin.line, {end.line, markersIn(m_file.text, format.markerPlace).second.line});
    // The file's own settings may stand in another place or style than we would give them.
    if (!own.edits().isEmpty() &&
        std::ranges::equal(old.documents(), readYaml(m_file.text),
                           [](const YamlNode& one, const YamlNode& other) { return sameValues(one, other); }))
        m_file.text = before;

    QStringList lost;
    for (const InputError& loss : own.losses())
        lost.append(Tr::tr("%1 (line %2)").arg(loss.cause()).arg(loss.line()));
    lost.removeDuplicates();
    if (!lost.isEmpty())
        m_loss = InputError(Tr::tr("this would drop or change %1. An entry keeps its settings if the plan has a choice "
                                   "with its key; the markers should enclose only the menu")
                                .arg(someOf(lost)),
                            own.losses().first().line(), m_file.name);
    if (!own.unrestricted().isEmpty())
        m_notes.append(Tr::tr("Other entries have allowed_groups, but the new ones do not, so everyone may use %1.")
                           .arg(someOf(own.unrestricted())));
}

void WriteBack::save() const
{
    if (!m_changes.isEmpty())
        saveTogether({m_file});
}

} // namespace nodefit
