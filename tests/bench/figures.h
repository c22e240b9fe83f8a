#pragma once

#include <QElapsedTimer>
#include <QStringList>

#include "core/planfile/fields.h"
#include <algorithm>
#include <functional>

namespace nodefit {

/// Prints a figure beside the most that it may be.
void report(const QString& what, double figure, const QString& unit, double target, const QString& baseline = {});

double millisecondsOf(const std::function<void()>& action);

/// The value that this fraction of the samples does not exceed.
double percentile(QList<double> samples, double fraction);

struct Run {
    double milliseconds;
    double peakMegabytes;
    QByteArray output;
};

/// Runs a program to its end. "nodefit" and "bench" are the ones that were built.
Run runProgram(const QString& program, const QStringList& arguments, int expectedStatus = 0);

/// A path in a folder that goes when the benchmark ends.
QString scratchPath(const QString& name);

/// The text of a plan whose node types have twelve choices each.
QString largePlan(int nodeTypes);

// Each prints the figures of one subject.
void benchWindow();
void benchStalls();
void benchImport();
void benchHubs();
void benchScheduler();
void benchProposal();
void benchDrills();
void benchReplay();
void benchHistory();
void benchMenu();
void benchReport();
void benchUsage();
void benchLimits();
void benchGrowth();

/// Opens the window on a plan, prints the clock at its first frame, makes some edits and ends.
int showFirstFrame(const QString& path, int edits);

} // namespace nodefit
