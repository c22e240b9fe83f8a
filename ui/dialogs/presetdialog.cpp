#include "ui/dialogs/presetdialog.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/model/edits.h"
#include "core/model/hub.h"
#include "core/workloads/presets.h"
#include "core/workloads/resolve.h"
#include "ui/widgets/errorbubble.h"
#include "ui/widgets/layouts.h"
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QSpinBox>
#include <set>

namespace nodefit {

namespace {

/// The default comes first. A hub that cannot be read has none.
QList<Demand> selectionsOffered(const Plan& plan, int position)
{
    QList<Demand> all;
    std::ignore = failureOf([&] {
        const std::shared_ptr<const Hub> hub = hubNamed(plan, hubNames(plan).value(position));
        for (const HubSelection& selection : hub->selections) {
            if (!selection.isRefused)
                all.insert(&selection == &hub->select({}, {}) ? 0 : all.size(), hub->demandFor(selection));
        }
    });
    return all;
}

/// The selections of the hub in view, the sizes of the menu, and then the jobs and pods.
QList<Demand> workloadsOffered(const Plan& plan, int hub)
{
    std::set<Bytes> sizes;
    for (const Pool& pool : plan.nodes) {
        for (const Choice& choice : pool.menu.choices)
            sizes.insert(choice.memory);
    }
    forEachDemand(plan, [&](const Demand& each) {
        if (each.choice)
            sizes.insert(*each.choice);
    });
    QList<Demand> all = selectionsOffered(plan, hub);
    for (const Bytes size : sizes)
        all.append({{}, size});
    for (const QString& name : shapeNames(plan))
        all.append({name});
    return all.isEmpty() ? QList<Demand>{{{}, Bytes(4 * gibibyte)}} : all;
}

} // namespace

bool askForPreset(QWidget* parent, Document& document)
{
    const Plan plan = document.plan();
    const QList<Demand> workloads = workloadsOffered(plan, document.hubs().current());
    const Demand usual = !plan.periods.isEmpty()              ? Demand(plan.periods.first())
                         : workloads.first().namesSelection() ? workloads.first()
                                                              : plan.demand.value(0, workloads.first());
    const QStringList stories{
        Tr::tr("They all come on two days, from 9:00 to 16:00."),
        Tr::tr("For 14 weeks each has a lab a week, and drops in four or five times more. Count those who use the hub "
               "most weeks."),
        Tr::tr("For a week people come and go as they like, and few at the weekend."),
        Tr::tr("They come between 18:00 and midnight, half of them in the last fifth of that time. A grader is a Nomad "
               "flavour, or a pod that runs for a set time.")};

    QDialog dialog(parent);
    dialog.setWindowTitle(Tr::tr("Add periods from a preset"));
    auto* preset = new QComboBox;
    auto* count = new QSpinBox;
    auto* workload = new QComboBox;
    QLabel* story = noteLabel(stories.first());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    preset->addItems(
        {Tr::tr("A workshop"), Tr::tr("A term with labs"), Tr::tr("A research week"), Tr::tr("A deadline rush")});
    count->setRange(1, 1'000'000);
    count->setValue(int(std::min(usual.count.value_or(100), million)));
    const Resolver resolver(plan);
    for (const Demand& each : workloads) {
        workload->addItem(each.shape.isEmpty() ? resolver.resolve(each).last().label : each.shape);
        if (each.withCount({}) ==
            Demand{usual.shape, usual.choice, {}, {}, {}, {}, usual.hub, usual.profile, usual.options})
            workload->setCurrentIndex(workload->count() - 1);
    }
    story->setContentsMargins({});
    story->setMinimumSize(380, 3 * story->fontMetrics().height());
    auto* form = new QFormLayout(&dialog);
    form->addRow(Tr::tr("&Occasion"), preset);
    form->addRow(Tr::tr("&People or submissions"), count);
    form->addRow(Tr::tr("&Each gets"), workload);
    form->addRow(story);
    form->addRow(buttons);
    QObject::connect(preset, &QComboBox::currentIndexChanged, story,
                     [=](int index) { story->setText(stories[index]); });
    if (resolver.resolve(workloads[workload->currentIndex()]).last().isJob)
        preset->setCurrentIndex(int(Preset::Deadline));
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        Demand who = workloads[workload->currentIndex()];
        who.count = count->value();
        if (const auto error = document.edit(Tr::tr("use a preset"), [&](Plan& edited) {
                applyPreset(edited, Preset(preset->currentIndex()), who);
            }))
            ErrorBubble::showAt(buttons, buttons->rect(), error->cause());
        else
            dialog.accept();
    });
    return dialog.exec() == QDialog::Accepted;
}

} // namespace nodefit
