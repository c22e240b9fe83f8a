#pragma once

#include "ui/tables/tablecard.h"
#include "ui/widgets/searchbox.h"

class QSlider;

namespace nodefit {

/// The table of demand, with a slider for the count of its current line.
class DemandCard : public TableCard {
    Q_OBJECT

public:
    explicit DemandCard(Document& document);

    QSlider& slider() const { return *m_slider; }
    void showSnapshot(const Snapshot& snapshot);
    void reveal(const Place& place);

private:
    void placeSlider();
    void slideTo(int count);

    Document& m_document;
    QSlider* m_slider;
    SearchBox* m_search;
    int m_drag = 0;
};

} // namespace nodefit
