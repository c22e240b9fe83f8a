#pragma once

#include <QAbstractButton>

namespace nodefit {

/// One of a row or column of views to switch between. Those with the same parent exclude each other.
class TabButton : public QAbstractButton {
public:
    /// `iconName` is a file of resources/icons without its ending.
    explicit TabButton(const QString& text, const QString& iconName = {});

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QByteArray m_iconSvg;
};

} // namespace nodefit
