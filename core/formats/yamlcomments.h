#pragma once

#include "core/formats/yamllayout.h"

#include <QStringList>

namespace nodefit {

/// The comments that belong to one entry of a map, each from its # on.
struct EntryComments {
    /// Where the lines start that stand right above its key.
    int start = 0;
    QStringList above;
    /// On the line of its key.
    QString behind;
    /// On its further lines.
    QStringList within;

    QStringList onItsLines() const { return behind.isEmpty() ? within : QStringList{behind} + within; }
};

/// None if it shares its lines with other entries.
EntryComments commentsOfEntry(const YamlLayout& layout, int slot);

/// With the comments put on its last line and above that.
QString withComments(const QString& yaml, const EntryComments& comments);

} // namespace nodefit
