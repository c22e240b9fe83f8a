#pragma once

#include "ui/charts/chartview.h"
#include "ui/widgets/card.h"

#include <QButtonGroup>

namespace nodefit {

/// A chart in a card, from which it can be copied or saved.
class ChartPanel : public Card {
    Q_OBJECT

public:
    /// `controls` go before the buttons.
    explicit ChartPanel(const QList<QWidget*>& controls = {});

    ChartView& view() const { return *m_view; }
    /// As ChartView::setChart(). A card without tabs takes the chart's title.
    void showChart(std::shared_ptr<const void> data, std::optional<Chart> chart, const QString& hint = {});
    /// Tabs in place of the title, each with its text and its help. Picking one emits tabChanged().
    void addTabs(const QList<std::pair<QString, QString>>& tabs);
    int currentTab() const { return m_tabs->checkedId(); }

signals:
    void tabChanged();

private:
    void copy();
    void save();

    ChartView* m_view;
    QButtonGroup* m_tabs;
};

} // namespace nodefit
