#pragma once

#include <QList>

#include <deque>
#include <vector>

namespace nodefit {

/// The samples between two gaps, one for each step.
struct Course {
    double start = 0;
    double end = 0;
    QList<float> values;
};

/// What is kept of one series' CPU, in cores, or memory, in bytes.
struct SampleSummary {
    qint64 samples = 0;
    double peak = 0;
    /// Weighted by time, as are the percentiles, of which CPU has one for each of 1 to 100.
    double mean = 0;
    std::vector<float> percentiles;
    double start = 0;
    double end = 0;
    /// The peak of each equal step from start to end; NaN in a gap.
    std::vector<float> timeline;
    /// The stretches between gaps.
    std::vector<std::pair<double, double>> stays;
    /// It is the usual time between two samples, or 0 if there is only one.
    double step = 0;
    std::vector<Course> courses;
};

/// Gathers samples in eight bytes each.
class Track {
public:
    /// Throws InputError if the times are too far apart.
    void add(double time, double value);
    /// Takes over the samples of `other`, times `factor`.
    void absorb(Track& other, double factor);
    /// Takes over the sum of some tracks. A sample of each holds for its usual step.
    void addSumOf(const std::vector<Track*>& parts);
    size_t size() const { return m_samples.size(); }
    double peak() const { return m_peak; }
    /// Leaves the track empty.
    SampleSummary summarize(bool withPercentiles);

private:
    struct Sample {
        /// Tenths of a second from the origin; at the end, how long it stands for.
        qint32 ticks;
        float value;
    };

    void spreadTies();
    void keepCourses(SampleSummary& summary) const;
    void traceOver(SampleSummary& summary);
    void findPercentiles(SampleSummary& summary, qint64 total) const;
    void weigh(SampleSummary& summary, bool withPercentiles);

    /// A deque grows without copying.
    std::deque<Sample> m_samples;
    double m_origin = 0;
    double m_peak = 0;
};

} // namespace nodefit
