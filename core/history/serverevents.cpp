#include "core/history/serverevents.h"

#include "core/base/wording.h"
#include "core/history/historyrecorder.h"

#include <map>

namespace nodefit {

void ServerEvents::add(Kind kind, double time, QStringView user, QStringView server, double wait)
{
    if (std::ssize(m_events) >= 2 * maxStays)
        throw InputError(Tr::tr("more than %1 stays").arg(maxStays));
    m_events.push_back({time, qHashMulti(0, user, server), float(wait), kind});
}

void ServerEvents::addStaysTo(HistoryRecorder& recorder)
{
    if (m_events.empty())
        return;
    std::ranges::stable_sort(m_events, {}, &Event::time);
    const int shape = recorder.shapeOf({});
    std::map<size_t, double> running;
    QSet<size_t> seen;
    qint64 unended = 0;
    const auto stopAll = [&](double time) {
        for (const auto& [server, start] : std::exchange(running, {}))
            recorder.addStay(start, time, shape);
    };
    for (; !m_events.empty(); m_events.pop_front()) {
        const auto [time, server, wait, kind] = m_events.front();
        recorder.cover(time);
        // A server that is first heard of while it runs was there before the log began.
        if (kind != Kind::Start && kind != Kind::StopAll && !seen.contains(server))
            running[server] = -qInf();
        seen.insert(server);
        const auto open = running.find(server);
        // Files that overlap have the same line twice.
        if (kind == Kind::Start && open != running.end() && open->second == time - wait)
            continue;
        if (kind == Kind::StopAll) {
            stopAll(time);
        } else if (kind != Kind::StillRunning && open != running.end()) {
            unended += kind == Kind::Start ? 1 : 0;
            recorder.addStay(open->second, std::max(open->second, time - wait), shape);
            running.erase(open);
        }
        if (kind == Kind::Start)
            running[server] = time - wait;
    }
    stopAll(qInf());
    // A log does not tell what ran before it, so its first start is not made to wait for an empty cluster.
    if (!recorder.log.stays.empty())
        recorder.log.facts.inPlaceAt = std::ranges::min(recorder.log.stays, {}, &Stay::start).start;
    if (unended > 0)
        recorder.note(
            Tr::tr("The record has no end for %n stay(s), which are taken to last until their user's next start.",
                   nullptr, int(unended)));
}

} // namespace nodefit
