#pragma once

#include <QString>

namespace nodefit {

/// A line "# nodefit: begin" or "# nodefit: end".
struct Marker {
    int line;
    QString indent;
    /// Where its line starts, and where the next does.
    qsizetype start;
    qsizetype end;
    QString lineEnd;
};

bool hasMarker(const QString& text);
/// `place` says where the markers belong.
QString markerAdvice(const QString& place);
/// Throws InputError unless the text has one pair.
std::pair<Marker, Marker> markersIn(const QString& text, const QString& place);
QString withBetween(const QString& file, const Marker& begin, const Marker& end, const QString& text);

} // namespace nodefit
