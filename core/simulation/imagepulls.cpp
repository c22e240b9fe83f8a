#include "core/simulation/imagepulls.h"

#include <cmath>

namespace nodefit {

ImagePulls::ImagePulls(const QList<PlannedWorkload>& workloads, Seconds pull)
    : m_workloads(workloads), m_seconds(double(pull.value))
{
    m_images.reserve(workloads.size());
    for (const PlannedWorkload& workload : workloads)
        m_images.push_back(
            int(std::ranges::find(workloads, workload.image, &PlannedWorkload::image) - workloads.begin()));
}

void ImagePulls::noteBooted(int node, double time)
{
    m_nodes.resize(std::max<size_t>(m_nodes.size(), node + 1));
    m_nodes[node] = {time};
}

double ImagePulls::startOf(int workload, int node, double now)
{
    if (m_seconds == 0 || size_t(node) >= m_nodes.size() || std::isinf(m_nodes[node].readyAt))
        return now;
    auto& [readyAt, pulls] = m_nodes[node];
    if (m_workloads[workload].isPrePulled)
        return std::max(now, readyAt + m_seconds);
    const auto pull = std::ranges::find(pulls, m_images[workload], &std::pair<int, double>::first);
    return pull == pulls.end() ? pulls.emplace_back(m_images[workload], now + m_seconds).second
                               : std::max(now, pull->second);
}

} // namespace nodefit
