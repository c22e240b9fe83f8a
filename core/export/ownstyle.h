#pragma once

#include <QString>

namespace nodefit {

/// `after` is `before` with other lines between the markers, which are on these lines of each. This makes the same
/// change value by value, with the splice of every other edit, so that comments, anchors and quotes stay.
QString inOwnStyle(const QString& before, const QString& after, int beginLine, std::pair<int, int> endLines);

} // namespace nodefit
