#pragma once

#include "ui/charts/chartview.h"
#include "ui/widgets/card.h"

class QButtonGroup;
class QComboBox;

namespace nodefit {

/// The charts of the selected node, one at a time.
class ChartCard : public Card {
    Q_OBJECT

public:
    ChartCard();

    ChartView& view() const { return *m_view; }

    /// `selected` is a shape on a node; its index or its node is -1 if there is none.
    void showSnapshot(const Snapshot& snapshot, const Place& selected);

private:
    void redraw();
    void copy();
    void save();

    ChartView* m_view;
    QButtonGroup* m_kinds;
    QComboBox* m_resource;
    Snapshot m_snapshot;
    Place m_selected;
};

} // namespace nodefit
