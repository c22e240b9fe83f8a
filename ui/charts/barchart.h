#pragma once

#include "ui/charts/chart.h"

namespace nodefit {

struct BarPart {
    QString name;
    double amount;
    /// Written in it, if there is room.
    QString text;
    QColor Theme::* color;
};

struct Bar {
    QString label;
    QList<BarPart> parts;
    /// Written after it.
    QString total;
};

/// Bars of parts laid end to end, all on one scale. Parts with names get a legend.
Chart barChart(const QString& title, const QList<Bar>& bars);

} // namespace nodefit
