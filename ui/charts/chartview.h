#pragma once

#include "ui/charts/chart.h"
#include "ui/document/document.h"

#include <QAbstractScrollArea>

namespace nodefit {

/// Shows a chart, which scrolls if it is larger than the view. Hovering gives numbers; a click picks a place.
class ChartView : public QAbstractScrollArea {
    Q_OBJECT

public:
    ChartView();

    /// `snapshot` is what the chart borrows. Without a chart the view shows `hint`.
    void setChart(const Snapshot& snapshot, std::optional<Chart> chart, const QString& hint = {});
    const std::optional<Chart>& chart() const { return m_chart; }

    /// What was last painted at a point of the viewport, or null.
    const Hotspot* hotspotAt(QPoint position) const;

signals:
    void placeChosen(const nodefit::Place& place);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QSize sheetSize() const;
    QPoint scrollOffset() const;
    void updateScrollBars();

    Snapshot m_snapshot;
    std::optional<Chart> m_chart;
    QString m_hint;
    QList<Hotspot> m_hotspots;
};

} // namespace nodefit
