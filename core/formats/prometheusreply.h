#pragma once

#include "core/formats/textsource.h"
#include "core/formats/yamlreader.h"

#include <vector>

namespace nodefit {

struct PrometheusSeries {
    struct Sample {
        double time;
        /// It is NaN where the reply has no number.
        double value;
    };

    YamlNode labels;
    std::vector<Sample> samples;
};

/// Gives each series of replies to query_range to `take`, and adds a note if a reply may be incomplete. It returns
/// false, and leaves the text unread, if that is not JSON. It throws InputError.
bool readPrometheusReply(TextSource& source, QStringList& notes,
                         const std::function<void(const PrometheusSeries&)>& take);

} // namespace nodefit
