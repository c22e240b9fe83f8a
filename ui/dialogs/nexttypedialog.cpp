#include "ui/dialogs/nexttypedialog.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/model/validation.h"
#include "core/planning/typeedits.h"
#include "core/present/machinelisting.h"
#include "core/units/display.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"

#include <QDialog>
#include <QLabel>
#include <QLayout>
#include <QPushButton>

namespace nodefit {
namespace {

class NextTypeDialog : public QDialog {
public:
    NextTypeDialog(QWidget* parent, const Snapshot& before, int pool, WorkloadKind kind)
        : QDialog(parent), m_before(before), m_pool(pool), m_kind(kind), m_machine(own())
    {
        for (const bool isLarger : {false, true}) {
            QAction* action = m_card->addAction(isLarger ? Tr::tr("Larger") : Tr::tr("Smaller"), this,
                                                [this, isLarger] { step(isLarger); });
            action->setShortcut(Qt::ALT | (isLarger ? Qt::Key_Right : Qt::Key_Left));
            m_steps[isLarger] = action;
            m_card->addButton(action);
        }
        m_card->layout()->addWidget(m_note);
        m_card->setBody(m_table);
        m_take = frameDialog(*this, Tr::tr("Try another size of node"), m_card, Tr::tr("Use this type"));
        resize(size().boundedTo({900, 460}));
        connect(m_table, &ResultView::rowActivated, m_take, &QPushButton::click);
    }

    const Machine& machine() const { return m_machine; }

    void step(bool isLarger)
    {
        const Plan& plan = m_before->plan;
        m_machine = *nextType(m_machine, isLarger, plan.pricing);
        for (const bool larger : {false, true})
            m_steps[larger]->setEnabled(nextType(m_machine, larger, plan.pricing) != nullptr);
        m_card->setTitle(fromTo(own().name, m_machine.name));
        m_note->setText(fromTo(describeMachine(own(), plan), describeMachine(m_machine, plan)));
        Listing changes;
        const std::optional<InputError> error = failureOf([&] {
            Plan changed = plan;
            const int position = m_machine == own() ? m_pool : changeType(changed, m_pool, m_machine);
            validate(changed);
            changes = comparePools(*m_before, m_pool, evaluate(changed), position, m_kind).listing();
            changes.columns.removeFirst();
        });
        m_table->showListing(changes, error ? asSentence(error->cause()) : Tr::tr("Nothing runs on this pool yet."));
        m_take->setEnabled(!error && m_machine != own());
    }

private:
    const Machine& own() const { return *m_before->plan.nodes[m_pool].machine(); }

    Snapshot m_before;
    int m_pool;
    WorkloadKind m_kind;
    Machine m_machine;
    Card* m_card = new Card({});
    QLabel* m_note = noteLabel();
    ResultView* m_table = new ResultView(Tr::tr("What changes"));
    std::array<QAction*, 2> m_steps{};
    QPushButton* m_take = nullptr;
};

} // namespace

void tryNextType(QWidget* parent, Document& document, int pool, WorkloadKind kind, bool isLarger)
{
    const Machine* machine = document.plan().nodes[pool].machine();
    if (!machine || !nextType(*machine, isLarger, document.plan().pricing)) {
        announce(parent, !machine   ? Tr::tr("This row has no machine type. Type one as its name.")
                         : isLarger ? Tr::tr("%1 is the largest of its kind.").arg(machine->name)
                                    : Tr::tr("%1 is the smallest of its kind.").arg(machine->name));
        return;
    }
    NextTypeDialog dialog(parent, document.snapshot(), pool, kind);
    dialog.step(isLarger);
    if (dialog.exec() != QDialog::Accepted)
        return;
    int position = pool;
    if (!document.edit(Tr::tr("change the type"),
                       [&](Plan& plan) { position = changeType(plan, pool, dialog.machine()); }))
        emit document.placeWanted(Place::ofNode(position, "name"));
}

} // namespace nodefit
