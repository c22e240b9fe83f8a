#include "core/base/wording.h"
#include "core/formats/plainnumber.h"
#include "core/formats/records.h"
#include "core/formats/timestamp.h"
#include "core/history/historyrecorder.h"
#include "core/usage/recorder.h"

#include <QRegularExpression>

#include <cmath>

namespace nodefit {

namespace {

/// Takes one series of a reply at a time.
class SeriesReader {
public:
    explicit SeriesReader(HistoryRecorder& recorder) : m_recorder(recorder) {}

    void take(const YamlNode& series)
    {
        checkPrometheusReply(series, m_recorder.log.facts.notes);
        if (!series.find(u"values"))
            throw InputError(series.find(u"value")
                                 ? Tr::tr("this is the reply for one moment. A history needs that of query_range")
                                 : Tr::tr("this is not a reply of Prometheus's query_range"));
        const YamlNode& labels = series[u"metric"];
        const QString& metric = labels[u"__name__"].text;
        const QString& owner = ownerIn(labels);
        readSamples(series[u"values"]);
        if (metric.endsWith(u"_total") && metric.contains(u"request"))
            throw InputError(Tr::tr("%1 counts requests, which tell of no stays").arg(cited(metric)));
        if (metric.endsWith(u"running_servers") || (owner.isEmpty() && metric.isEmpty()))
            addCurve(labels[u"namespace"].text);
        else if (owner.isEmpty() || metric.startsWith(u"jupyterhub_") != metric.startsWith(u"jupyterhub_user_"))
            m_recorder.note(Tr::tr("%1 tells of no stays, and was passed over.").arg(cited(metric)));
        else if (isOfUser(labels))
            addServer(labels, owner);
    }

private:
    using Meaning = SampledServers::Meaning;

    static const QString& ownerIn(const YamlNode& labels)
    {
        for (const QStringView key : {u"annotation_hub_jupyter_org_username", u"username", u"user"}) {
            if (labels.find(key))
                return labels[key].text;
        }
        return labels[u"pod"].text;
    }

    bool isOfUser(const YamlNode& labels)
    {
        const QString& pod = labels[u"pod"].text;
        const QString& container = labels[u"container"].text;
        if (!pod.isEmpty() && !pod.startsWith(u"jupyter-") && container != u"notebook") {
            m_recorder.note(
                Tr::tr("Pods that are not named jupyter-… and have no container notebook were passed over."));
            return false;
        }
        return true;
    }

    void readSamples(const YamlNode& values)
    {
        m_samples.clear();
        for (const YamlNode& pair : values.children) {
            if (pair.children.size() != 2)
                throw InputError(Tr::tr("a sample must be a time and a value"));
            if (const std::optional<double> value = plainDouble(pair.children[1].text); value && std::isfinite(*value))
                m_samples.emplace_back(parseTimestamp(pair.children[0].text), *value);
        }
    }

    void addCurve(const QString& hub)
    {
        for (const auto& [time, count] : m_samples)
            m_recorder.curves.add(hub, time, count);
    }

    /// The values of these two are times, and their difference is the wait for a node.
    void addMoment(size_t pod, const QString& hub, bool isCreation)
    {
        const auto other = m_moments.constFind(pod);
        if (other == m_moments.cend())
            m_moments.insert(pod, {m_samples.front().second, isCreation});
        else if (other->second != isCreation)
            m_recorder.addWait(std::abs(m_moments.take(pod).first - m_samples.front().second), hub);
    }

    static Meaning meaningOf(const YamlNode& labels)
    {
        const QString& metric = labels[u"__name__"].text;
        const bool isOfServer = (labels[u"container"].isNull() || labels[u"container"].text == u"notebook") &&
                                (labels[u"resource"].isNull() || labels[u"resource"].text == u"memory");
        return !isOfServer                   ? Meaning::Other
               : metric.contains(u"request") ? Meaning::Request
               : metric.isEmpty()            ? Meaning::Unknown
                                             : Meaning::Other;
    }

    void addServer(const YamlNode& labels, const QString& owner)
    {
        const QString& hub = labels[u"namespace"].text;
        const QString& metric = labels[u"__name__"].text;
        // A user's pod has the same name each time, so only its uid parts two stays that follow each other.
        const size_t key = qHashMulti(0, hub, owner, labels[u"pod"].text, labels[u"uid"].text);
        if (m_samples.empty())
            return;
        if (metric == u"kube_pod_created" || metric == u"kube_pod_status_scheduled_time")
            addMoment(key, hub, metric == u"kube_pod_created");
        const SampledServers::Server server{key, m_recorder.shapeOf({.hub = hub}), meaningOf(labels)};
        m_recorder.addPerson(owner, hub);
        for (size_t index = 1; index < m_samples.size(); ++index)
            m_recorder.samples.noteStep(m_samples[index].first - m_samples[index - 1].first);
        for (const auto& [time, value] : m_samples)
            m_recorder.samples.add(server, time, value);
    }

    HistoryRecorder& m_recorder;
    std::vector<std::pair<double, double>> m_samples;
    QHash<size_t, std::pair<double, bool>> m_moments;
};

} // namespace

bool readPrometheusHistory(TextSource& source, HistoryRecorder& recorder)
{
    if (!skipToJson(source))
        return false;
    SeriesReader reader(recorder);
    readJsonRecords(source,
                    {.listKeys = {"result"},
                     .take = [&](const YamlNode& series, bool) { onLine(series.line, [&] { reader.take(series); }); },
                     .check = [&](const YamlNode& reply) { checkPrometheusReply(reply, recorder.log.facts.notes); }});
    return true;
}

} // namespace nodefit
