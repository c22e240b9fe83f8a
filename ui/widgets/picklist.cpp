#include "ui/widgets/picklist.h"

#include "ui/theme/textline.h"
#include "ui/theme/theme.h"
#include <QPainter>
#include <QStyledItemDelegate>

namespace nodefit {

namespace {

class PickDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        return {int(textWidth(option.font, index.data().toString())), option.fontMetrics.height() + 12};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::of(option.palette);
        const bool isPicked = option.state.testFlag(QStyle::State_Selected);
        if (isPicked)
            paintPanel(*painter, option.rect.adjusted(4, 0, -4, 0), 6, theme.tint,
                       option.state.testFlag(QStyle::State_HasFocus) ? theme.accent : theme.tint);
        painter->setPen(isPicked ? theme.accent : theme.text);
        paintTextLine(*painter, option.rect.adjusted(11, 0, -8, 0), Qt::AlignLeft, index.data().toString());
    }
};

} // namespace

PickList::PickList(const QString& name)
{
    setAccessibleName(name);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new PickDelegate(this));
}

} // namespace nodefit
