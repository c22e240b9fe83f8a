#pragma once

#include <QStringView>

#include <deque>

namespace nodefit {

class HistoryRecorder;

/// Makes stays of the starts and stops that a hub has logged, in whatever order its files have them.
class ServerEvents {
public:
    enum class Kind { Stop, StopAll, Start, StillRunning };

    /// A start's time is that at which the server was ready, after `wait`.
    void add(Kind kind, double time, QStringView user = {}, QStringView server = {}, double wait = 0);
    void addStaysTo(HistoryRecorder& recorder);

private:
    struct Event {
        double time;
        size_t server;
        float wait;
        Kind kind;
    };

    std::deque<Event> m_events;
};

} // namespace nodefit
