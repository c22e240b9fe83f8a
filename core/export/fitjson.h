#pragma once

#include "core/fit/evaluation.h"

#include <QJsonObject>

namespace nodefit {

// Scripts read these fields: add to them, but never rename or drop one.

QJsonObject nodeJson(const Evaluation& evaluation, int node);
QJsonObject fitJson(const Evaluation& evaluation, const ShapeFit& row);
QJsonObject findingJson(const Finding& finding, const QString& file, int line);

} // namespace nodefit
