#include "core/base/wording.h"
#include "core/formats/prometheusreply.h"
#include "core/history/historyrecorder.h"

#include <cmath>

namespace nodefit {

namespace {

/// Takes one series of a reply at a time.
class SeriesReader {
public:
    explicit SeriesReader(HistoryRecorder& recorder) : m_recorder(recorder) {}

    void take(const PrometheusSeries& series)
    {
        const YamlNode& labels = series.labels;
        const QString& metric = labels[u"__name__"].text;
        const QString& owner = ownerIn(labels);
        m_samples = series.samples;
        std::erase_if(m_samples, [](const auto& sample) { return !std::isfinite(sample.value); });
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
            m_moments.insert(pod, {m_samples.front().value, isCreation});
        else if (other->second != isCreation)
            m_recorder.addWait(std::abs(m_moments.take(pod).first - m_samples.front().value), hub);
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
            m_recorder.samples.noteStep(m_samples[index].time - m_samples[index - 1].time);
        for (const auto& [time, value] : m_samples)
            m_recorder.samples.add(server, time, value);
    }

    HistoryRecorder& m_recorder;
    std::vector<PrometheusSeries::Sample> m_samples;
    QHash<size_t, std::pair<double, bool>> m_moments;
};

} // namespace

bool readPrometheusHistory(TextSource& source, HistoryRecorder& recorder)
{
    SeriesReader reader(recorder);
    return readPrometheusReply(source, recorder.log.facts.notes, std::bind_front(&SeriesReader::take, &reader));
}

} // namespace nodefit
