#include "ui/tables/groupedheader.h"

#include "ui/tables/celldelegate.h"
#include "ui/theme/theme.h"

#include "ui/theme/textline.h"
#include <QPainter>

namespace nodefit {

GroupedHeader::GroupedHeader(QList<Column> columns) : QHeaderView(Qt::Horizontal), m_columns(std::move(columns))
{
    setSectionResizeMode(Fixed);
    setMinimumSectionSize(1);
}

QSize GroupedHeader::sizeHint() const
{
    const bool grouped = std::ranges::any_of(m_columns, [](const Column& column) { return !column.group.isEmpty(); });
    return {length(), grouped ? 2 * lineHeight() - 2 : lineHeight() + 2};
}

void GroupedHeader::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::of(palette());
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme.card);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
    painter.setPen(theme.muted);

    const int titleTop = height() - lineHeight() - 1;
    QRect groupArea;
    for (int index = 0; index < std::min<qsizetype>(count(), m_columns.size()); ++index) {
        const Column& column = m_columns[index];
        if (isSectionHidden(index))
            continue;
        const QRect area = QRect(sectionViewportPosition(index), titleTop, sectionSize(index), lineHeight()) -
                           cellMargins(column.numeric);
        const bool sorts = isSortIndicatorShown() && sortIndicatorSection() == index;
        const QString arrow = !sorts                                       ? QString()
                              : sortIndicatorOrder() == Qt::AscendingOrder ? QString("↑")
                                                                           : QString("↓");
        paintTextLine(painter, area, column.numeric ? Qt::AlignRight : Qt::AlignLeft,
                      column.numeric ? arrow + column.title : column.title + arrow);
        if (column.group.isEmpty())
            continue;
        groupArea |= QRect(area.left(), 0, area.width(), titleTop);
        if (index + 1 == count() || m_columns[index + 1].group != column.group) {
            groupArea.setLeft(groupArea.left() + 8);
            painter.drawText(groupArea, Qt::AlignCenter | Qt::TextDontClip, column.group);
            painter.fillRect(groupArea.left(), titleTop, groupArea.width(), 1, theme.border);
            groupArea = {};
        }
    }
}

} // namespace nodefit
