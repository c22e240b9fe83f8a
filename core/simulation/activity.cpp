#include "core/simulation/activity.h"

#include "core/base/wording.h"
#include "core/model/defaults.h"
#include "core/model/hub.h"
#include "core/planfile/fieldedits.h"
#include "core/units/display.h"
#include "core/workloads/resolve.h"

#include <QFileInfo>
#include <QHash>
#include <QSet>

#include <cmath>
#include <numeric>
#include <random>

namespace nodefit {
namespace {

/// Says which of the plan's workloads each shape of a record is.
class ShapeMatcher {
public:
    ShapeMatcher(const StayLog& log, const Plan& plan, QStringList& notes)
        : m_plan(plan), m_resolver(plan), m_notes(notes)
    {
        // A plan that has a hub may be about a new menu for it.
        bool namesChoices = false;
        forEachDemand(plan, [&](const Demand& each) { namesChoices |= each.choice.has_value(); });
        m_hubs = namesChoices ? QStringList() : hubNames(plan);
        m_namesHub =
            std::ranges::any_of(log.shapes, [this](const RecordedShape& each) { return !hubIn(each.hub).isEmpty(); });
        QStringList spaces;
        for (const RecordedShape& each : log.shapes) {
            if (!each.hub.isEmpty() && !spaces.contains(each.hub))
                spaces.append(each.hub);
        }
        if (m_namesHub || spaces.size() < 2)
            return;
        if (!m_hubs.isEmpty())
            throw InputError(Tr::tr("this is the history of the namespaces %1, and none is named like a hub of the "
                                    "plan. Give the hub its namespace's name, or ask for that namespace alone")
                                 .arg(someOf(spaces)),
                             0, log.files.value(0));
        note(Tr::tr("The record has %1 namespaces, which are all replayed.").arg(spaces.size()));
    }

    /// It is unset for a hub that the plan does not have.
    std::optional<PlannedWorkload> workloadOf(const RecordedShape& shape)
    {
        std::optional<Demand> demand =
            shape.name.isEmpty() ? demandFrom(shape.hub, shape.memory) : demandNamed(shape.name);
        if (!demand)
            return {};
        demand->node = onlyPoolOf(*demand);
        const QList<PlannedWorkload> parts = m_resolver.resolve(*demand);
        if (parts.size() > 1)
            throw InputError(
                Tr::tr("a row is one pod, so name %1 or %2").arg(parts.first().id.key, parts.last().id.key));
        if (shape.name.isEmpty() && !shape.memory)
            note(Tr::tr("Where the record has no size, a server is taken to be %1.").arg(cited(parts.first().label)));
        return parts.first();
    }

private:
    using Offer = std::pair<Demand, Bytes>;

    void note(const QString& sentence)
    {
        constexpr qsizetype maxNotes = 12;
        if (!m_notes.contains(sentence) && m_notes.size() < maxNotes)
            m_notes.append(sentence);
    }

    QString hubIn(const QString& space) const
    {
        const auto isIts = [&](const QString& hub) { return !space.isEmpty() && hub.section(u'/', -1) == space; };
        return std::ranges::count_if(m_hubs, isIts) == 1 ? *std::ranges::find_if(m_hubs, isIts) : QString();
    }

    /// Gives the hub for a record that names none of the plan's.
    QString onlyHub() const
    {
        QSet<QString> named;
        forEachDemand(m_plan, [&](const Demand& each) { named.insert(each.hub); });
        named.remove({});
        if (m_hubs.size() > 1 && named.size() != 1)
            throw InputError(
                Tr::tr("the record does not say which of %1 it is of. Open that hub alone, or give it a period")
                    .arg(someOf(m_hubs)));
        return m_hubs.size() == 1 ? m_hubs.first() : *named.begin();
    }

    std::optional<Demand> demandNamed(const QString& name)
    {
        const Demand demand = demandFor(m_plan, name, Notation::cell(QLocale::c()));
        if (demand.choice && demand.choice->value < mebibyte)
            throw InputError(Tr::tr("a choice must be at least 1 MiB"));
        return demand.choice && !m_hubs.isEmpty() && defaultNode(m_plan) < 0 ? demandFrom({}, demand.choice) : demand;
    }

    /// The default comes first, and then what has no GPU.
    QList<Offer> offersOf(const Hub& hub) const
    {
        const HubSelection& usual = hub.select({}, {});
        QList<Offer> offers{{hub.demandFor(usual), usual.workload.request.memory()}};
        for (const bool hasGpus : {false, true}) {
            for (const HubSelection& each : hub.selections) {
                if (!each.isRefused && (each.workload.request[Resource::Gpus] > 0) == hasGpus)
                    offers.append({hub.demandFor(each), each.workload.request.memory()});
            }
        }
        return offers;
    }

    QList<Offer> offersOfMenu() const
    {
        QList<Demand> lines;
        forEachDemand(m_plan, [&](const Demand& each) {
            if (each.choice)
                lines.append({{}, each.choice});
        });
        if (const int pool = defaultNode(m_plan); pool >= 0)
            lines.append({{}, m_plan.nodes[pool].menu.choices[defaultChoice(m_plan.nodes[pool])].memory});
        for (const Pool& pool : m_plan.nodes) {
            for (const Choice& choice : pool.menu.choices)
                lines.append({{}, choice.memory});
        }
        if (lines.isEmpty())
            throw InputError(Tr::tr("this is the history of a hub, and the plan has neither a hub nor memory choices"));
        QList<Offer> offers;
        for (const Demand& line : std::as_const(lines)) {
            const PlannedWorkload choice = m_resolver.resolve(line).first();
            const auto home = std::ranges::find(m_plan.nodes, choice.restrictions().onlyPool, &Pool::name);
            const std::optional<Workload> sized =
                home == m_plan.nodes.end() ? std::nullopt : sizedOn(choice, *home, templateOf(*home, m_plan), m_plan);
            offers.append({line, sized ? sized->request.memory() : *line.choice});
        }
        return offers;
    }

    std::optional<Demand> demandFrom(const QString& space, std::optional<Bytes> memory)
    {
        if (m_namesHub && hubIn(space).isEmpty()) {
            note(Tr::tr("The stays in namespaces that are named like no hub of the plan were passed over."));
            return {};
        }
        const QString hub = m_hubs.isEmpty() ? QString() : m_namesHub ? hubIn(space) : onlyHub();
        if (!m_offers.contains(hub))
            m_offers.insert(hub, m_hubs.isEmpty() ? offersOfMenu() : offersOf(*hubNamed(m_plan, hub)));
        const QList<Offer>& offers = m_offers[hub];
        if (!memory)
            return offers.first().first;
        const auto distance = [&](const Offer& each) {
            return std::abs(std::log(double(each.second.value + 1) / double(memory->value + 1)));
        };
        const Offer nearest = std::ranges::min(offers, {}, distance);
        if (distance(nearest) > 0.05)
            note(Tr::tr("Servers that asked for %1 are replayed as %2, which asks for %3.")
                     .arg(displayBytes(*memory), cited(m_resolver.resolve(nearest.first).first().label),
                          displayBytes(nearest.second)));
        return nearest.first;
    }

    /// Gives the pool that the plan's demand keeps all of this workload to. It is empty if there is none.
    QString onlyPoolOf(const Demand& wanted) const
    {
        QSet<QString> pools;
        for (const Demand& each : m_plan.demand) {
            if (m_resolver.subjectOf(each) == m_resolver.subjectOf(wanted))
                pools.insert(each.node);
        }
        return pools.size() == 1 ? *pools.begin() : QString();
    }

    const Plan& m_plan;
    const Resolver m_resolver;
    QStringList& m_notes;
    QStringList m_hubs;
    bool m_namesHub = false;
    QHash<QString, QList<Offer>> m_offers;
};

/// Each stay is dropped or repeated by chance. A repeated one comes up to a quarter of an hour later.
std::vector<Stay> withAttendance(const std::vector<Stay>& stays, const RecordFacts& record, const SyntheticUse& use)
{
    if (use.attending(std::ssize(stays)) > maxStays)
        throw InputError(Tr::tr("the starts must be at most %1").arg(maxStays));
    std::mt19937_64 engine(quint64(use.seed));
    std::vector<Stay> all;
    for (qint64 owed = million / 2; const Stay& stay : stays) {
        owed += use.attendance.value;
        for (bool isFirst = true; owed >= million; owed -= million, isFirst = false) {
            const double delay =
                isFirst || stay.start <= record.inPlaceAt ? 0 : double(engine() % (15 * secondsPerMinute));
            all.push_back({stay.start + delay, stay.end + delay, stay.workload});
        }
    }
    std::ranges::stable_sort(all, {}, &Stay::start);
    return all;
}

void addPeopleAndWaits(RecordFacts& record, const StayLog& log, const QSet<QString>& spaces)
{
    std::vector<float> waits;
    for (const QString& space : spaces) {
        const RecordedHub hub = log.hubs.value(space);
        if (hub.people > 0)
            record.people = record.people.value_or(0) + hub.people;
        waits.insert(waits.end(), hub.waits.begin(), hub.waits.end());
    }
    if (waits.empty())
        return;
    std::ranges::sort(waits);
    const qint64 count = std::ssize(waits);
    record.waits = {count, std::accumulate(waits.begin(), waits.end(), 0.0) / double(count),
                    waits[scaled(count, 95, 100, Rounding::Up) - 1], waits.back()};
}

} // namespace

QString StayLog::name() const
{
    const QString first = QFileInfo(files.value(0)).fileName();
    return files.size() > 1 ? Tr::tr("%1 and %2 more").arg(first).arg(files.size() - 1) : first;
}

Activity activityOf(const StayLog& log, const Plan& plan)
{
    Activity activity{.stays = log.stays, .name = log.name(), .isRecorded = true, .record = log.facts};
    ShapeMatcher matcher(log, plan, activity.record.notes);
    std::vector<bool> isUsed(log.shapes.size());
    for (const Stay& stay : log.stays)
        isUsed[stay.workload] = true;
    std::vector<int> positions;
    QSet<QString> replayed;
    for (const RecordedShape& shape : log.shapes) {
        try {
            const std::optional<PlannedWorkload> workload =
                isUsed[positions.size()] ? matcher.workloadOf(shape) : std::nullopt;
            const auto same = std::ranges::find_if(std::as_const(activity.workloads), [&](const PlannedWorkload& each) {
                return workload && each.isSameAs(*workload);
            });
            positions.push_back(workload ? int(same - activity.workloads.cbegin()) : -1);
            if (positions.back() == activity.workloads.size())
                activity.workloads.append(*workload);
            if (workload)
                replayed.insert(shape.hub);
        } catch (const InputError& error) {
            throw InputError(error.cause(), shape.line, log.files.value(0));
        }
    }
    addPeopleAndWaits(activity.record, log, replayed);
    for (Stay& stay : activity.stays)
        stay.workload = positions[stay.workload];
    std::erase_if(activity.stays, [](const Stay& stay) { return stay.workload < 0; });
    if (plan.use.attendance != unity)
        activity.stays = withAttendance(activity.stays, activity.record, plan.use);
    if (activity.stays.empty())
        throw InputError(Tr::tr("no stay is left to replay"), 0, log.files.value(0));
    qint64 inPlace = 0;
    for (const Stay& stay : activity.stays) {
        ++activity.workloads[stay.workload].count;
        inPlace += stay.start <= activity.record.inPlaceAt && activity.workloads[stay.workload].isUsersServer() ? 1 : 0;
    }
    if (inPlace > 0)
        activity.record.notes.append(
            Tr::tr("As the record begins, it has %n server(s) in place, with no wait.", nullptr, int(inPlace)));
    return activity;
}

} // namespace nodefit
