#pragma once

#include "core/base/wording.h"
#include "core/planfile/fields.h"
#include "core/units/display.h"

namespace nodefit {

/// "allocatable memory 29.9 GiB → 29.7 GiB", for each field that differs.
template <class Record>
QStringList changedFields(const Record& before, const Record& after)
{
    const Notation notation = Notation::cell(QLocale::c());
    QStringList changes;
    for (const Field<Record>& field : fieldsOf<Record>()) {
        const QString old = field.text(before, notation);
        const QString now = field.text(after, notation);
        const auto shown = [&](const QString& text) {
            return text.isEmpty()                    ? Tr::tr("none")
                   : field.kind == ValueKind::Number ? readableSpelling(text, notation)
                                                     : text.simplified();
        };
        if (old != now)
            changes.append(field.key.path(u' ').replace(u'_', u' ') + u' ' +
                           (shown(old) == shown(now) ? fromTo(old, now) : fromTo(shown(old), shown(now))));
    }
    return changes;
}

} // namespace nodefit
