#pragma once

#include "core/audit/hubvalues.h"
#include "core/import/survey.h"
#include "core/io/textsource.h"

namespace nodefit {

/// Adds what a dump holds, whichever of the known kinds it is. Throws InputError.
void surveyText(TextSource& source, Survey& survey);
Survey surveyFiles(const QStringList& paths, Progress& progress);

/// Rather than like a spreadsheet's cells.
bool looksLikeDump(const QString& text);

enum class FileKind { Plan, HubValues, Other };
/// By its first lines, for a file that is dropped on the window. It reads nothing.
FileKind kindOf(TextSource& source);

} // namespace nodefit
