#pragma once

#include "core/io/listing.h"
#include "core/usage/rightsizing.h"

#include <QJsonObject>

namespace nodefit {

Listing adviceListing(const Rightsizing& sizing);
QJsonObject adviceJson(const Rightsizing& sizing);
/// The saving, a caution if the record is short, and what was skipped.
QStringList usageRemarks(const Rightsizing& sizing);

} // namespace nodefit
