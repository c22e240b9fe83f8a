#pragma once

#include "core/model/plan.h"

#include "core/planfile/codecs.h"

namespace nodefit {

/// It takes "2027-01-11".
Codec<QDate> dateCodec();
/// It takes a name of the time zone database.
Codec<QString> timeZoneCodec();
/// It takes "130%", or the change "+30%".
Codec<Ratio> attendanceCodec();
/// The value is in millionths.
Codec<qint64> moneyCodec();
/// It takes a map from a profile's options to the keys of their choices.
Codec<Labels> optionsCodec();
/// "7 x 512Mi, 1 x 2Gi".
Codec<UseMix> useMixCodec();

} // namespace nodefit
