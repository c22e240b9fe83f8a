#include "core/export/markers.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/linediff.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

QRegularExpression markerForm(const QString& word)
{
    return QRegularExpression(R"((*ANYCRLF)^\x{FEFF}?([ \t]*)(?:#|//)[ \t]*nodefit:[ \t]*)" + word +
                                  R"(\b.*(\r\n|\n|\r|\z))",
                              QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
}

Marker onlyMarker(const QString& text, const QString& word, const QString& place)
{
    QList<Marker> found;
    for (const QRegularExpressionMatch& match : markerForm(word).globalMatch(text)) {
        const int line = int(splitLines(text.first(match.capturedStart())).size());
        found.append({line, match.captured(1), match.capturedStart(), match.capturedEnd(), match.captured(2)});
        if (found.size() > 1)
            throw InputError(Tr::tr("a second \"# nodefit: %1\"; the first is on line %2. Keep one pair of markers")
                                 .arg(word)
                                 .arg(found.first().line),
                             line);
    }
    if (found.isEmpty())
        throw InputError(Tr::tr("there is no line \"# nodefit: %1\". %2").arg(word, markerAdvice(place)));
    return found.first();
}

} // namespace

bool hasMarker(const QString& text)
{
    return text.contains(markerForm("(?:begin|end)"));
}

QString markerAdvice(const QString& place)
{
    return Tr::tr("Put the lines \"# nodefit: begin\" and \"# nodefit: end\" %1. All between them is replaced")
        .arg(place);
}

std::pair<Marker, Marker> markersIn(const QString& text, const QString& place)
{
    const Marker begin = onlyMarker(text, "begin", place);
    const Marker end = onlyMarker(text, "end", place);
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

} // namespace nodefit
