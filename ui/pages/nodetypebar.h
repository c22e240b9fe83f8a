#pragma once

#include <QList>
#include <QWidget>
#include <optional>

class QToolButton;

namespace nodefit {

/// The node types that a hub uses or may use. Dragging one onto another, or a pick from its menu, asks for a move.
class NodeTypeBar : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        QString name;
        /// How many selections are on it.
        int uses;

        bool operator==(const Entry&) const = default;
    };

    NodeTypeBar();

    void showTypes(const QList<Entry>& types);
    /// Lets the rows of this table be dragged onto a type too.
    void takeRowsFrom(QWidget* viewport);

signals:
    void moveRequested(const QString& from, const QString& to);
    void otherTypeWanted(const QString& from);
    void rowDropped(const QString& to);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QToolButton* typeAt(QPoint global) const;
    void showMenu(const QToolButton& button);
    bool finishDrag(QWidget* source, QPoint global);

    QList<Entry> m_types;
    QList<QToolButton*> m_buttons;
    std::optional<QPoint> m_pressed;
    bool m_isDragging = false;
};

} // namespace nodefit
