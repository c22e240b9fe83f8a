#pragma once

#include <QLabel>

namespace nodefit {

/// Says why an entry was refused, right under it, until the next key or click.
class ErrorBubble : public QLabel {
    Q_OBJECT

public:
    /// `area` is in the coordinates of `target`.
    static void showAt(QWidget* target, const QRect& area, const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    explicit ErrorBubble(QWidget* window);
};

} // namespace nodefit
