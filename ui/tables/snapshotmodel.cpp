#include "ui/tables/snapshotmodel.h"

#include <algorithm>

namespace nodefit {

void SnapshotModel::moveTo(QStringList keys, const std::function<void()>& adopt)
{
    const int growth = int(keys.size() - m_keys.size());
    if (growth != 0) {
        const int first = int(std::ranges::mismatch(std::as_const(m_keys), std::as_const(keys)).in1 - m_keys.cbegin());
        if (growth > 0)
            beginInsertRows({}, first, first + growth - 1);
        else
            beginRemoveRows({}, first, first - growth - 1);
    }
    m_keys = std::move(keys);
    adopt();
    if (growth > 0)
        endInsertRows();
    else if (growth < 0)
        endRemoveRows();
    if (!m_keys.isEmpty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

} // namespace nodefit
