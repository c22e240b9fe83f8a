#pragma once

#include <QLineEdit>

#include <functional>

namespace nodefit {

/// Lists the suggestions that contain what is typed. Each is a word, and may have a description after a tab. `finish`
/// is called when one is picked, or Enter is pressed while the list is open.
void offerCompletions(QLineEdit& line, const QStringList& suggestions, const std::function<void()>& finish);

} // namespace nodefit
