#pragma once

#include "core/fit/message.h"
#include "core/model/plan.h"

namespace nodefit {

/// Gives the exact chance that these many users, each drawn from the mix and held to the limit, pass the room together.
double overflowChance(const UseMix& mix, qint64 users, Bytes limit, Bytes room);
/// Says when a full node overflows: by that chance, or without a mix by the mean use that it bears.
Message overflowOf(const UseMix& mix, qint64 users, Bytes limit, Bytes room);

} // namespace nodefit
