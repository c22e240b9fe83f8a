#include "core/io/linediff.h"

#include "core/io/wording.h"

#include <QLatin1Char>

#include <algorithm>
#include <utility>
#include <vector>

namespace nodefit {
namespace {

constexpr qsizetype contextLines = 3;

/// By the longest common subsequence; past a size at which that is slow, as one replacement.
void appendChanges(QList<DiffLine>& lines, const QStringList& before, const QStringList& after)
{
    constexpr qsizetype mostCells = 4'000'000;
    const qsizetype width = after.size() + 1;
    const bool compares = (before.size() + 1) * width <= mostCells;
    std::vector<int> common(compares ? (before.size() + 1) * width : 0);
    const auto commonFrom = [&](qsizetype old, qsizetype fresh) { return compares ? common[old * width + fresh] : 0; };
    for (qsizetype old = before.size() - 1; compares && old >= 0; --old) {
        for (qsizetype fresh = after.size() - 1; fresh >= 0; --fresh)
            common[old * width + fresh] = before[old] == after[fresh]
                                              ? commonFrom(old + 1, fresh + 1) + 1
                                              : std::max(commonFrom(old + 1, fresh), commonFrom(old, fresh + 1));
    }
    qsizetype old = 0;
    qsizetype fresh = 0;
    while (old < before.size() || fresh < after.size()) {
        const bool hasBoth = old < before.size() && fresh < after.size();
        if (hasBoth && before[old] == after[fresh]) {
            lines.append({' ', before[old++]});
            ++fresh;
        } else if (hasBoth ? commonFrom(old + 1, fresh) >= commonFrom(old, fresh + 1) : old < before.size()) {
            lines.append({'-', before[old++]});
        } else {
            lines.append({'+', after[fresh++]});
        }
    }
}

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
            shown.append({'@', Tr::tr("line %1").arg(number)});
        if (isNear)
            shown.append(all[index]);
        number += all[index].mark == '+' ? 0 : 1;
    }
    return shown;
}

} // namespace

QList<DiffLine> diffLines(const QStringList& before, const QStringList& after)
{
    const qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
        before.rbegin();
    QList<DiffLine> all;
    for (const QString& line : before.first(head))
        all.append({' ', line});
    appendChanges(all, before.sliced(head, before.size() - head - tail),
                  after.sliced(head, after.size() - head - tail));
    for (const QString& line : before.last(tail))
        all.append({' ', line});
    return nearChanges(all);
}

QString diffText(const QList<DiffLine>& lines)
{
    QString text;
    for (const DiffLine& line : lines)
        text += QLatin1Char(line.mark) + (u' ' + line.text) + u'\n';
    return text;
}

} // namespace nodefit
