#pragma once

#include "core/fit/evaluation.h"
#include "core/present/messages.h"

#include "core/planfile/codecs.h"
#include <QJsonObject>
#include <QJsonValue>

namespace nodefit {

// Scripts read these fields: add to them, but never rename or drop one.

QJsonObject nodeJson(const Evaluation& evaluation, int node);
QJsonObject requestJson(const Workload& shape, Resource processor);
QJsonObject fitJson(const Evaluation& evaluation, const WorkloadFit& row);
QJsonObject findingJson(const WordedFinding& finding, const QString& file, int line);

template <class Value>
QJsonValue orNull(const std::optional<Value>& value)
{
    return value ? QJsonValue(*value) : QJsonValue();
}

} // namespace nodefit
