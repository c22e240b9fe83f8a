#pragma once

#include "ui/charts/chart.h"

#include <QImage>

namespace nodefit {

// A chart under its title, at its ideal size and in the light theme, whatever the window's size and theme are.

QImage chartImage(const Chart& chart);
QByteArray chartSvg(const Chart& chart);

/// As SVG if the path ends in .svg, or else as PNG. Throws InputError.
void saveChart(const Chart& chart, const QString& path);

/// The font of everything that leaves the screen: sized in pixels and unhinted, so that it scales evenly.
QFont paperFont(int pixelSize);

} // namespace nodefit
