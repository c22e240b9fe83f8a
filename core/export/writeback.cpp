#include "core/export/writeback.h"

#include "core/export/poolsplice.h"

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

struct Marker {
    int line;
    QString indent;
    /// Where its line starts, and where the next does.
    qsizetype start;
    qsizetype end;
    QString lineEnd;
};

QString markerAdvice(const ExportFormat& format)
{
    return Tr::tr("Put the lines \"# nodefit: begin\" and \"# nodefit: end\" %1. All between them is replaced")
        .arg(format.markerAdvice);
}

Marker onlyMarker(const QString& text, const QString& word, const ExportFormat& format)
{
    const QRegularExpression form(R"((*ANYCRLF)^\x{FEFF}?([ \t]*)(?:#|//)[ \t]*nodefit:[ \t]*)" + word +
                                      R"(\b.*(\r\n|\n|\r|\z))",
                                  QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    QList<Marker> found;
    for (const QRegularExpressionMatch& match : form.globalMatch(text)) {
        const int line = int(splitLines(text.first(match.capturedStart())).size());
        found.append({line, match.captured(1), match.capturedStart(), match.capturedEnd(), match.captured(2)});
        if (found.size() > 1)
            throw InputError(Tr::tr("a second \"# nodefit: %1\"; the first is on line %2. Keep one pair of markers")
                                 .arg(word)
                                 .arg(found.first().line),
                             line);
    }
    if (found.isEmpty())
        throw InputError(Tr::tr("there is no line \"# nodefit: %1\". %2").arg(word, markerAdvice(format)));
    return found.first();
}

std::pair<Marker, Marker> markersIn(const QString& text, const ExportFormat& format)
{
    const Marker begin = onlyMarker(text, "begin", format);
    const Marker end = onlyMarker(text, "end", format);
    if (end.start < begin.start)
        throw InputError(Tr::tr("the end marker stands before the begin marker on line %1").arg(begin.line), end.line);
    return {begin, end};
}

QString withBetween(const QString& file, const Marker& begin, const Marker& end, const QString& text)
{
    QString result = file.first(begin.end);
    for (const QString& line : text.chopped(1).split(u'\n'))
        result += (line.isEmpty() ? line : begin.indent + line) + begin.lineEnd;
    return result + file.sliced(end.start);
}

/// HCL without its comments, strings and heredocs.
QString hclSkeleton(QString text)
{
    static const QRegularExpression other(
        R"re(<<-?(\w+)\r?\n(?s:.*?)\n\s*\1\b|"(?:\\.|[^"\\\n])*+"|#.*|//.*|/\*(?s:.*?)\*/)re");
    return text.remove(other);
}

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
                             .arg(QString::number(error.line()), error.cause(), markerAdvice(format)),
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
    throw InputError(Tr::tr("the markers are not where %1 belongs. %2").arg(format.name, markerAdvice(format)),
                     begin.line);
}

} // namespace

WriteBack::WriteBack(const QString& path, const ExportFormat& format, const Evaluation& evaluation,
                     ExportOptions options)
{
    if (!format.writesInto())
        throw InputError(Tr::tr("this format cannot be written into a file; save %1 whole").arg(format.name));
    m_file = TextFile::read(path, maxYamlBytes);
    if (format.name == u"pools") {
        try {
            m_file.text = splicePools(m_file.text, *options.proposal, m_notes);
        } catch (const InputError& error) {
            throw error.inFile(path);
        }
        m_changes = diffLines(splitLines(m_file.original()), splitLines(m_file.text));
        return;
    }
    options.clearsLimits =
        format.parentKey == u"choices" && mayPassOnLimits(layoutIfAny(m_file.text).documents().value(0));
    const QString text = joined(format.write(evaluation, options)).text;
    try {
        if (format.isHcl())
            fillJobFile(format, evaluation, options);
        else
            fill(format, text, evaluation.plan);
    } catch (const InputError& error) {
        throw error.inFile(path);
    }
}

void WriteBack::fill(const ExportFormat& format, const QString& text, const Plan& plan)
{
    const QString before = m_file.text;
    const auto [begin, end] = markersIn(before, format);
    const QString after = withBetween(before, begin, end, text);
    const YamlNode holder = checkedHolder(after, before.sliced(begin.end, end.start - begin.end), begin, format);

    const YamlLayout old = layoutIfAny(before);
    const YamlLayout filled(after);
    const OwnSettings own(old, filled, holder, begin.line, {end.line, begin.line + int(text.count(u'\n')) + 1}, plan);
    m_file.text = spliceYaml(filled, own.edits());
    m_file.text = inOwnStyle(before, m_file.text, begin.line, {end.line, onlyMarker(m_file.text, "end", format).line});
    // The file's own settings may stand in another place or style than we would give them.
    if (!own.edits().isEmpty() &&
        std::ranges::equal(old.documents(), readYaml(m_file.text),
                           [](const YamlNode& one, const YamlNode& other) { return sameValues(one, other); }))
        m_file.text = before;
    m_changes = diffLines(splitLines(before), splitLines(m_file.text));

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

void WriteBack::fillJobFile(const ExportFormat& format, const Evaluation& evaluation, const ExportOptions& options)
{
    const QString before = m_file.text;
    const auto [begin, end] = markersIn(before, format);
    for (const Marker& marker : {begin, end}) {
        if (const QString above = hclSkeleton(before.first(marker.start)); above.count(u'{') != above.count(u'}'))
            throw InputError(Tr::tr("this marker is inside a block. %1").arg(markerAdvice(format)), marker.line);
    }
    static const QRegularExpression foreign(R"re(^\s*(job\b[^{]*|variable\s+"(?!flavours?")[^"]*")\s*\{)re",
                                            QRegularExpression::MultilineOption);
    if (const QRegularExpressionMatch block = foreign.match(before.sliced(begin.end, end.start - begin.end));
        block.hasMatch())
        m_loss = InputError(
            Tr::tr("this would drop %1. The markers should enclose only the flavours").arg(block.captured(1).trimmed()),
            begin.line, m_file.name);
    const QString rest = before.first(begin.end) + before.sliced(end.start);
    m_file.text = withBetween(before, begin, end, nomadFlavoursFor(evaluation, options, rest));
    m_changes = diffLines(splitLines(before), splitLines(m_file.text));
    const auto keysIn = [](const QString& text) {
        static const QRegularExpression key(R"re(("[^"\n]*"|\w+)\s*=)re");
        QSet<QString> keys;
        for (const QRegularExpressionMatch& match : key.globalMatch(text))
            keys.insert(match.captured(1).remove(u'"'));
        return keys;
    };
    QStringList gone = (keysIn(before) - keysIn(m_file.text)).values();
    gone.sort();
    if (const auto used = std::ranges::find_if(
            gone, [&](const QString& key) { return rest.contains("]." + key) || rest.contains("size." + key); });
        used != gone.end() && !m_loss)
        m_loss = InputError(
            Tr::tr("this would drop %1, which the job reads. Keep it in a variable of its own, outside the markers")
                .arg(cited(*used)),
            begin.line, m_file.name);
    else if (!gone.isEmpty())
        m_notes.append(Tr::tr("These are not in the plan, and are removed: %1.").arg(someOf(gone)));
    if (!rest.contains(u"var.flavours") && !rest.contains(u"local.size"))
        m_notes.append(Tr::tr("No task uses the flavours yet. In its resources, write cpu = "
                              "var.flavours[var.flavour].cpu and memory = var.flavours[var.flavour].memory."));
    if (std::ranges::any_of(evaluation.plan.flavours,
                            [](const Flavour& each) { return !each.constraints.nomad.isEmpty(); }))
        m_notes.append(Tr::tr("Only the flavours' sizes are written. Their constraints are the job's own to keep."));
}

void WriteBack::save() const
{
    if (!m_changes.isEmpty())
        saveTogether({m_file});
}

} // namespace nodefit
