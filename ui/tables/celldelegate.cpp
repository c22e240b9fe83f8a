#include "ui/tables/celldelegate.h"

#include "ui/tables/snapshotmodel.h"
#include "ui/theme/textline.h"
#include "ui/theme/theme.h"
#include "ui/widgets/completions.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QCompleter>
#include <QFrame>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QStyle>
#include <QTableView>
#include <QTimer>
#include <QVariant>

namespace nodefit {
namespace {

QRect checkBoxRect(const QRect& cell)
{
    constexpr int side = 14;
    return {cell.left() + 24, cell.top() + (cell.height() - side) / 2, side, side};
}

Qt::Alignment alignmentOf(const QModelIndex& index)
{
    return Qt::Alignment(index.data(Qt::TextAlignmentRole).toInt());
}

} // namespace

CellDelegate::CellDelegate(QAbstractItemView* view) : QStyledItemDelegate(view), m_view(view) {}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const Theme& theme = Theme::of(option.palette);
    const bool hasTicks = m_view->selectionMode() == QAbstractItemView::MultiSelection;
    const bool isSelected = option.state.testFlag(QStyle::State_Selected);
    if (isSelected && !hasTicks && m_view->hasFocus())
        painter->fillRect(option.rect, blend(theme.tint, theme.accent, 0.14));
    else if (index.row() == m_view->currentIndex().row() || (isSelected && !hasTicks))
        painter->fillRect(option.rect, theme.tint);
    else if (isSelected)
        painter->fillRect(option.rect, theme.card);
    if (option.state.testFlag(QStyle::State_HasFocus)) {
        painter->setPen(theme.accent);
        painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
    }

    const auto paintBox = [&](const QRect& rect, int state) {
        QStyleOptionViewItem box = option;
        box.rect = rect;
        box.state.setFlag(QStyle::State_On, state == Qt::Checked);
        box.state.setFlag(QStyle::State_NoChange, state == Qt::PartiallyChecked);
        m_view->style()->drawPrimitive(QStyle::PE_IndicatorItemViewItemCheck, &box, painter, m_view);
    };
    if (const QVariant check = index.data(Qt::CheckStateRole); check.isValid()) {
        paintBox(checkBoxRect(option.rect), check.toInt());
        return;
    }
    const int inset = hasTicks && index.column() == 0 ? tickWidth : 0;
    if (inset > 0)
        paintBox(checkBoxRect(option.rect).translated(-13, 0), isSelected ? Qt::Checked : Qt::Unchecked);
    const auto tone = Tone(index.data(ToneRole).toInt());
    painter->setFont(tone == Tone::Flagged ? emphasized(option.font) : option.font);
    painter->setPen(std::array{theme.text, theme.muted, theme.warning, theme.accent}[size_t(tone)]);
    const QRect area = option.rect.adjusted(inset, 0, 0, 0) - cellMargins(alignmentOf(index).testFlag(Qt::AlignRight));
    paintTextLine(*painter, area, alignmentOf(index), index.data().toString());
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const
{
    const QStringList words = index.data(WordsRole).toStringList();
    auto* self = const_cast<CellDelegate*>(this); // Qt declares this function const, yet editors must signal.
    const auto finish = [self](QWidget* editor) {
        if (editor->isHidden())
            return;
        emit self->commitData(editor);
        emit self->closeEditor(editor, SubmitModelCache);
    };
    if (words.isEmpty()) {
        auto* line = new QLineEdit(parent);
        line->setAlignment(alignmentOf(index));
        line->setTextMargins(3, 0, 3, 0);
        if (const QStringList suggestions = index.data(CompletionsRole).toStringList(); !suggestions.isEmpty())
            offerCompletions(*line, suggestions, [=] { finish(line); });
        return line;
    }
    auto* combo = new QComboBox(parent);
    for (const QString& word : words)
        combo->addItem(word.isEmpty() ? tr("automatic") : word, word);
    connect(combo, &QComboBox::activated, self, [=] { finish(combo); });
    QTimer::singleShot(0, combo, &QComboBox::showPopup);
    return combo;
}

void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    if (auto* combo = qobject_cast<QComboBox*>(editor))
        combo->setCurrentIndex(std::max(0, combo->findData(index.data(Qt::EditRole))));
    else
        QStyledItemDelegate::setEditorData(editor, index);
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const
{
    if (auto* combo = qobject_cast<QComboBox*>(editor))
        model->setData(index, combo->currentData().toString());
    else
        QStyledItemDelegate::setModelData(editor, model, index);
}

void CellDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& index) const
{
    // Narrow columns get an editor that is wide enough to type in, on the side away from their text.
    QRect area = option.rect;
    const int lacking = std::max(0, option.fontMetrics.horizontalAdvance("88888888888 KiB") - area.width());
    if (alignmentOf(index).testFlag(Qt::AlignRight))
        area.setLeft(std::max(0, area.left() - lacking));
    else
        area.setRight(area.right() + lacking);
    if (qobject_cast<QLineEdit*>(editor) && !alignmentOf(index).testFlag(Qt::AlignRight)) {
        const int room = m_view->viewport()->width();
        area.setWidth(
            std::min(room, std::max(area.width(), option.fontMetrics.horizontalAdvance(
                                                      index.data(Qt::EditRole).toString() + "sku=gpu:NoSchedule"))));
        area.moveRight(std::min(area.right(), std::max(room - 1, option.rect.right())));
    }
    editor->setGeometry(area);
}

bool CellDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                               const QModelIndex& index)
{
    if (!index.flags().testFlag(Qt::ItemIsUserCheckable) || !event)
        return false;
    const bool clicked =
        event->type() == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton &&
        checkBoxRect(option.rect).adjusted(-4, -4, 4, 4).contains(static_cast<QMouseEvent*>(event)->pos());
    const bool spaced = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    if (!clicked && !spaced)
        return false;
    const bool isOn = index.data(Qt::CheckStateRole).toInt() == Qt::Checked;
    return model->setData(index, isOn ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole);
}

void giveTableLook(QTableView& view)
{
    view.setItemDelegate(new CellDelegate(&view));
    view.setFrameShape(QFrame::NoFrame);
    view.setShowGrid(false);
    view.setTabKeyNavigation(false); // Tab leaves the table; the arrow keys move within it.
    view.setHorizontalScrollMode(QTableView::ScrollPerPixel);
    view.setContextMenuPolicy(Qt::ActionsContextMenu);
    view.verticalHeader()->hide();
    view.verticalHeader()->setMinimumSectionSize(1);
    view.verticalHeader()->setDefaultSectionSize(view.fontMetrics().height() + 9);
}

void paintEmptyHint(QTableView& view, const QString& hint)
{
    if (view.model()->rowCount() > 0)
        return;
    QPainter painter(view.viewport());
    painter.setPen(Theme::of(view.palette()).muted);
    painter.drawText(view.viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, hint);
}

} // namespace nodefit
