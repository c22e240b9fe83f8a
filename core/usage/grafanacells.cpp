#include "core/usage/grafanacells.h"

#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/formats/plainnumber.h"
#include "core/units/notation.h"

#include <QRegularExpression>

#include <cmath>

namespace nodefit {

bool comesInThousands(std::optional<Resource> resource, std::optional<double> factor)
{
    return resource == Resource::Memory ? factor < 1e9 : factor.value_or(1) < 1;
}

Measured measuredIn(QStringView text, bool decimalComma, bool columnGroups)
{
    if (const std::optional<double> plain = decimalComma ? std::nullopt : plainDouble(text))
        return {*plain};
    const QString cell = text.toString();
    const bool mayBeGrouped = decimalComma && columnGroups && cell.contains(u'.');
    const std::optional<double> plain = plainDouble(decimalComma ? QString(cell).replace(u',', u'.') : cell);
    if ((plain && !mayBeGrouped) || cell.isEmpty())
        return {plain.value_or(std::nan(""))};

    static const QRegularExpression form(QString(R"(^(%1) ?(?:([kKMGT]?)(iB?|B)|([mµμun])|(%))?$)").arg(numberPattern));
    const QRegularExpressionMatch parts = form.match(cell.simplified());
    Measured measured{1, {}, parts.capturedLength(5) > 0};
    if (parts.capturedLength(4) > 0) {
        measured = {parts.capturedView(4) == u'm' ? 1e-3 : parts.capturedView(4) == u'n' ? 1e-9 : 1e-6, Resource::Cpu};
    } else if (parts.capturedLength(3) > 0) {
        const double power =
            parts.capturedLength(2) > 0 ? double(QString("KMGT").indexOf(parts.captured(2).toUpper()) + 1) : 0;
        measured = {std::pow(parts.capturedView(3).startsWith(u'i') ? 1024 : 1000, power), Resource::Memory};
    }
    const bool groups = measured.resource ? comesInThousands(measured.resource, measured.value) : columnGroups;
    const Notation notation{.decimalComma = decimalComma && (groups || cell.contains(u','))};
    measured.value *= plainDouble(withDecimalPoint(parts.captured(1), notation)).value_or(std::nan(""));
    if (std::isnan(measured.value) && cell.front().isDigit())
        throw InputError(Tr::tr("%1 is not a number with a known unit").arg(cited(cell)));
    return measured;
}

qsizetype timeColumnIn(const QStringList& titles)
{
    // "Date,2026-03-01" is a title above the header.
    static const QRegularExpression date(R"(\d{1,4}[-./]\d\d?[-./]\d{2,4}([ T].*)?)");
    return titles.size() < 2 || titles.indexOf(date) >= 0 ? -1 : columnAmong(titles, {"time", "timestamp", "date"});
}

} // namespace nodefit
