#pragma once

#include <QString>

namespace nodefit {

/// The translated words for a message's key, with %1, %2 and so on for its arguments. They are empty for an unknown
/// key. `count` decides whether a word that ends in "(s)" is a plural.
QString sentenceFor(const QString& key, qint64 count);

} // namespace nodefit
