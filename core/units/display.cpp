#include "core/units/display.h"

#include "core/base/wording.h"
#include "core/units/decimal.h"

#include <QLocale>
#include <QRegularExpression>

namespace nodefit {

QString displayBytes(Bytes bytes)
{
    const qint64 value = bytes.value;
    if (value == 0)
        return "0";
    if (value < kibibyte)
        return Tr::tr("%n byte(s)", nullptr, int(value));
    if (value < mebibyte)
        return decimalText(value, kibibyte, 0) + " KiB";
    if (value >= gibibyte && value % (gibibyte / 8) == 0)
        return decimalText(value, gibibyte, 3) + " GiB";
    // Nomad's and Spark's sizes are round numbers of MiB, and their users know them that way.
    const bool isRound = value % (10 * mebibyte) == 0 || value % (32 * mebibyte) == 0;
    if (value < gibibyte || (isRound && value < 16 * gibibyte))
        return decimalText(value, mebibyte, value < 10 * mebibyte ? 1 : 0) + " MiB";
    return QString::number(inGibibytes(bytes), 'f', 2) + " GiB";
}

QString displayAmount(Resource resource, qint64 amount)
{
    if (amount == unlimited)
        return Tr::tr("no limit");
    if (isCountedInBytes(resource))
        return displayBytes(Bytes(amount));
    if (resource == Resource::Cpu)
        return decimalText(amount, milliPerCore, 3);
    return QString::number(amount) + (resource == Resource::Mhz ? QString(" MHz") : QString());
}

QString describeAmount(Resource resource, qint64 amount)
{
    switch (resource) {
    case Resource::Cpu:
        return Tr::tr("%1 CPU").arg(displayAmount(resource, amount));
    case Resource::Mhz:
        return displayAmount(resource, amount);
    case Resource::Pods:
        return Tr::tr("%1 pod slot(s)", nullptr, pluralFor(amount)).arg(amount);
    case Resource::Gpus:
        return Tr::tr("%1 GPU(s)", nullptr, pluralFor(amount)).arg(amount);
    case Resource::Volumes:
        return Tr::tr("%1 volume(s)", nullptr, pluralFor(amount)).arg(amount);
    case Resource::Cores:
        return Tr::tr("%1 whole core(s)", nullptr, pluralFor(amount)).arg(amount);
    case Resource::Memory:
    case Resource::Disk:
        break;
    }
    if (isSlot(resource))
        return resourceName(resource);
    if (amount == 0)
        return Tr::tr("no %1").arg(resourceName(resource));
    return Tr::tr("%1 of %2").arg(displayAmount(resource, amount), resourceName(resource));
}

QString displayMeasuredBytes(double bytes)
{
    return bytes < gibibyte ? displayBytes(Bytes(qint64(bytes))) : QString::number(bytes / gibibyte, 'f', 2) + " GiB";
}

QString readableSpelling(const QString& text, Notation notation)
{
    static const QRegularExpression unwieldy(R"(^(\d+ (KiB|B)|[\d.,]{5,} MiB)$)");
    return text.endsWith(u'B') && text.contains(unwieldy)
               ? displayBytes(Bytes(parseAmount(Resource::Memory, text, notation)))
               : text;
}

QString displayShare(qint64 part, qint64 whole)
{
    return displayPercent(whole > 0 ? std::round(100 * double(part) / double(whole)) / 100 : 0);
}

QString displayChange(double before, double after, bool asDifference)
{
    if (before == after)
        return {};
    const double step = std::abs(after - before);
    return (after > before ? QString(" ▲") : QString(" ▼")) + (asDifference ? QString::number(qint64(step))
                                                               : before > 0 ? displayPercent(step / before)
                                                                            : QString());
}

QString displayChance(double share)
{
    return share > 0 && share < 1e-5 ? QString("<0.001%")
                                     : QString::number(100 * share, 'g', share < 0.995 ? 2 : 3) + u'%';
}

QString displayPercent(double share)
{
    return share > 0 && share < 0.005 ? QString("<1%") : QString::number(qRound64(100 * share)) + u'%';
}

static QString inCurrency(const QString& number, const QString& currency)
{
    return currency + (currency.back().isLetter() ? u' ' + number : number);
}

QString displayCost(double cost, const QString& currency, int decimals)
{
    return inCurrency(QLocale(QLocale::English).toString(cost, 'f', decimals), currency);
}

QString displayPrice(Price price, const QString& currency)
{
    return price.value % (million / 100) == 0 ? displayCost(perHour(price), currency, 2)
                                              : inCurrency(decimalText(price.value, million, 6), currency);
}

QString describeSize(const Resources& amounts)
{
    QStringList parts;
    for (const Resource resource : resourcesIn(amounts)) {
        if (resource != Resource::Disk && !isSlot(resource) && amounts[resource] > 0 && amounts[resource] != unlimited)
            parts.append(resource == Resource::Memory ? displayBytes(amounts.memory())
                                                      : describeAmount(resource, amounts[resource]));
    }
    return parts.join(", ");
}

} // namespace nodefit
