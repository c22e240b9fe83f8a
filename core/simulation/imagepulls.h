#pragma once

#include "core/model/workload.h"

#include <vector>

namespace nodefit {

/// When each node has each workload's image.
class ImagePulls {
public:
    ImagePulls(const QList<PlannedWorkload>& workloads, Seconds pull);

    /// A node that has always run has every image, and is never noted here.
    void noteBooted(int node, double time);
    /// Gives the time at which a pod that is bound now can start. The first to need an image starts its pull, unless
    /// the pre-puller has.
    double startOf(int workload, int node, double now);

private:
    struct Node {
        double readyAt = -std::numeric_limits<double>::infinity();
        std::vector<std::pair<int, double>> pulls;
    };

    const QList<PlannedWorkload>& m_workloads;
    double m_seconds;
    /// For each workload, the first that has its image.
    std::vector<int> m_images;
    std::vector<Node> m_nodes;
};

} // namespace nodefit
