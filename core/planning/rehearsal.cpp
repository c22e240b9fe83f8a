#include "core/planning/rehearsal.h"

#include <cmath>

namespace nodefit {

namespace {

/// Other nodes break ties differently, so what happens in some orders happens more or less often by chance alone.
double varianceOf(qint64 hits, qint64 orders)
{
    return 2 * double(hits) * double(orders - hits) / double(std::max<qint64>(1, orders));
}

qint64 withChance(qint64 hits, double variance)
{
    return hits + qint64(2 * std::sqrt(variance));
}

qint64 podsPendingAtPeak(const DrillRecord& record)
{
    qint64 pods = 0;
    for (const auto& [block, incidents] : record.blocks)
        pods += block.drill == Drill::Peak ? incidents.pods : 0;
    return pods;
}

void keepGravest(std::vector<Blockage>& blocks)
{
    std::ranges::sort(blocks);
    const auto subject = [](const Blockage& block) { return std::pair(block.drill, block.workload); };
    blocks.erase(std::ranges::unique(blocks, {}, subject).begin(), blocks.end());
}

} // namespace

Allowance::Allowance(const std::optional<DrillRecord>& today, const FleetRules& rules) : m_rules(rules), m_today(today)
{
    if (!today)
        return;
    for (const auto& [block, incidents] : today->blocks) {
        if (isToSurvive(block.drill, rules) || today->neverHolds(block.workload))
            continue;
        // Where pods crowd each other out, a loss spares one only in the orders in which it does not run at all.
        const bool isCrowdedOut = !today->holdsAll() &&
                                  (block.drill == Drill::NodeLoss || block.drill == Drill::ZoneLoss) &&
                                  today->blocks.contains({Drill::Steady, block.workload, Blockage::Harm::Pending});
        m_orders[block] =
            isCrowdedOut ? unlimited
                         : withChance(incidents.orders, varianceOf(incidents.orders, today->ordersOf(block.drill)));
    }
    if (!today->holdsAll())
        return;
    for (size_t loss = 0; loss < m_exposures.size(); ++loss) {
        qint64 hits = 0;
        double variance = 0;
        for (const auto& [workload, orders] : today->exposed[loss]) {
            hits += orders;
            variance += varianceOf(orders, today->ordersOf(Drill::NodeLoss));
        }
        m_exposures[loss] = withChance(hits, variance);
    }
    m_podsAtPeak = podsPendingAtPeak(*today) * 105 / 100;
}

bool Allowance::isJudged(const Blockage& block) const
{
    if (block.drill == Drill::Steady || block.drill == Drill::Move || isToSurvive(block.drill, m_rules) ||
        block.harm == Blockage::Harm::Stuck)
        return true;
    return m_today && m_today->ordersOf(block.drill) > 0 && !m_today->neverHolds(block.workload);
}

Regressions Allowance::exceededBy(const DrillRecord& record) const
{
    // A peak that does not fit today may not leave more of its pods without room, either.
    const qint64 podsAtPeak = podsPendingAtPeak(record);
    Regressions found;
    for (const auto& [block, incidents] : record.blocks) {
        const qint64 allowed = m_orders.contains(block) ? m_orders.at(block) : 0;
        // To make sure of a place beside a scheduler that packs takes many idle nodes, so that only gets a warning.
        const bool isNew = m_today && m_today->neverHolds(block.workload);
        if (isJudged(block) && allowed != unlimited &&
            ((isNew ? incidents.usualOrders : incidents.orders) > allowed ||
             (block.drill == Drill::Steady && record.neverHolds(block.workload)) ||
             (block.drill == Drill::Peak && podsAtPeak > m_podsAtPeak)))
            found.blocks.push_back(block);
    }
    for (size_t loss = 0; loss < m_exposures.size(); ++loss) {
        qint64 hits = 0;
        for (const auto& [workload, orders] : record.exposed[loss])
            hits += orders;
        found.exposesMore[loss] = hits > m_exposures[loss];
    }
    return found;
}

void Allowance::waive(const Regressions& regressions)
{
    for (const Blockage& block : regressions.blocks)
        m_orders[block] = unlimited;
    for (size_t loss = 0; loss < m_exposures.size(); ++loss)
        m_exposures[loss] = regressions.exposesMore[loss] ? unlimited : m_exposures[loss];
}

std::vector<Blockage> Rehearsal::blocksOf(Drill drill, bool ofToday) const
{
    const std::optional<DrillRecord>& record = ofToday ? today : proposed;
    std::vector<Blockage> blocks;
    if (!record)
        return blocks;
    for (const auto& [block, incidents] : record->blocks) {
        if (block.drill == drill && (drill != Drill::Steady || record->neverHolds(block.workload) ||
                                     (!ofToday && std::ranges::count(regressions.blocks, block) > 0)))
            blocks.push_back(block);
    }
    // A workload that does not run today gets through no drill today.
    if (ofToday && proposed && today->ordersOf(drill) > 0)
        std::ranges::copy_if(blocksOf(drill, false), std::back_inserter(blocks),
                             [&](const Blockage& block) { return today->neverHolds(block.workload); });
    for (const int workload : drill == Drill::Steady ? homeless : std::vector<int>())
        blocks.push_back({drill, workload, Blockage::Harm::Pending});
    keepGravest(blocks);
    return blocks;
}

std::optional<bool> Rehearsal::passes(Drill drill, bool ofToday) const
{
    const std::optional<DrillRecord>& record = ofToday ? today : proposed;
    // To keep what runs is a move that cannot fail.
    if (record && drill == Drill::Move && !ofToday && today)
        return blocksOf(drill, false).empty();
    return record && record->ordersOf(drill) > 0 ? std::optional(blocksOf(drill, ofToday).empty()) : std::nullopt;
}

std::vector<Blockage> Rehearsal::harms() const
{
    std::vector<Blockage> blocks = today ? regressions.blocks : std::vector<Blockage>();
    // A loss that is to be survived may fail today too, and a pod that cannot be evicted holds up any drain.
    std::erase_if(blocks, [&](const Blockage& block) {
        if (block.drill == Drill::Move && proposed->blocks.at(block).cause.kind == BlockageCause::Kind::NoDisruption)
            return true;
        const bool isLoss = block.drill == Drill::NodeLoss || block.drill == Drill::ZoneLoss;
        return today->neverHolds(block.workload) || (isLoss && today->blocks.contains(block));
    });
    keepGravest(blocks);
    return blocks;
}

bool Rehearsal::doesHarm() const
{
    return !harms().empty() || regressions.exposesMore[0] || regressions.exposesMore[1];
}

Rehearsal rehearseToday(const ClusterModel& model, const FleetRules& rules, Rehearser::Depth depth, Progress& progress)
{
    Rehearsal rehearsal;
    for (int workload = 0; workload < model.workloads.size(); ++workload) {
        if (model.workloads[workload].count > 0 &&
            std::ranges::none_of(model.offerings, [&](const Offering& each) { return each.takes(workload); }))
            rehearsal.homeless.push_back(workload);
    }
    if (model.runsToday()) {
        const SchedulingTable table(model.deployed ? *model.deployed : model);
        rehearsal.today = Rehearser(table, rules, progress).rehearseToday(depth);
    }
    return rehearsal;
}

Rehearsal rehearse(const SchedulingTable& table, const GroupCounts& nodes, const FleetRules& rules, Progress& progress)
{
    Rehearsal rehearsal = rehearseToday(table.model, rules, Rehearser::Depth::Whole, progress);
    rehearsal.proposed = Rehearser(table, rules, progress).rehearse(nodes);
    rehearsal.regressions = Allowance(rehearsal.today, rules).exceededBy(*rehearsal.proposed);
    return rehearsal;
}

} // namespace nodefit
