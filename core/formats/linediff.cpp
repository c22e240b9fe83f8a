#include "core/formats/linediff.h"

#include "core/base/wording.h"

#include <QLatin1Char>

#include <algorithm>
#include <utility>
#include <vector>

#include <dtl/dtl.hpp>

namespace nodefit {
namespace {

constexpr qsizetype contextLines = 3;

QList<DiffLine> nearChanges(const QList<DiffLine>& all)
{
    QList<DiffLine> shown;
    int number = 1;
    bool skipped = true;
    for (qsizetype index = 0; index < all.size(); ++index) {
        const bool isNear = std::any_of(all.begin() + std::max<qsizetype>(0, index - contextLines),
                                        all.begin() + std::min(all.size(), index + contextLines + 1),
                                        [](const DiffLine& line) { return line.mark != ' '; });
        if (std::exchange(skipped, !isNear) && isNear)
            shown.append({'@', Tr::tr("line %1").arg(number), number});
        if (isNear)
            shown.append(all[index]);
        number += all[index].mark == '+' ? 0 : 1;
    }
    return shown;
}

} // namespace

static QList<DiffLine> markedLines(const QStringList& before, const QStringList& after)
{
    dtl::Diff<QString> diff({before.begin(), before.end()}, {after.begin(), after.end()});
    diff.compose();
    QList<DiffLine> all;
    for (const auto& [line, edit] : diff.getSes().getSequence())
        all.append({edit.type == dtl::SES_ADD ? '+' : edit.type == dtl::SES_DELETE ? '-' : ' ', line});
    // dtl may give the new lines before the old ones that they replace.
    for (auto run = all.begin(); run != all.end();) {
        const auto end = std::find_if(run, all.end(), [](const DiffLine& line) { return line.mark == ' '; });
        std::stable_partition(run, end, [](const DiffLine& line) { return line.mark == '-'; });
        run = end == all.end() ? end : end + 1;
    }
    return all;
}

QList<DiffLine> diffLines(const QStringList& before, const QStringList& after)
{
    return nearChanges(markedLines(before, after));
}

QList<qsizetype> commonLines(const QStringList& before, const QStringList& after)
{
    QList<qsizetype> positions;
    qsizetype position = 0;
    for (const DiffLine& line : markedLines(before, after)) {
        if (line.mark != '-')
            positions.append(line.mark == '+' ? -1 : position);
        position += line.mark == '+' ? 0 : 1;
    }
    return positions;
}

QStringList splitLines(QString text)
{
    return text.replace("\r\n", "\n").replace(u'\r', u'\n').split(u'\n');
}

QString unifiedDiff(const QString& path, const QString& before, const QString& after)
{
    const auto withEnds = [](const QString& text) {
        QStringList lines = text.split(u'\n');
        const QString last = lines.takeLast();
        for (QString& line : lines)
            line += u'\n';
        return last.isEmpty() ? lines : lines << last + "\n\\ No newline at end of file\n";
    };
    const QList<DiffLine> lines = diffLines(withEnds(before), withEnds(after));
    QString text = lines.isEmpty() ? QString() : QString("--- a/%1\n+++ b/%1\n").arg(path);
    qsizetype growth = 0;
    for (auto hunk = lines.begin(); hunk != lines.end();) {
        const auto end = std::ranges::find(hunk + 1, lines.end(), '@', &DiffLine::mark);
        const qsizetype old = end - hunk - 1 - std::ranges::count(hunk, end, '+', &DiffLine::mark);
        const qsizetype now = end - hunk - 1 - std::ranges::count(hunk, end, '-', &DiffLine::mark);
        text += QString("@@ -%1,%2 +%3,%4 @@\n").arg(hunk->number).arg(old).arg(hunk->number + growth).arg(now);
        growth += now - old;
        while (++hunk != end)
            text += QLatin1Char(hunk->mark) + hunk->text;
    }
    return text;
}

QString diffText(const QList<DiffLine>& lines)
{
    QString text;
    for (const DiffLine& line : lines)
        text += QLatin1Char(line.mark) + (u' ' + line.text) + u'\n';
    return text;
}

} // namespace nodefit
