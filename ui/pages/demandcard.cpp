#include "ui/pages/demandcard.h"

#include "ui/widgets/layouts.h"

#include <QHBoxLayout>
#include <QSignalBlocker>
#include <QSlider>
#include <QVBoxLayout>

namespace nodefit {

DemandCard::DemandCard(Document& document)
    : TableCard(document, demandTable(), tr("Demand")), m_document(document), m_slider(new QSlider(Qt::Horizontal)),
      m_search(new SearchBox(view(), 2))
{
    addControl(m_search);
    addRowButtons();
    m_slider->setAccessibleName(tr("Count of the current line"));
    m_slider->setToolTip(tr("Drag to change the count of the current line"));
    auto* row = new QHBoxLayout;
    row->setContentsMargins(11, 0, 11, 0);
    row->addWidget(mutedLabel(tr("Count"), m_slider));
    row->addWidget(m_slider);
    static_cast<QVBoxLayout*>(layout())->addLayout(row);
    connect(&view(), &PlanView::currentRowChanged, this, &DemandCard::placeSlider);
    connect(m_slider, &QSlider::valueChanged, this, &DemandCard::slideTo);

    connect(m_slider, &QSlider::sliderPressed, this, [this] {
        static int drags = 0;
        m_drag = ++drags;
    });
}

void DemandCard::showSnapshot(const Snapshot& snapshot)
{
    view().showSnapshot(snapshot);
    m_search->apply();
    placeSlider();
}

void DemandCard::reveal(const Place& place)
{
    m_search->clear();
    view().goTo(std::max(0, place.index), place.field);
    view().setFocus();
}

void DemandCard::placeSlider()
{
    const int count = int(m_document.plan().demand.value(view().currentRow()).count.value_or(0));
    // The scale stays while it has room, so that the handle does not jump.
    if (m_slider->isSliderDown() || (count == m_slider->value() && count < m_slider->maximum() && count > 0))
        return;
    int max = 100;
    for (int turn = 0; max < 1.5 * count && max < 1'000'000'000; ++turn)
        max *= turn % 2 == 0 ? 5 : 2;
    const QSignalBlocker quiet(m_slider);
    m_slider->setEnabled(view().currentRow() >= 0);
    m_slider->setRange(0, max);
    m_slider->setPageStep(max / 10);
    m_slider->setValue(count);
}

void DemandCard::slideTo(int count)
{
    const auto change = [&](Plan& plan) { plan.demand[view().currentRow()].count = count; };
    if (const auto error = m_document.edit(tr("change count"), change, m_slider->isSliderDown() ? m_drag : -1))
        view().complain(error->cause());
}

} // namespace nodefit
