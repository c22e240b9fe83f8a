#include "core/formats/yamlpatches.h"

#include "core/formats/yamlcomments.h"
#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

QString onOneLine(const QString& yaml)
{
    static const QRegularExpression clashing(R"(^[^"'[{].*[][{},]|\n| #)");
    return isBlockText(yaml) || yaml.contains(clashing) ? flowText(readYaml(yaml).value(0)) : yaml;
}

/// In the style of the scalar that starts with `first`, where the text allows that.
QString quotedLike(char first, const QString& text, bool isInFlow)
{
    static const QRegularExpression unsafe(R"(^[-?:,[\]{}#&*!|>'"%@`\s]|: | #|[:\s]$|^\d+[-:]\d)");
    static const QRegularExpression unsafeInFlow(R"([][{},:?])");
    if (first == '"' || std::ranges::any_of(text, isControl))
        return doubleQuoted(text);
    if (first == '\'')
        return u'\'' + QString(text).replace(u'\'', "''") + u'\'';
    return looksTyped(text) || text.contains(unsafe) || (isInFlow && text.contains(unsafeInFlow)) ? doubleQuoted(text)
                                                                                                  : text;
}

class Patcher {
public:
    explicit Patcher(const YamlLayout& layout) : m_layout(layout) {}

    QList<TextPatch> run(const QList<YamlEdit>& edits)
    {
        QMap<int, QList<YamlEdit>> insertions;
        for (const YamlEdit& edit : edits) {
            const YamlExtent& target = m_layout[edit.mark];
            switch (edit.kind) {
            case YamlEdit::Kind::Set:
                set(target, edit.text);
                updateComment(target, edit.comment);
                appendComments(target, takeComments(edit));
                break;
            case YamlEdit::Kind::SetText:
                setText(target, edit.text);
                break;
            case YamlEdit::Kind::Rename:
                setText(m_layout[edit.mark - 1], edit.text);
                break;
            case YamlEdit::Kind::Insert:
                insertions[edit.mark].append(edit);
                break;
            case YamlEdit::Kind::Remove:
                m_removed.insert(edit.mark);
                insertions[target.parent];
                leaveComments(edit);
                break;
            }
        }
        for (const auto& [parent, inserted] : insertions.asKeyValueRange())
            regroup(m_layout[parent], inserted);
        std::ranges::stable_sort(m_patches, {},
                                 [](const TextPatch& patch) { return std::tuple(patch.from, patch.to, -patch.depth); });
        return m_patches;
    }

private:
    void patch(const YamlExtent& owner, int from, int to, const QString& text = {})
    {
        m_patches.append({from, to, text.toUtf8(), owner.depth});
    }

    int columnOf(int offset) const { return offset - m_layout.lineStart(offset); }

    /// The end of the colon, dash or anchor that a value follows.
    int endOfHead(const YamlExtent& value) const
    {
        int offset = value.lead;
        if (value.parent >= 0 && m_layout[value.parent].kind == YamlNode::Kind::Map)
            offset = m_layout.skipBlank((&value - 1)->end);
        for (int next = ++offset;
             next = m_layout.skipSpaces(next), next < value.content && QByteArray("&!").contains(m_layout.at(next));
             offset = next) {
            while (m_layout.at(next) > ' ')
                ++next;
        }
        return offset;
    }

    /// Whether only its dash stands before it, so that a block may start on the dash's line.
    bool isBareItem(const YamlExtent& value) const
    {
        return value.parent >= 0 && m_layout[value.parent].kind == YamlNode::Kind::List &&
               endOfHead(value) == value.lead + 1 && !m_layout.slice(value.lead, value.content).contains('\n');
    }

    void set(const YamlExtent& target, const QString& yaml)
    {
        const bool becomesBlock =
            isBlockText(yaml) && !target.isInFlow && (target.isBlock() || target.values.isEmpty());
        const bool isOnOwnLines = target.isBlock() && target.parent >= 0 && m_layout.startsLine(target.content);
        const bool keepsKind = (target.kind == YamlNode::Kind::List) == yaml.startsWith(u"- ");
        if (target.isBlock() && becomesBlock && keepsKind) {
            patch(target, target.content, target.end, indented(yaml, columnOf(target.content)));
        } else if (isOnOwnLines) {
            patch(target, endOfHead(target), endOfHead(target), u' ' + onOneLine(yaml));
            patch(target, m_layout.lineStart(target.content), m_layout.lineAfter(target.end));
        } else if (becomesBlock && !target.isBlock() && isBareItem(target)) {
            patch(target, target.lead + 1, target.end, u' ' + indented(yaml, columnOf(target.lead) + 2));
        } else if (becomesBlock && !target.isBlock() && target.parent >= 0) {
            const int below = m_layout.lineAfter(target.end);
            const int column = columnOf(target.lead) + 2;
            patch(target, endOfHead(target), target.end);
            patch(target, below, below, QString(column, u' ') + indented(yaml, column) + u'\n');
        } else {
            const bool staysAsGiven = !target.isInFlow && !isBlockText(yaml) && !yaml.contains(u'\n');
            patch(target, target.content, target.end,
                  (target.content == target.end ? QString(" ") : QString()) + (staysAsGiven ? yaml : onOneLine(yaml)));
        }
    }

    void updateComment(const YamlExtent& target, const std::pair<QString, QString>& comment)
    {
        const int start = m_layout.skipSpaces(target.end) + 2;
        const int end = m_layout.lineAfter(target.end) - 1;
        if (!comment.first.isEmpty() && m_layout.slice(start - 2, end) == "# " + comment.first.toUtf8())
            patch(target, start, end, comment.second);
    }

    /// Those of the entry that the edit moves. Its removal takes away only its own lines.
    EntryComments takeComments(const YamlEdit& edit)
    {
        if (edit.commentsOf < 0)
            return {};
        const YamlExtent& entry = m_layout[edit.commentsOf];
        EntryComments comments = commentsOfEntry(m_layout, edit.commentsOf);
        if (!comments.above.isEmpty())
            patch(entry, comments.start, m_layout.lineStart(entry.lead));
        return comments;
    }

    void appendComments(const YamlExtent& target, const EntryComments& comments)
    {
        if (const QStringList all = comments.above + comments.onItsLines(); !all.isEmpty()) {
            const int end = m_layout.lineAfter(target.end) - 1;
            patch(target, end, end, "  " + all.join("  "));
        }
    }

    void leaveComments(const YamlEdit& removal)
    {
        if (removal.commentsOf < 0)
            return;
        const YamlExtent& entry = m_layout[removal.commentsOf];
        const int start = m_layout.lineStart(entry.lead);
        for (const QString& comment : commentsOfEntry(m_layout, removal.commentsOf).onItsLines())
            patch(entry, start, start, QString(m_layout.skipSpaces(start) - start, u' ') + comment + u'\n');
    }

    void setText(const YamlExtent& target, const QString& text)
    {
        if (!setWords(target, text))
            set(target,
                quotedLike(target.content == target.end ? ' ' : m_layout.at(target.content), text, target.isInFlow));
    }

    /// A text that runs over several lines keeps its breaks if only some plain words in it change.
    bool setWords(const YamlExtent& target, const QString& text)
    {
        static const QRegularExpression word(R"(\S+)");
        static const QRegularExpression plain(R"(^[\w~(][\w.,()/-]*$)");
        const char first = m_layout.at(target.content);
        const int quote = first == '"' || first == '\'' ? 1 : 0;
        const int start = first == '|' || first == '>' ? m_layout.lineAfter(target.content) : target.content + quote;
        if (target.kind != YamlNode::Kind::Scalar || target.isInFlow || m_layout.lineAfter(target.content) > target.end)
            return false;
        const QString old = QString::fromUtf8(m_layout.slice(start, target.end - quote));
        QString result = old;
        QStringList words = text.simplified().split(u' ');
        for (const QRegularExpressionMatch& match : word.globalMatch(old)) {
            if (words.isEmpty() || (match.captured() != words.first() && !words.first().contains(plain)))
                return false;
            result.replace(match.capturedStart() + result.size() - old.size(), match.capturedLength(),
                           words.takeFirst());
        }
        if (words.isEmpty())
            patch(target, start, target.end - quote, result);
        return words.isEmpty();
    }

    static QString childText(const YamlExtent& parent, const YamlEdit& edit)
    {
        const QString value = parent.isFlow ? onOneLine(edit.text) : edit.text;
        if (parent.kind == YamlNode::Kind::Map)
            return entryText(edit.key, value);
        return parent.isFlow ? value : "- " + indented(value, 2);
    }

    /// All that comes to one list or map, and all that goes from it.
    void regroup(const YamlExtent& parent, const QList<YamlEdit>& inserted)
    {
        QList<int> kept = parent.values;
        kept.removeIf([&](int slot) { return m_removed.contains(slot); });
        if (kept.isEmpty()) {
            refill(parent, inserted);
            return;
        }
        for (const YamlEdit& edit : inserted)
            insert(parent, kept, edit);
        if (parent.isFlow)
            removeFromFlow(parent, kept.last());
        else
            removeFromBlock(parent, kept.first());
    }

    void refill(const YamlExtent& parent, const QList<YamlEdit>& inserted)
    {
        QStringList children;
        for (const YamlEdit& edit : inserted)
            children.append(childText(parent, edit));
        const QString flow =
            (parent.kind == YamlNode::Kind::Map ? QString("{%1}") : QString("[%1]")).arg(children.join(", "));
        set(parent, parent.isFlow || children.isEmpty() ? flow : children.join(u'\n'));
    }

    void insert(const YamlExtent& parent, const QList<int>& kept, const YamlEdit& edit)
    {
        const auto next = std::ranges::upper_bound(kept, edit.after);
        const YamlExtent& neighbour = m_layout[next == kept.begin() ? kept.first() : *(next - 1)];
        const int column = columnOf(neighbour.lead);
        const EntryComments comments = takeComments(edit);
        const QString child = childText(parent, edit);
        const QString text =
            indented(parent.isFlow || edit.commentsOf < 0 ? child : withComments(child, comments), column);
        const QString margin(column, u' ');
        if (next == kept.begin()) {
            patch(parent, neighbour.lead, neighbour.lead, text + (parent.isFlow ? QString(", ") : u'\n' + margin));
        } else if (parent.isFlow) {
            patch(parent, neighbour.end, neighbour.end, ", " + text);
        } else {
            const int below = m_layout.lineAfter(neighbour.end);
            patch(parent, below, below, margin + text + u'\n');
        }
        if (parent.isFlow)
            appendComments(parent, comments);
    }

    void removeFromBlock(const YamlExtent& parent, int firstKept)
    {
        // The first child may share its line with a dash, which stays. The next then moves up, unless comments lie
        // between.
        const int top = m_layout[firstKept].lead;
        const bool movesUp = !m_layout.startsLine(parent.content) && !m_layout.slice(parent.content, top).contains('#');
        if (movesUp && parent.content < top)
            patch(parent, parent.content, top);
        for (const int slot : parent.values) {
            const YamlExtent& child = m_layout[slot];
            if (!m_removed.contains(slot) || (movesUp && slot < firstKept))
                continue;
            if (m_layout.startsLine(child.lead))
                patch(parent, m_layout.lineStart(child.lead), m_layout.lineAfter(child.end));
            else
                patch(parent, child.lead - 1, m_layout.lineAfter(child.end) - 1);
        }
    }

    void removeFromFlow(const YamlExtent& parent, int lastKept)
    {
        const int tail = m_layout[lastKept].end;
        const int end = m_layout[parent.values.last()].end;
        const bool cutsTail = tail < end && !m_layout.slice(tail, end).contains('#');
        if (cutsTail)
            patch(parent, tail, end);
        for (const int slot : parent.values) {
            const YamlExtent& child = m_layout[slot];
            if (!m_removed.contains(slot) || (cutsTail && slot > lastKept))
                continue;
            const int comma = m_layout.skipBlank(child.end);
            const int next = m_layout.skipSpaces(m_layout.at(comma) == ',' ? comma + 1 : child.end);
            if (m_layout.startsLine(child.lead) && (m_layout.at(next) == '\n' || m_layout.at(next) == '#'))
                patch(parent, m_layout.lineStart(child.lead), m_layout.lineAfter(next));
            else
                patch(parent, child.lead, next);
        }
    }

    const YamlLayout& m_layout;
    QSet<int> m_removed;
    QList<TextPatch> m_patches;
};

} // namespace

QList<TextPatch> patchesFor(const YamlLayout& layout, const QList<YamlEdit>& edits)
{
    return Patcher(layout).run(edits);
}

} // namespace nodefit
