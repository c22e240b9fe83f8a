#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nodefit {

/// Previews what files or a pasted text would add and change, and applies that as one undo step.
/// With neither, it starts by saying how to get them.
void importInto(QWidget* parent, Document& document, const QStringList& paths = {}, const QString& text = {});

} // namespace nodefit
