#pragma once

#include "core/import/inventory.h"

namespace nodefit {

/// Which of their labels, or under Nomad of their meta, part machines of one type into pools of their own.
class LabelSplit {
public:
    LabelSplit(const QList<Pool>& hosts, const Inventory& inventory);

    /// The same for machines that belong together.
    QStringList signatureOf(const Pool& host) const;

private:
    /// Each with the values that workloads name, or with none if every value counts.
    QMap<QString, QStringList> m_keys;
};

/// Keeps those labels, meta and attributes of the pool that one more machine has too.
void keepCommonLabels(Pool& pool, const Pool& host);
/// Leaves to the plan's rules what they imply, and turns off the implied taints if the real nodes lack them.
void dropImplied(Pool& pool, const Inventory& inventory);

} // namespace nodefit
