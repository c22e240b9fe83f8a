#pragma once

#include "core/io/textsource.h"
#include "core/plan/plan.h"

namespace nodefit {

enum class FileKind { Plan, HubValues, Other };
/// By its first lines, which stay unread.
FileKind kindOf(TextSource& source);
/// Rather than like a spreadsheet's cells.
bool looksLikeDump(const QString& text);
bool anyLineStarts(const QStringList& lines, const QString& pattern);

/// Other for standard input, which can be read only once. Throws InputError.
FileKind kindOfFile(const QString& path);

} // namespace nodefit
