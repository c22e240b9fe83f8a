#include "core/history/historyrecorder.h"

#include "core/base/wording.h"

#include <cmath>

namespace nodefit {

int HistoryRecorder::shapeOf(const RecordedShape& shape)
{
    constexpr qsizetype maxShapes = 2000;
    const QString key = shape.hub.isEmpty() && !shape.memory
                            ? shape.name
                            : shape.hub + u'\n' + QString::number(shape.memory.value_or(Bytes()).value);
    if (const auto known = m_shapes.constFind(key); known != m_shapes.cend())
        return *known;
    if (log.shapes.size() >= (shape.name.isEmpty() ? maxShapes : maxShapes / 10))
        throw InputError(Tr::tr("more than %1 shapes").arg(log.shapes.size()));
    log.shapes.append(shape);
    return m_shapes[key] = int(log.shapes.size()) - 1;
}

void HistoryRecorder::addStay(double start, double end, int shape)
{
    if (std::ssize(log.stays) >= maxStays)
        throw InputError(Tr::tr("more than %1 stays").arg(maxStays));
    cover(start);
    cover(end);
    log.stays.push_back({start, end, shape});
}

void HistoryRecorder::addWait(double seconds, const QString& hub)
{
    std::vector<float>& waits = log.hubs[hub].waits;
    if (seconds >= 0 && seconds < secondsPerDay && std::ssize(waits) < maxStays)
        waits.push_back(float(seconds));
}

void HistoryRecorder::cover(double time)
{
    if (std::isfinite(time))
        std::tie(m_begin, m_end) = std::pair(std::min(m_begin, time), std::max(m_end, time));
}

void HistoryRecorder::note(const QString& sentence)
{
    constexpr qsizetype maxNotes = 10;
    if (log.facts.notes.size() < maxNotes && !log.facts.notes.contains(sentence))
        log.facts.notes.append(sentence);
}

void HistoryRecorder::closeOpenEnds()
{
    qint64 unended = 0;
    for (Stay& stay : log.stays) {
        beginsInMidUse |= std::isinf(stay.start);
        unended += std::isinf(stay.end) ? 1 : 0;
        stay = {std::max(stay.start, m_begin), std::min(stay.end, m_end), stay.workload};
    }
    if (unended > 0)
        note(Tr::tr("The record ends during %n stay(s), which are taken to end with it.", nullptr, int(unended)));
}

/// People do not come in the same instant, so several that do were cut off there. A timetable is told from that by
/// having such a crowd again later, or by being over within half a day.
bool HistoryRecorder::isCutOffAtItsBeginning() const
{
    const auto crowdAt = [this](double time) { return std::ranges::equal_range(log.stays, time, {}, &Stay::start); };
    const auto first = crowdAt(m_begin);
    if (beginsInMidUse || first.size() < 2)
        return beginsInMidUse && !first.empty();
    for (auto stay = first.end(); stay != log.stays.end(); stay = crowdAt(stay->start).end()) {
        if (crowdAt(stay->start).size() >= std::max<size_t>(2, first.size() / 2))
            return false;
    }
    return first.size() < log.stays.size() || m_end - m_begin >= secondsPerDay / 2.0;
}

StayLog HistoryRecorder::finish()
{
    events.addStaysTo(*this);
    samples.addStaysTo(*this);
    if (log.stays.empty())
        curves.addStaysTo(*this);
    if (log.stays.empty() || std::isinf(m_begin))
        throw InputError(
            Tr::tr("no server runs in it: the query matched nothing, or the file has no start and no stop"));
    closeOpenEnds();
    for (const auto& [hub, people] : m_people.asKeyValueRange())
        log.hubs[hub].people = people.size();
    if (!std::ranges::is_sorted(log.stays, {}, &Stay::start))
        std::ranges::stable_sort(log.stays, {}, &Stay::start);
    if (isCutOffAtItsBeginning())
        log.facts.inPlaceAt = m_begin;
    log.facts.notes.removeDuplicates();
    return std::move(log);
}

} // namespace nodefit
