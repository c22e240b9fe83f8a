#pragma once

#include "core/fit/message.h"
#include "core/model/place.h"

namespace nodefit {

enum class Severity { Error, Warning, Info };

/// One change that answers a finding.
struct Fix {
    Message label;
    Place place;
    /// The field's new value, as a cell would take it. Without one, the record is removed.
    std::optional<QString> value;
};

struct Finding {
    Severity severity;
    Place place;
    /// Its key is the finding's code. Where a code has several sentences, a dot and a name follow: "never-fits.choice".
    Message message;
    std::optional<Fix> fix;

    /// Scripts match on the code, so it never changes.
    QString code() const { return message.key.section(u'.', 0, 0); }
};

/// "error", "warning" or "info".
QString severityKey(Severity severity);

void applyFix(Plan& plan, const Fix& fix);

} // namespace nodefit
