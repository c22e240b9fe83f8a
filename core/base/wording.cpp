#include "core/base/wording.h"

#include <QTranslator>
#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace nodefit {
namespace {

constexpr qsizetype longestCitation = 60;

QString listed(const QStringList& words, const QString& lastPair)
{
    if (words.size() < 2)
        return words.value(0);
    return lastPair.arg(words.first(words.size() - 1).join(", "), words.last());
}

/// Qt leaves the plurals of the source language to a translator too. English needs only this rule.
class EnglishPlurals : public QTranslator {
public:
    using QTranslator::QTranslator;

    bool isEmpty() const override { return false; }
    QString translate(const char* /*context*/, const char* text, const char* /*disambiguation*/,
                      int count) const override
    {
        return count < 0 ? QString() : QString::fromUtf8(text).replace("(s)", count == 1 ? QString() : QString("s"));
    }
};

void installEnglishPlurals()
{
    QCoreApplication::installTranslator(new EnglishPlurals(QCoreApplication::instance()));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(installEnglishPlurals)

int editDistance(const QString& from, const QString& to)
{
    std::vector<int> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        int diagonal = row[0]++;
        for (qsizetype i = 0; i < to.size(); ++i) {
            const int replaced = diagonal + (letter == to[i] ? 0 : 1);
            diagonal = row[i + 1];
            row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
        }
    }
    return row.back();
}

QString allOf(const QStringList& words)
{
    return words.size() == 1 ? words.first() : listed(words, Tr::tr("%1 and %2"));
}

QString someOf(QStringList names)
{
    constexpr qsizetype shown = 5;
    if (const qsizetype rest = names.size() - shown; rest > 1)
        names = names.first(shown) << Tr::tr("%1 more").arg(rest);
    return allOf(names);
}

QString oneOf(const QStringList& words)
{
    return listed(words, Tr::tr("%1 or %2"));
}

QString cited(const QString& text)
{
    QString shown = text.left(longestCitation).simplified();
    shown.removeIf([](QChar letter) { return letter.category() == QChar::Other_Control; });
    return u'"' + shown + (text.size() > longestCitation ? QString("…\"") : QString("\""));
}

QString nearestWord(const QString& word, const QStringList& candidates)
{
    const QString typed = word.left(longestCitation).toLower();
    QString nearest;
    int min = std::numeric_limits<int>::max();
    for (const QString& candidate : candidates) {
        // An abbreviation such as "mem" is one slip, however many letters it saves.
        const bool abbreviates = typed.size() > 2 && candidate.startsWith(typed, Qt::CaseInsensitive);
        const int distance = editDistance(typed, candidate.toLower());
        if (const int slips = abbreviates ? std::min(distance, 1) : distance; slips < min) {
            min = slips;
            nearest = candidate;
        }
    }
    return nearest;
}

QString asSentence(const QString& cause)
{
    return cause.left(1).toUpper() + cause.mid(1) +
           (cause.endsWith(u'.') || cause.endsWith(u'?') ? QString() : QString("."));
}

QString fromTo(const QString& before, const QString& after)
{
    return before == after ? after : before + " → " + after;
}

} // namespace nodefit
