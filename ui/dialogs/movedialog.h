#pragma once

#include "core/hub/resize.h"

class QWidget;

namespace nodefit {

/// Runs a move. While that throws MoveRefusal, it asks whether to add the pool to a file or to move anyway.
void moveOrAsk(QWidget* parent, const std::function<void(const MoveConsent&)>& move);

} // namespace nodefit
