#pragma once

#include "ui/charts/chart.h"
#include "ui/charts/plot.h"

#include <vector>

namespace nodefit {

struct TimeSeries {
    enum class Look { Area, Line, Dashes };

    QString name;
    /// One for each equal step of the time scale; NaN where there is none. A single value is a level.
    std::vector<double> values;
    Look look;
    QColor Theme::* color;
};

/// Each column of pixels shows the highest of its values, so that no peak is lost.
Chart timelineChart(const QString& title, const Scale& time, Scale amount, const QList<TimeSeries>& series);

} // namespace nodefit
