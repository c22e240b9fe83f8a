#pragma once

#include "core/menu/menustudy.h"
#include "core/present/listing.h"
#include "core/present/proposaloutput.h"

#include <QJsonObject>

namespace nodefit {

/// "Guarantee 1.5 GiB, limit 6 GiB, on users".
QString describeSetting(const MenuSetting& setting);
/// They are those of the picked setting, or else of the recommended one, or else of today's.
QList<KeyFigure> menuFigures(const MenuStudy& study, std::optional<int> picked = {});
/// It has a row for each of these settings, or without any for all.
Listing settingListing(const MenuStudy& study, QList<int> positions = {});
/// It says what today's setting does on the whole record, and what the record cannot show.
QStringList pressureRemarks(const MenuStudy& study);
/// The advice comes first, with how it fared on the days that it has not seen.
QStringList menuRemarks(const MenuStudy& study, std::optional<int> picked = {});

QJsonObject pressureJson(const Pressure& pressure);
QJsonObject menuJson(const MenuStudy& study);

} // namespace nodefit
