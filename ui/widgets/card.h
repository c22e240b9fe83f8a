#pragma once

#include <QAction>
#include <QPaintEvent>
#include <QToolButton>
#include <QWidget>

class QHBoxLayout;
class QSpacerItem;

namespace nodefit {

/// A panel of a page: a title with its controls, over one body.
class Card : public QWidget {
public:
    explicit Card(const QString& title, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    void setBody(QWidget* body);

    /// In place of a title.
    void addLeading(QWidget* widget);
    void addControl(QWidget* widget);
    QToolButton* addButton(QAction* action);
    void addGap();

    int heightAroundBody() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QHBoxLayout* m_header;
    QSpacerItem* m_titleSpace;
    QString m_title;
};

} // namespace nodefit
