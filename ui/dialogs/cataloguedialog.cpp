#include "ui/dialogs/cataloguedialog.h"

#include "core/base/wording.h"
#include "core/model/edits.h"
#include "core/present/machinelisting.h"
#include "core/workloads/cataloguepools.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/tables/resultview.h"
#include "ui/widgets/card.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/machinefilterbar.h"

#include "ui/document/examples.h"
#include <QAbstractItemView>
#include <QCheckBox>
#include <QDialog>
#include <QLayout>
#include <QPushButton>

namespace nodefit {
namespace {

class CatalogueDialog : public QDialog {
public:
    /// `take` gets the types that are picked. The dialog stays open if it gives an error.
    using Take = std::function<std::optional<InputError>(const QList<const Machine*>&)>;

    CatalogueDialog(QWidget* parent, Document& document, Scheduler scheduler, Take take)
        : QDialog(parent), m_document(document), m_scheduler(scheduler), m_take(std::move(take))
    {
        m_card->layout()->addWidget(m_filter);
        m_card->setBody(m_table);
        connect(m_filter, &MachineFilterBar::changed, this, &CatalogueDialog::refresh);
        connect(m_table, &ResultView::rowActivated, this, &QDialog::accept);
    }

    void ask(const QString& title, const QString& verb, const MachineFilter& filter,
             QAbstractItemView::SelectionMode mode, const QList<QWidget*>& options = {})
    {
        m_add = frameDialog(*this, title, m_card, verb, options);
        m_table->setSelectionMode(mode);
        m_filter->setFilter(filter);
        m_filter->setFocus();
        refresh();
        exec();
    }

    MachineFilter filter() const { return m_filter->filter(); }

    void accept() override
    {
        QList<const Machine*> picked;
        std::ranges::transform(m_table->selectedRows(), std::back_inserter(picked),
                               [&](int row) { return m_machines[row]; });
        if (const std::optional<InputError> error = m_take(picked))
            ErrorBubble::showAt(m_add, m_add->rect(), error->cause());
        else
            QDialog::accept();
    }

protected:
    // So that a type can be picked without leaving the search field.
    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Down)
            m_table->setFocus();
        else
            QDialog::keyPressEvent(event);
    }

private:
    void refresh()
    {
        MachineFilter filter = m_filter->filter();
        filter.added = m_document.plan().pricing.machines;
        m_machines = filter.matches();
        if (m_scheduler == Scheduler::Nomad)
            m_machines.removeIf([](const Machine* machine) { return !machine->coreMhz; });
        std::ranges::stable_partition(m_machines, [&](const Machine* machine) {
            return machine->name.compare(filter.words.trimmed(), Qt::CaseInsensitive) == 0;
        });
        QString hint = Tr::tr("No type matches.");
        if (m_machines.isEmpty() && !filter.words.isEmpty())
            hint += u' ' + Tr::tr("The nearest name is %1.").arg(nearestMachine(filter.words, filter.cloud));
        m_table->showListing(machineListing(m_machines, m_document.plan(), m_scheduler), hint);
        const QString count = Tr::tr("%n machine type(s)", nullptr, int(m_machines.size()));
        m_card->setTitle(m_scheduler == Scheduler::Nomad ? Tr::tr("%1 with a known clock speed").arg(count) : count);
        m_add->setEnabled(!m_machines.isEmpty());
    }

    Document& m_document;
    Scheduler m_scheduler;
    Take m_take;
    QList<const Machine*> m_machines;
    Card* m_card = new Card({});
    MachineFilterBar* m_filter = new MachineFilterBar;
    ResultView* m_table = new ResultView(Tr::tr("Machine types"));
    QPushButton* m_add = nullptr;
};

} // namespace

void addFromCatalogue(QWidget* parent, Document& document, Scheduler scheduler)
{
    const Plan& given = document.plan();
    auto* ladder = new QCheckBox(Tr::tr("With a ladder of memory choices"));
    ladder->setChecked((given.pods.isEmpty() && given.spark.isEmpty() && given.hubs.isEmpty()) ||
                       given.cutsChoices(given.sharing.policy));
    if (scheduler == Scheduler::Nomad || (!given.spark.isEmpty() && !ladder->isChecked()))
        ladder->hide();
    CatalogueDialog dialog(parent, document, scheduler, [&](const QList<const Machine*>& machines) {
        return document.edit(Tr::tr("add from the catalogue"), [&](Plan& plan) {
            if (document.path().isEmpty() && hasOnlyStarterNodes(plan))
                plan.nodes.clear();
            for (const Machine* machine : machines) {
                Pool pool = nodeOf(*machine, scheduler);
                suitToSpark(pool, plan);
                addNode(plan, pool, ladder->isChecked());
            }
        });
    });
    dialog.ask(Tr::tr("Add from the catalogue"), Tr::tr("Add"), dialog.filter(), QAbstractItemView::ExtendedSelection,
               {ladder});
}

const Machine* pickFromCatalogue(QWidget* parent, Document& document, const Machine* present)
{
    const Machine* picked = nullptr;
    CatalogueDialog dialog(parent, document, Scheduler::Kubernetes, [&](const QList<const Machine*>& machines) {
        picked = machines.value(0);
        return std::nullopt;
    });
    MachineFilter alike = dialog.filter();
    if (present)
        std::tie(alike.cloud, alike.architecture) = std::tie(present->cloud, present->architecture);
    dialog.ask(Tr::tr("Move to another type"), Tr::tr("Move"), alike, QAbstractItemView::SingleSelection);
    return picked;
}

} // namespace nodefit
