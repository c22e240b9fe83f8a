#include "core/hub/relabel.h"

#include "core/fit/menu.h"
#include "core/units/decimal.h"

#include <QRegularExpression>
#include <cmath>

namespace nodefit {
namespace {

/// A number in a label, with its unit.
struct StatedFigure {
    Resource resource;
    double number;
    /// Its last digit counts this part of one.
    qint64 parts;
    /// People write GB for both.
    QList<qint64> units;

    std::optional<qint64> unitIfStates(qint64 amount) const
    {
        const auto found = std::ranges::find_if(units, [&](qint64 unit) {
            const double shown = double(amount) / double(unit) * double(parts);
            const double written = std::round(number * double(parts));
            return (std::round(shown) == written || std::floor(shown) == written) &&
                   std::abs(written - shown) <= shown / 4;
        });
        return found == units.end() ? std::nullopt : std::optional(*found);
    }

    QString spelling(qint64 amount, qint64 unit) const
    {
        const qint64 digits = scaled(amount, parts, unit);
        return scaled(digits, unit, parts) < amount - amount / 10 ? labelFigure(amount, unit)
                                                                  : decimalText(digits, parts, 9);
    }
};

StatedFigure statedBy(const QRegularExpressionMatch& match)
{
    const QChar prefix = match.captured("memory").toUpper().leftJustified(1).front();
    StatedFigure figure{prefix == u' ' ? Resource::Cpu : Resource::Memory,
                        match.captured("number").toDouble(),
                        qint64(std::pow(10, match.captured("decimals").size())),
                        {milliPerCore}};
    if (prefix != u' ') {
        const qsizetype power = QString("MGT").indexOf(prefix) + 2;
        figure.units = {qint64(1) << (10 * power), qint64(std::pow(1000, power))};
    }
    return figure;
}

} // namespace

QString relabelled(QString text, const QList<ChangedFigure>& figures)
{
    static const QRegularExpression form(
        R"((?<upto>(up\s+to|max\w*\.?)\s+~?\s*)?(?<![\w.,])(?<number>\d{1,6}(\.(?<decimals>\d{1,4}))?)\s*((?<memory>[MGT])i?B?|v?CPUs?|cores?)\b(?!\s*(of\s+)?(disk|storage|ssd|vram|gpu|scratch)))",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ofOtherThing(
        R"(\b(disk|storage|ssd|vram|gpu memory|gpu ram|scratch|home|quota|volume)\b[^,;.\d]*\z)",
        QRegularExpression::CaseInsensitiveOption);
    const QString old = text;
    for (const QRegularExpressionMatch& match : form.globalMatch(old)) {
        const StatedFigure stated = statedBy(match);
        QList<ChangedFigure> meant = figures;
        meant.removeIf([&](const ChangedFigure& each) {
            return each.resource != stated.resource || !stated.unitIfStates(each.before);
        });
        // A label stays if it still states one of the figures.
        std::ranges::stable_partition(meant, [](const ChangedFigure& each) { return each.before == each.after; });
        if (match.hasCaptured("upto"))
            std::ranges::stable_partition(meant, &ChangedFigure::isLimit);
        if (meant.isEmpty() || old.first(match.capturedStart()).contains(ofOtherThing))
            continue;
        StatedFigure inItsUnit = stated;
        inItsUnit.units = {*stated.unitIfStates(meant.first().before)};
        if (!inItsUnit.unitIfStates(meant.first().after))
            text.replace(match.capturedStart("number") + text.size() - old.size(), match.capturedLength("number"),
                         stated.spelling(meant.first().after, inItsUnit.units.first()));
    }
    return text;
}

QString withTypeRenamed(QString text, const QString& before, const QString& after)
{
    if (before.isEmpty() || after.isEmpty() || !text.contains(before))
        return text;
    return text.replace(QRegularExpression(R"((?<![\w.-]))" + QRegularExpression::escape(before) + R"((?![\w-]))"),
                        after);
}

} // namespace nodefit
