#pragma once

#include "core/plan/plan.h"
#include "core/shapes/shape.h"

namespace nodefit {

/// What Nomad sets aside for a group that does not say.
inline constexpr Bytes nomadDefaultDisk{300 * mebibyte};

Shape shapeOf(const Flavour& flavour);
Shape shapeOf(const Pod& pod);

/// The record whose shape this request is.
Pod podAsking(const QString& name, const Resources& request);

} // namespace nodefit
