#pragma once

#include "core/io/progress.h"

#include <QString>

#include <functional>

class QWidget;

namespace nodefit {

/// Runs `work` on another thread, and shows its progress if it takes long. The window repaints meanwhile, but takes
/// no input. False if the user cancelled; what `work` throws is thrown again here.
bool runWithProgress(QWidget* parent, const QString& label, const std::function<void(Progress&)>& work);

} // namespace nodefit
