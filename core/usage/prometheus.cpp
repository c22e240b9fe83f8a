#include "core/base/wording.h"
#include "core/formats/prometheusreply.h"
#include "core/usage/recorder.h"
#include <QRegularExpression>

#include <cmath>

namespace nodefit {
namespace {

QString seriesName(const YamlNode& labels, const QString& fallback)
{
    QStringList parts;
    for (const QStringView key : {u"annotation_hub_jupyter_org_username", u"user", u"pod", u"name"}) {
        if (labels.find(key))
            return (labels.find(u"namespace") ? labels[u"namespace"].text + u'/' : QString()) + labels[key].text;
    }
    for (const YamlNode& label : labels.children) {
        if (label.key != "__name__" && label.key != "resource")
            parts.append(label.key + u'=' + label.text);
    }
    return parts.isEmpty() ? fallback : parts.join(u',');
}

std::optional<UsageUnit> statedUnit(const YamlNode& labels)
{
    const QString& metric = labels[u"__name__"].text;
    if (metric.endsWith(u"_total"))
        throw InputError(Tr::tr("%1 is a counter; query rate(%1[5m]) instead").arg(metric), labels.line);
    if ((metric.endsWith(u"_bytes") && (metric.contains(u"mem") || metric.contains(u"rss"))) ||
        labels[u"resource"].text == u"memory")
        return UsageUnit{{}, Resource::Memory, 1};
    if (metric.endsWith(u"_cores") || metric.contains(u"cpu_usage_seconds") || labels[u"resource"].text == u"cpu")
        return UsageUnit{{}, Resource::Cpu, 1};
    return {};
}

/// Takes one series of a reply at a time.
class RangeReader {
public:
    explicit RangeReader(Recorder& recorder) : m_recorder(recorder) {}

    void take(const PrometheusSeries& record)
    {
        const YamlNode& labels = record.labels;
        const SeriesRole role = roleOf(labels);
        if (role == SeriesRole::Other)
            return;
        const UsageUnit unit = unitOf(labels);
        OpenSeries& series = seriesOf(labels);
        const QString& core = labels[u"cpu"].text;
        Track& track = core.isEmpty() || core == u"total" || unit.resource != Resource::Cpu ? series.of(unit.resource)
                                                                                            : series.core(core);
        for (const auto& [time, number] : record.samples) {
            const double value = number * unit.factor;
            if (m_answered && unit.resource == Resource::Memory && value < 1000 && value > std::floor(value))
                throw InputError(Tr::tr("%1 is no number of bytes. If this is CPU, its unit is cores").arg(value));
            if (std::isnan(value))
                ++m_recorder.skippedValues;
            else if (role == SeriesRole::Usage)
                m_recorder.add(track, time, value);
            else if (value > 0 && value < 1e15)
                series.request[unit.resource] = qRound64(value * (unit.resource == Resource::Cpu ? milliPerCore : 1));
        }
    }

private:
    enum class SeriesRole { Usage, Request, Other };

    SeriesRole roleOf(const YamlNode& labels)
    {
        static const QRegularExpression notUsage(
            "limit|_spec_|quota|allocatable|allocated|capacity|^machine_|recommendation|reserv|available|free|"
            "total_bytes|cache|swap|buffers|virtual",
            QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression usage("usage|used|working_set|rss|resident",
                                              QRegularExpression::CaseInsensitiveOption);
        const QString& metric = labels[u"__name__"].text;
        const QString& resource = labels[u"resource"].text;
        // Only requests and limits have this label, and a sum drops the name that would tell them apart.
        const bool isRequest = metric.contains(u"resource_request") || (metric.isEmpty() && !resource.isEmpty());
        if (metric.contains(notUsage)) {
            noteOnce(Tr::tr("%1 is not usage, and was passed over.").arg(cited(metric)));
            return SeriesRole::Other;
        }
        if (!resource.isEmpty() && resource != u"cpu" && resource != u"memory") {
            noteOnce(Tr::tr("The series of %1 were passed over.").arg(cited(resource)));
            return SeriesRole::Other;
        }
        if (isRequest && metric.isEmpty())
            noteOnce(Tr::tr(
                "Series with the label resource are requests or limits, and not usage. They were taken as requests."));
        if (!isRequest && !metric.isEmpty() && !metric.contains(usage))
            noteOnce(Tr::tr("%1 was taken for usage.").arg(cited(metric)));
        return isRequest ? SeriesRole::Request : SeriesRole::Usage;
    }

    void noteOnce(const QString& note)
    {
        constexpr qsizetype maxNotes = 20;
        if (m_recorder.notes.size() < maxNotes && !m_recorder.notes.contains(note))
            m_recorder.notes.append(note);
    }

    UsageUnit unitOf(const YamlNode& labels)
    {
        if (const std::optional<UsageUnit> stated = statedUnit(labels))
            return *stated;
        if (!m_answered)
            m_answered = m_recorder.unitOf(Tr::tr("these series"));
        return *m_answered;
    }

    OpenSeries& seriesOf(const YamlNode& labels)
    {
        OpenSeries& whole = m_recorder.series(seriesName(labels, m_recorder.stem));
        if (!labels.find(u"pod") && !labels.find(u"user") && !labels.find(u"annotation_hub_jupyter_org_username"))
            return whole;
        // cAdvisor's pause container has no name but an image, and the pod's own total has neither.
        const QString& name = labels[u"container"].text.isEmpty() ? labels[u"image"].text : labels[u"container"].text;
        return whole.container(name);
    }

    Recorder& m_recorder;
    std::optional<UsageUnit> m_answered;
};

} // namespace

bool readPrometheus(TextSource& source, Recorder& recorder)
{
    RangeReader reader(recorder);
    return readPrometheusReply(source, recorder.notes, std::bind_front(&RangeReader::take, &reader));
}

} // namespace nodefit
