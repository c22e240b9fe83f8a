#include "ui/charts/plot.h"

#include "core/base/wording.h"
#include "core/units/display.h"

#include <QDateTime>
#include <QSizeF>
#include <QTime>
#include <QTimeZone>

#include <cmath>

namespace nodefit {
namespace {

QString shortNumber(double value)
{
    return QLocale(QLocale::English).toString(value, 'f', QLocale::FloatingPointShortest);
}

/// Takes off the error that repeated tenths gather.
double tidied(double value)
{
    return QString::number(value, 'g', 12).toDouble();
}

QList<double> logTicks(double min, double max, int count)
{
    QList<double> ticks;
    for (const QList<double>& factors :
         {QList<double>{1, 1.5, 2, 3, 4, 5, 7}, QList<double>{1, 2, 5}, QList<double>{1, 3}, QList<double>{1}}) {
        ticks.clear();
        for (int power = int(std::floor(std::log10(min))); power <= std::log10(max); ++power) {
            for (const double factor : factors) {
                if (const double tick = tidied(factor * std::pow(10.0, power)); tick >= min && tick <= max)
                    ticks.append(tick);
            }
        }
        if (ticks.size() <= count)
            break;
    }
    return ticks;
}

} // namespace

Scale& Scale::cover(double lowest, double highest)
{
    isLogarithmic = isLogarithmic && lowest > 0 && highest > 3 * lowest;
    min = isLogarithmic ? lowest / 1.25 : 0;
    max = highest > 0 ? highest * (isLogarithmic ? 1.25 : 1.06) : unit;
    return *this;
}

QList<double> Scale::ticks(int count) const
{
    count = std::max(2, count);
    if (!marks.isEmpty()) {
        QList<double> shown;
        for (const double mark : marks) {
            if (mark <= max && (shown.isEmpty() || position(mark) - position(shown.last()) > 0.4 / count))
                shown.append(mark);
        }
        return shown;
    }
    if (isLogarithmic)
        return logTicks(min, max, count);
    const double rough = (max - min) / count;
    const double power = unit * std::pow(10.0, std::floor(std::log10(rough / unit)));
    const QList<double> choices = steps + QList{power, 2 * power, 5 * power, 10 * power};
    const double step = *std::ranges::find_if(choices, [&](double each) { return each >= rough; });
    QList<double> result;
    for (auto index = qint64(std::ceil(min / step)); double(index) * step <= max; ++index)
        result.append(step < 1 ? tidied(double(index) * step) : double(index) * step);
    return result;
}

double Scale::position(double value) const
{
    return isLogarithmic ? std::log(std::max(value, min) / min) / std::log(max / min) : (value - min) / (max - min);
}

Scale bytesScale(const QString& title)
{
    Scale scale{title,
                [](double bytes) {
                    return bytes >= 1024.0 * gibibyte ? shortNumber(std::round(bytes / gibibyte / 10.24) / 100) + " TiB"
                                                      : displayBytes(Bytes(qRound64(bytes)));
                },
                0,
                1,
                false,
                double(gibibyte)};
    for (int power = 20; power < 60; ++power)
        scale.steps.append(std::pow(2.0, power));
    return scale;
}

Scale countScale(const QString& title)
{
    return {.title = title, .label = shortNumber, .steps = {1}};
}

Scale costScale(const QString& title, const QString& currency)
{
    return {title, [currency](double cost) {
                return displayCost(cost, currency, cost == std::floor(cost) ? 0 : cost < 0.01 ? 4 : 2);
            }};
}

Scale timeScale(double start, double end, bool hasDates, int firstWeekday)
{
    constexpr qint64 firstMonday = 4 * secondsPerDay;
    const bool spansDays = end - start > secondsPerDay;
    const auto label = [=](double time) {
        if (!hasDates && end - start > 8 * secondsPerDay)
            return Tr::tr("day %1").arg(qint64(time / secondsPerDay) + 1);
        const QDateTime moment = QDateTime::fromSecsSinceEpoch(
            qint64(time) + (hasDates ? 0 : firstMonday + firstWeekday * secondsPerDay), QTimeZone::utc());
        const QString day = hasDates ? QString("d MMM") : QString("ddd");
        const QString clock = end - start < 10 * secondsPerMinute ? QString("HH:mm:ss") : QString("HH:mm");
        return QLocale::c().toString(moment, !spansDays                     ? clock
                                             : moment.time() == QTime(0, 0) ? day
                                                                            : day + u' ' + clock);
    };
    return {hasDates ? Tr::tr("UTC") : QString(),
            label,
            start,
            std::max(end, start + 1),
            false,
            double(secondsPerDay),
            {1, 10, 30, 60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600, 86400}};
}

Plot::Plot(Canvas& canvas, const QRectF& area, const Scale& x, const Scale& y, const QList<LegendEntry>& legend)
    : m_x(x), m_y(y)
{
    const Theme& theme = canvas.theme();
    const qreal line = canvas.lineHeight();
    const qreal below = line * (1.3 + (x.title.isEmpty() ? 0 : 1.1) + (legend.isEmpty() ? 0 : 1.5));
    const QList<double> rows = y.ticks(int((area.height() - below) / line / 2.6));
    qreal labelWidth = 0;
    for (const double tick : rows)
        labelWidth = std::max(labelWidth, canvas.widthOf(y.label(tick)));
    m_frame = area.adjusted(labelWidth + labelGap, 1.6 * line, -line, -below).toRect();
    const QColor grid = blend(theme.card, theme.border, 0.6);

    canvas.text({area.topLeft(), QSizeF(area.width(), line)}, Qt::AlignLeft, y.title, theme.muted);
    for (const double tick : rows) {
        const qreal level = std::floor(at({x.min, tick}).y()) + 0.5;
        canvas.line({m_frame.left(), level}, {m_frame.right(), level}, grid);
        canvas.text({area.left(), level - line / 2, labelWidth, line}, Qt::AlignRight, y.label(tick), theme.muted);
    }
    qreal taken = area.left();
    for (const double tick : x.ticks(int(m_frame.width() / line / 4.2))) {
        const qreal across = std::floor(at({tick, y.min}).x()) + 0.5;
        const qreal width = canvas.widthOf(x.label(tick));
        const qreal left = std::min(across - width / 2, area.right() - width);
        canvas.line({across, m_frame.top()}, {across, m_frame.bottom()}, grid);
        if (left < taken)
            continue;
        canvas.text({left, m_frame.bottom() + 3, width, line}, Qt::AlignHCenter, x.label(tick), theme.muted);
        taken = left + width + 4;
    }
    canvas.line(m_frame.bottomLeft() + QPointF(0, 0.5), m_frame.bottomRight() + QPointF(0, 0.5), theme.system);
    canvas.text({m_frame.left(), m_frame.bottom() + 1.25 * line, m_frame.width(), line}, Qt::AlignHCenter, x.title,
                theme.muted);
    if (!legend.isEmpty())
        canvas.legend({area.left(), area.bottom() - 1.1 * line, area.width(), line}, legend);
}

} // namespace nodefit
