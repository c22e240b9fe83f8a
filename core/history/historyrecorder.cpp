#include "core/history/historyrecorder.h"

#include "core/base/wording.h"

#include <cmath>
#include <numeric>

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

void HistoryRecorder::addWait(double seconds)
{
    if (seconds >= 0 && seconds < secondsPerDay && std::ssize(m_waits) < maxStays)
        m_waits.push_back(float(seconds));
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
    qint64 atBegin = 0;
    qint64 unended = 0;
    for (Stay& stay : log.stays) {
        beginsInMidUse |= std::isinf(stay.start);
        unended += std::isinf(stay.end) ? 1 : 0;
        stay = {std::max(stay.start, m_begin), std::min(stay.end, m_end), stay.workload};
        atBegin += stay.start == m_begin ? 1 : 0;
    }
    // People do not come in the same instant, so several that do were cut off there.
    if (atBegin > (beginsInMidUse ? 0 : 1))
        log.facts.inPlaceAt = m_begin;
    if (unended > 0)
        note(Tr::tr("The record ends during %n stay(s), which are taken to end with it.", nullptr, int(unended)));
}

void HistoryRecorder::sumUpWaits()
{
    if (m_waits.empty())
        return;
    std::ranges::sort(m_waits);
    const qint64 count = std::ssize(m_waits);
    log.facts.waits = {count, std::accumulate(m_waits.begin(), m_waits.end(), 0.0) / double(count),
                       m_waits[scaled(count, 95, 100, Rounding::Up) - 1], m_waits.back()};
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
    sumUpWaits();
    if (!m_people.isEmpty())
        log.facts.people = m_people.size();
    if (!std::ranges::is_sorted(log.stays, {}, &Stay::start))
        std::ranges::stable_sort(log.stays, {}, &Stay::start);
    log.facts.notes.removeDuplicates();
    return std::move(log);
}

} // namespace nodefit
