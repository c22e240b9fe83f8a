#include "core/formats/yamlcomments.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

QString restOfLine(const YamlLayout& layout, int offset)
{
    return QString::fromUtf8(layout.slice(offset, layout.lineAfter(offset) - 1));
}

/// A # may also be part of a key or a value, which are the marks from the entry's key on.
bool isWithinScalar(const YamlLayout& layout, int slot, int offset)
{
    for (int mark = slot - 1; layout.has(mark) && layout[mark].content <= offset; ++mark) {
        if (layout[mark].kind == YamlNode::Kind::Scalar && offset < layout[mark].end)
            return true;
    }
    return false;
}

} // namespace

EntryComments commentsOfEntry(const YamlLayout& layout, int slot)
{
    static const QRegularExpression tail(R"(^\s*,?\s*(#|$))");
    static const QRegularExpression marker(R"(nodefit:|\[\[\[|\]\]\])"); // These bound a generated block.
    const YamlExtent& entry = layout[slot];
    EntryComments comments{.start = layout.lineStart(entry.lead)};
    if (entry.isInFlow && !(layout.startsLine(entry.lead) && restOfLine(layout, entry.end).contains(tail)))
        return comments;

    const QString opening = QString::fromUtf8(layout.slice(comments.start, entry.lead)) + u'#';
    while (comments.start > 0) {
        const int previous = layout.lineStart(comments.start - 1);
        const QString line = restOfLine(layout, previous);
        if (!layout.startsLine(entry.lead) || !line.startsWith(opening) || line.contains(marker))
            break;
        comments.above.prepend(line.trimmed());
        comments.start = previous;
    }
    for (int offset = entry.lead; offset < layout.lineAfter(entry.end); ++offset) {
        if (layout.at(offset) != '#' || isWithinScalar(layout, slot, offset))
            continue;
        if (offset < layout.lineAfter(entry.lead))
            comments.behind = restOfLine(layout, offset);
        else
            comments.within.append(restOfLine(layout, offset));
        offset = layout.lineAfter(offset) - 1;
    }
    return comments;
}

QString withComments(const QString& yaml, const EntryComments& comments)
{
    const qsizetype lastLine = yaml.lastIndexOf(u'\n') + 1;
    const QString entry = yaml.sliced(lastLine).trimmed();
    const QString margin(yaml.size() - lastLine - entry.size(), u' ');
    return yaml.first(lastLine) + margin + (comments.above + comments.within << entry).join(u'\n' + margin) +
           (comments.behind.isEmpty() ? QString() : "  " + comments.behind);
}

} // namespace nodefit
