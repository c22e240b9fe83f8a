#include "core/history/history.h"

#include "core/base/wording.h"
#include "core/formats/files.h"
#include "core/history/historyrecorder.h"

namespace nodefit {

StayLog readHistory(const QStringList& paths, Progress& progress)
{
    static constexpr std::array readers{readHubLog, readEventLog, readPrometheusHistory, readStayTable,
                                        readGrafanaHistory};
    HistoryRecorder recorder;
    const auto* kind = readers.end();
    for (const QString& path : paths) {
        recorder.log.files.append(displayPath(path));
        withTextOf(path, progress, [&](TextSource& source) {
            const auto* reader = std::ranges::find_if(readers, [&](auto read) { return read(source, recorder); });
            if (reader == readers.end())
                throw InputError(
                    Tr::tr("this is no history. nodefit reads Prometheus's range replies, Grafana's CSV, a "
                           "hub's log or event log, and a CSV whose header has the columns start and end"));
            if (kind != readers.end() && kind != reader)
                throw InputError(Tr::tr("this is another kind of history than the file before it, so the same servers "
                                        "would count twice. Give one kind"));
            kind = reader;
        });
    }
    try {
        return recorder.finish();
    } catch (const InputError& error) {
        throw error.inFile(recorder.log.files.value(0));
    }
}

QString historyQueries()
{
    return R"(# Stays and their sizes. At a step of 5 minutes a reply holds 38 days, so fetch a term in parts.
curl -G "$PROMETHEUS/api/v1/query_range" -o stays.json -d step=5m \
  -d start=2026-09-01T00:00:00Z -d end=2026-10-01T00:00:00Z --data-urlencode \
  'query=max by (namespace, pod, uid) (kube_pod_container_resource_requests{resource="memory", container="notebook"})'

# The same with this query adds the real waits for a node.
{__name__=~"kube_pod_created|kube_pod_status_scheduled_time", pod=~"jupyter-.*"}

# Without series for each pod, this query gives a plain curve.
max by (namespace) (jupyterhub_running_servers)

# The hub's log has stays and real waits, but no sizes.
kubectl logs --namespace "$HUB" deployment/hub > hub.log
)";
}

} // namespace nodefit
