#include "core/hub/recut.h"

#include "core/fit/shares.h"

#include <bit>

namespace nodefit {
namespace {

using enum Resource;

/// A part of a node, and how it is cut.
struct NodeShare {
    qint64 part;
    qint64 whole;
    Ratio oversubscribe;
    /// How far a figure may be from it, and still be taken to mean it.
    double tolerance;
};

/// Files do not say what their figures were cut from, so the fraction has to be recognised. People halve nodes, or part
/// them among a few; other fractions lie too close together for more than a little drift.
QList<NodeShare> likelyShares(const Pool& pool, const Sharing& sharing)
{
    constexpr double wide = 0.06;
    constexpr double narrow = 0.015;
    QList<NodeShare> shares;
    for (const Choice& choice : pool.menu.choices)
        shares.append({choice.memory.value, pool.memory().value, sharing.factorOf(choice), wide});
    for (qint64 users = 1; users <= 256; users += users < 16 ? 1 : users) {
        const double tolerance = users <= 4 || std::has_single_bit(quint64(users)) ? wide : narrow;
        shares.append({1, users, unity, tolerance});
        if (sharing.oversubscribe != unity && tolerance == wide)
            shares.append({1, users, sharing.oversubscribe, tolerance});
    }
    return shares;
}

class Recutter {
public:
    explicit Recutter(const Recut& job)
        : m_job(job), m_from(roomOf(job.from, job.plan.sharing)), m_to(roomOf(job.to, job.plan.sharing))
    {
    }

    WrittenSizes recut(Resource resource, const WrittenSizes& sizes)
    {
        const bool isGuaranteed = sizes.guarantee.amount() > 0;
        const WrittenSize& old = isGuaranteed ? sizes.guarantee : sizes.limit;
        if (old.amount() == 0)
            return sizes;
        const qint64 most = largestThatFits(resource, old);
        const qint64 wanted = wantedFor(resource, old);
        const qint64 fine = finenessOf(resource);
        if (old.isAsGoodAs(wanted) && scaled(old.amount(), 1, fine, Rounding::Up) * fine <= most)
            return sizes;

        const WrittenSize fresh = old.changedTo(std::min(wanted, most));
        if (!isGuaranteed)
            return {sizes.guarantee, fresh};
        if (sizes.limit.amount() == 0)
            return {fresh, sizes.limit};
        const qint64 limit =
            limitFor(resource, sizes.limit, scaled(sizes.limit.amount(), fresh.amount(), old.amount()));
        if (sizes.limit.amount() == old.amount() && sizes.limit.value().site == old.value().site)
            return {fresh, fresh};
        const WrittenSize below = sizes.limit.changedTo(limit);
        return {fresh, below.amount() < fresh.amount() ? sizes.limit.changedTo(limit, Rounding::Up) : below};
    }

private:
    /// A limit of the whole node stays that, and does not follow the rounding of each guarantee.
    qint64 limitFor(Resource resource, const WrittenSize& old, qint64 byRatio) const
    {
        const qint64 fine = finenessOf(resource);
        const qint64 whole = scaled(m_to.available[resource], fine, 1);
        if (resource == Cpu && old.amount() / fine > m_from.available[resource] / 10 * 9 &&
            std::abs(whole - byRatio) <= whole / 200)
            return whole;
        return old.amount() / fine <= m_from.advertised[resource]
                   ? std::min(byRatio, scaled(m_to.advertised[resource], fine, 1))
                   : byRatio;
    }

    qint64 amountOf(const NodeShare& share, Resource resource, const Pool& pool, const Room& room) const
    {
        Sharing sharing = m_job.plan.sharing;
        sharing.oversubscribe = share.oversubscribe;
        const Bytes size(std::max<qint64>(1, scaled(pool.memory().value, share.part, share.whole)));
        return scaled(shareOf({size}, pool, room, sharing).request[resource], finenessOf(resource), 1);
    }

    double distance(const NodeShare& share, Resource resource, qint64 amount) const
    {
        return std::abs(double(amount) / double(std::max<qint64>(1, amountOf(share, resource, m_job.from, m_from))) -
                        1);
    }

    std::optional<NodeShare> recognised(Resource resource, qint64 amount) const
    {
        QList<NodeShare> shares = likelyShares(m_job.from, m_job.plan.sharing);
        shares.removeIf([&](const NodeShare& share) { return distance(share, resource, amount) > share.tolerance; });
        if (shares.isEmpty())
            return {};
        return std::ranges::min(shares, {}, [&](const NodeShare& share) { return distance(share, resource, amount); });
    }

    std::optional<NodeShare> shareMeantBy(Resource resource, const WrittenSize& size) const
    {
        if (m_memoryShare && distance(*m_memoryShare, resource, size.amount()) <= m_memoryShare->tolerance)
            return m_memoryShare;
        const std::optional<NodeShare> share = recognised(resource, size.amount());
        const qint64 amount = size.amount() / finenessOf(resource);
        // Between what is available and what is advertised lies only a wish for the whole node.
        if (m_job.countAtMost == 0 && amount > m_from.available[resource] && amount <= m_from.advertised[resource])
            return NodeShare{1, 1, unity, 0};
        if (!share || !size.isRound())
            return share;
        // A figure that somebody picked stays, unless it just misses a few users on a node.
        const bool justMisses =
            share->part == 1 && share->whole <= 4 && m_job.countAtMost < share->whole &&
            m_from.highSchedulable[resource] / std::max<qint64>(1, m_job.request[resource]) < share->whole;
        return justMisses ? share : std::nullopt;
    }

    qint64 wantedFor(Resource resource, const WrittenSize& size)
    {
        const std::optional<NodeShare> share = shareMeantBy(resource, size);
        if (resource == Memory && !size.isRound())
            m_memoryShare = share;
        return share ? amountOf(*share, resource, m_job.to, m_to)
                     : scaled(size.amount(), m_to.available[resource], std::max<qint64>(1, m_from.available[resource]));
    }

    /// The pod's other containers take their part first.
    qint64 largestThatFits(Resource resource, const WrittenSize& size) const
    {
        const qint64 users =
            m_job.from == m_job.to ? m_job.count : std::max(m_job.count, std::min<qint64>(1, m_job.countAtMost));
        const qint64 others = m_job.request[resource] - scaled(size.amount(), 1, finenessOf(resource), Rounding::Up);
        const qint64 room = users > 0 ? m_to.schedulable[resource] / users - std::max<qint64>(0, others) : 0;
        return room > 0 ? scaled(room, finenessOf(resource), 1) : unlimited;
    }

    const Recut& m_job;
    Room m_from;
    Room m_to;
    std::optional<NodeShare> m_memoryShare;
};

} // namespace

std::pair<WrittenSizes, WrittenSizes> Recut::of(const WrittenSizes& memory, const WrittenSizes& cpu) const
{
    Recutter recutter(*this);
    const WrittenSizes newMemory = recutter.recut(Memory, memory);
    return {newMemory, recutter.recut(Cpu, cpu)};
}

} // namespace nodefit
