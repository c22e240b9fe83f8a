#pragma once

#include <QCoreApplication>
#include <QStringList>

namespace nodefit {

/// The translation context of code that is not a QObject.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(nodefit)
};

/// Picks the plural of a count that may be too large for tr()'s own %n.
inline int pluralFor(qint64 count)
{
    return int(std::min<qint64>(count, std::numeric_limits<int>::max()));
}

/// "a, b and c".
QString allOf(const QStringList& words);

/// The same, but of a long list only the first few, "and 7 more".
QString someOf(QStringList names);
/// "a, b or c".
QString oneOf(const QStringList& words);

/// Users' text as a message cites it: in quotes, on one line and not too long.
QString cited(const QString& text);

/// The candidate that the fewest typing mistakes turn into `word`; empty without candidates.
QString nearestWord(const QString& word, const QStringList& candidates);

/// How many letters must be added, dropped or changed to turn one into the other.
int editDistance(const QString& from, const QString& to);

/// A cause, which is written to follow "file:line:", on its own.
QString asSentence(const QString& cause);

/// "a → b", or just "a" if they are the same.
QString fromTo(const QString& before, const QString& after);

} // namespace nodefit
