#include "core/menu/evictions.h"

#include <cmath>
#include <map>

namespace nodefit {

namespace {

class KubeletReplay {
public:
    KubeletReplay(const MeasuredStays& record, const Resources& room, qsizetype splitStep)
        : m_record(record), m_room(room), m_split(splitStep)
    {
        constexpr qsizetype maxStretches = 600;
        m_result.fullest.resize(size_t(std::min(maxStretches, record.steps)));
    }

    Pressure run(const std::vector<Replay::Seat>& seats, std::optional<Bytes> limit)
    {
        std::map<int, std::vector<Server>> nodes;
        for (size_t index = 0; index < seats.size(); ++index)
            nodes[seats[index].node].push_back(serverOf(m_record.stays[index], seats[index], limit));
        for (auto& [node, servers] : nodes) {
            if (node >= 0) {
                evictOn(servers);
                countCpuOn(servers);
            }
            std::ranges::for_each(servers, std::bind_front(&KubeletReplay::count, this));
        }
        m_result.peakShare = std::ranges::max(m_result.fullest) / double(m_room[Resource::Memory]);
        return m_result;
    }

private:
    /// It runs in the steps from `from` to before `to`.
    struct Server {
        const MeasuredStay* stay;
        qsizetype from;
        qsizetype to;
        /// It is what ends it at `to`, or null if its user leaves.
        qint64 Harm::* cause = nullptr;

        float memoryAt(qsizetype step) const { return stay->memory[step - stay->firstStep]; }
    };

    Server serverOf(const MeasuredStay& stay, const Replay::Seat& seat, std::optional<Bytes> limit) const
    {
        Server server{&stay, stay.firstStep, stay.firstStep + stay.memory.size()};
        if (limit && stay.peak > float(limit->value)) {
            const auto over = std::ranges::find_if(stay.memory, [&](float each) { return each > float(limit->value); });
            server.to = stay.firstStep + (over - stay.memory.begin());
            server.cause = &Harm::limitKills;
        }
        if (seat.node >= 0 && seat.since > stay.start)
            server.from =
                std::clamp(qsizetype(std::ceil((seat.since - m_record.start) / m_record.step)), server.from, server.to);
        return server;
    }

    void addUp(const std::vector<Server>& servers, QList<float> MeasuredStay::* samples)
    {
        m_first = std::ranges::min(servers, {}, &Server::from).from;
        m_sums.assign(size_t(std::ranges::max(servers, {}, &Server::to).to - m_first), 0);
        for (const Server& server : servers) {
            const QList<float>& values = server.stay->*samples;
            for (qsizetype step = server.from; step < server.to && !values.isEmpty(); ++step)
                m_sums[step - m_first] += values[step - server.stay->firstStep];
        }
    }

    /// The kubelet takes the pod that is most above its request. Where all ask for the same, that is the largest.
    void evictOn(std::vector<Server>& servers)
    {
        std::ranges::stable_sort(servers, {}, &Server::from);
        addUp(servers, &MeasuredStay::memory);
        const auto room = double(m_room[Resource::Memory]);
        std::vector<Server*> running;
        auto next = servers.begin();
        for (qsizetype step = m_first; step < m_first + std::ssize(m_sums); ++step) {
            double& fullest = m_result.fullest[step * std::ssize(m_result.fullest) / m_record.steps];
            fullest = std::max(fullest, m_sums[step - m_first]);
            while (m_sums[step - m_first] > room) {
                for (; next != servers.end() && next->from <= step; ++next)
                    running.push_back(&*next);
                std::erase_if(running, [&](const Server* each) { return each->to <= step; });
                if (running.empty())
                    break;
                Server& largest = *std::ranges::max(running, {}, [&](Server* each) { return each->memoryAt(step); });
                for (qsizetype later = step; later < largest.to; ++later)
                    m_sums[later - m_first] -= largest.memoryAt(later);
                largest.to = step;
                largest.cause = &Harm::evictions;
            }
        }
    }

    void countCpuOn(const std::vector<Server>& servers)
    {
        if (std::ranges::all_of(servers, [](const Server& each) { return each.stay->cpu.isEmpty(); }))
            return;
        addUp(servers, &MeasuredStay::cpu);
        const auto steps = std::ranges::count_if(m_sums, [&](double cores) { return cores > inCores(m_room.cpu()); });
        m_result.hoursShortOfCpu =
            m_result.hoursShortOfCpu.value_or(0) + double(steps) * m_record.step / secondsPerHour;
    }

    void count(const Server& server)
    {
        ++m_result.whole.stays;
        m_result.earlier.stays += server.stay->firstStep < m_split ? 1 : 0;
        m_result.later.stays += server.to + (server.cause ? 1 : 0) > m_split ? 1 : 0;
        if (!server.cause)
            return;
        ++(m_result.whole.*server.cause);
        Harm& part = server.to < m_split ? m_result.earlier : m_result.later;
        ++(part.*server.cause);
    }

    const MeasuredStays& m_record;
    const Resources& m_room;
    qsizetype m_split;
    Pressure m_result;
    /// It has what one node's users want at each step, from `m_first` on.
    std::vector<double> m_sums;
    qsizetype m_first = 0;
};

} // namespace

Pressure pressureOf(const MeasuredStays& record, const std::vector<Replay::Seat>& seats, const Resources& room,
                    std::optional<Bytes> limit, qsizetype splitStep)
{
    return KubeletReplay(record, room, splitStep).run(seats, limit);
}

} // namespace nodefit
