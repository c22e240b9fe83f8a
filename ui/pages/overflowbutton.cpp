#include "ui/pages/overflowbutton.h"

#include "core/fit/overflow.h"
#include "core/model/defaults.h"
#include "core/planfile/activitycodecs.h"
#include "core/units/display.h"
#include "ui/widgets/errorbubble.h"

#include <QInputDialog>

namespace nodefit {

OverflowButton::OverflowButton(Document& document) : m_document(document)
{
    setToolTip(tr("The chance that a full node of the default choice overflows. Click to say what users take."));
    connect(&document, &Document::changed, this, &OverflowButton::follow);
    connect(this, &QToolButton::clicked, this, &OverflowButton::askForMix);
    hide();
    follow();
}

void OverflowButton::follow()
{
    const Plan& plan = m_document.snapshot()->plan;
    const int pool = defaultNode(plan);
    const bool isOversubscribed =
        pool >= 0 && plan.sharing.factorOf(plan.nodes[pool].menu.choices[defaultChoice(plan.nodes[pool])]) != unity;
    setVisible(isOversubscribed);
    if (!isOversubscribed)
        return;
    const PoolResult& node = m_document.snapshot()->nodes[pool];
    const WorkloadFit& choice = node.choices()[defaultChoice(plan.nodes[pool])];
    const Bytes room = node.room.schedulable.memory();
    const Bytes limit(choice.workload.limits[Resource::Memory].value_or(room.value));
    setText(plan.sharing.use.isEmpty()
                ? tr("Risk")
                : tr("%1 risk").arg(displayChance(overflowChance(plan.sharing.use, choice.fit.count, limit, room))));
}

void OverflowButton::askForMix()
{
    const UseMix& mix = m_document.plan().sharing.use;
    bool isAnswered = false;
    const QString text = QInputDialog::getText(
        this, tr("What users take"), tr("How many users take how much memory. Only the proportions count."),
        QLineEdit::Normal,
        mix.isEmpty() ? QString("7 x 512 MiB, 1 x 2 GiB") : useMixCodec().format(mix, Notation::cell()), &isAnswered);
    if (!isAnswered)
        return;
    if (const auto error = m_document.setField(Place::setting("memory_use"), text))
        ErrorBubble::showAt(this, rect(), error->cause());
}

} // namespace nodefit
