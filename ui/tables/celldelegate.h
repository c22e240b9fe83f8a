#pragma once

#include <QAbstractItemModel>
#include <QEvent>
#include <QMargins>
#include <QModelIndex>
#include <QPainter>
#include <QString>
#include <QStyleOptionViewItem>
#include <QStyledItemDelegate>
#include <QWidget>

class QAbstractItemView;
class QTableView;

namespace nodefit {

/// The room around a cell's text. Words stand back, from the card's edge and from the numbers to their left.
inline QMargins cellMargins(bool numeric)
{
    return {numeric ? 4 : 11, 0, 6, 0};
}

/// Before the first cell's text, in a table whose rows are picked by ticks.
inline constexpr int tickWidth = 24;

/// Paints typed cells dark and computed ones grey, and edits them as text or from a list.
class CellDelegate : public QStyledItemDelegate {
public:
    explicit CellDelegate(QAbstractItemView* view);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;

protected:
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& index) override;

private:
    QAbstractItemView* m_view;
};

/// The delegate, row height and keys that all tables share.
void giveTableLook(QTableView& view);
/// In the middle of a table that has no rows.
void paintEmptyHint(QTableView& view, const QString& hint);

} // namespace nodefit
