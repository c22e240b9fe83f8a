#include "ui/pages/refusalbar.h"
#include "core/checks/placementfix.h"
#include "core/planfile/fieldedits.h"
#include "core/present/messages.h"
#include "core/present/reasons.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"

#include "core/base/wording.h"
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace nodefit {

static QString whereItFits(const Evaluation& evaluation, const WorkloadFit& row)
{
    QStringList pools;
    for (int node = 0; node < evaluation.nodes.size(); ++node) {
        if (const WorkloadFit* other = evaluation.nodes[node].find(row.workload.id); other && other->fit.count > 0)
            pools.append(evaluation.plan.nodes[node].name);
    }
    return pools.isEmpty() ? QString() : u' ' + Tr::tr("It fits on %1.").arg(someOf(pools));
}

RefusalBar::RefusalBar(Document& document) : m_reason(noteLabel()), m_button(new QToolButton)
{
    m_reason->setObjectName("refusal");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 6, 0);
    row->addWidget(m_reason, 1);
    row->addWidget(m_button);
    setMinimumHeight(2 * fontMetrics().height() + 12);
    hide();
    connect(m_button, &QToolButton::clicked, this, [this, &document] {
        if (const std::optional<InputError> error = document.apply(m_fix.value()))
            ErrorBubble::showAt(m_button, m_button->rect(), error->cause());
    });
}

void RefusalBar::explain(const Evaluation& evaluation, const WorkloadFit* row)
{
    const bool isRefused = row && row->fit.count == 0;
    m_fix = isRefused ? placementFix(evaluation.plan, *row) : std::nullopt;
    m_reason->setText(isRefused ? tr("None fits: %1 %2.").arg(row->workload.label, describeRefusal(row->fit)) +
                                      whereItFits(evaluation, *row)
                                : tr("Pick a row with a count of 0 to see why."));
    const QString label = m_fix ? describe(m_fix->label) : QString();
    m_button->setVisible(m_fix.has_value());
    m_button->setText(fontMetrics().elidedText(label, Qt::ElideMiddle, 280).replace(u'&', "&&"));
    m_button->setAccessibleName(label);
    // It stays while any row needs it, so that a click on a row does not move the table under the pointer.
    const auto isNone = [](const WorkloadFit& each) { return each.fit.count == 0; };
    setVisible(row && std::ranges::any_of(evaluation.nodes[row->place.node].fitsOf(row->workload.id.kind), isNone));
}

} // namespace nodefit
