#include "core/export/ownstyle.h"

#include "core/base/guard.h"
#include "core/formats/linediff.h"
#include "core/formats/yamlmerge.h"
#include "core/formats/yamltree.h"
#include <QHash>
#include <QRegularExpression>

namespace nodefit {

namespace {

/// The comments that exports write. They state figures, so they are written anew.
const QRegularExpression& generatedComment()
{
    static const QRegularExpression form(
        R"( *# (\d+ per node|NEVER FITS its node|[\d.]+ [KMGT]?i?B|An inherited limit under.*)$)");
    return form;
}

bool holdsSameValues(const QString& one, const QString& other)
{
    return std::ranges::equal(readYaml(one), readYaml(other),
                              [](const YamlNode& left, const YamlNode& right) { return sameValues(left, right); });
}

/// Empty if the values cannot be changed in place.
QString changedInPlace(QString text, const QString& wanted)
{
    // A change to an anchor also changes its aliases, which a further pass gives their own values back.
    constexpr int maxPasses = 4;
    bool isDone = false;
    const std::optional<InputError> failure = failureOf([&] {
        for (int pass = 0; pass < maxPasses && !(isDone = holdsSameValues(text, wanted)); ++pass)
            text = mergeYamlChanges(text, text, wanted);
    });
    return isDone && !failure ? text : QString();
}

void renewComments(QStringList& lines, const QStringList& fresh)
{
    QHash<QString, QString> comments;
    for (const QString& line : fresh) {
        if (const QRegularExpressionMatch match = generatedComment().match(line); match.capturedStart() > 0)
            comments.insert(line.first(match.capturedStart()).trimmed(), match.captured());
    }
    for (QString& line : lines)
        line += comments.value(line.trimmed());
}

} // namespace

QString inOwnStyle(const QString& before, const QString& after, int beginLine, std::pair<int, int> endLines)
{
    static const QRegularExpression comment(R"re(^(?:[^"'#]|"[^"]*"|'[^']*'|(?<=\S)#)*+(#.*)$)re");
    const QString lineEnd = before.contains(u"\r\n") ? QString("\r\n")
                            : before.contains(u'\n') ? QString("\n")
                                                     : QString("\r");
    const QStringList old = before.split(lineEnd);
    const QStringList head = old.mid(0, beginLine);
    const QStringList tail = old.mid(endLines.first - 1);
    const QStringList fresh = after.split(lineEnd).mid(beginLine, endLines.second - beginLine - 1);
    QStringList own = old.mid(beginLine, endLines.first - beginLine - 1);
    own.removeIf([](const QString& line) { return line.indexOf(generatedComment()) == 0; });
    for (QString& line : own)
        line.remove(generatedComment());
    if (own.join(QString()).trimmed().isEmpty() || (head + fresh + tail).join(lineEnd) != after)
        return after;

    const QStringList merged = changedInPlace((head + own + tail).join(lineEnd), after).split(lineEnd);
    QStringList inside = merged.mid(head.size(), merged.size() - head.size() - tail.size());
    if (head + inside + tail == merged) {
        renewComments(inside, fresh);
        return (head + inside + tail).join(lineEnd);
    }
    // The comments have no place of their own any more, so they go to the top.
    QStringList comments;
    for (const QString& line : own.filter(comment))
        comments.append(head.last().section(u'#', 0, 0) + comment.match(line).captured(1));
    return (head + comments + fresh + tail).join(lineEnd);
}

} // namespace nodefit
