#include "ui/window/startdialog.h"

#include "core/base/wording.h"
#include "core/fit/room.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/emptystate.h"
#include "ui/widgets/picklist.h"
#include <QDialog>
#include <QHBoxLayout>
#include <QListWidget>
#include <QStackedWidget>

namespace nodefit {

namespace {

struct Introduction {
    QString name;
    QString title;
    QString text;
    QList<std::pair<QString, QString>> commands;
    PageId page;
};

/// In the order of Subject.
QList<Introduction> introductions()
{
    return {
        {Tr::tr("A JupyterHub"),
         Tr::tr("Check, move or cost a hub"),
         Tr::tr("Open the hub's Helm values, or take them from the cluster. With a dump of its nodes too, the counts "
                "are exact and not estimated. To cost a workshop on a new hub, start from scratch."),
         {{Tr::tr("Values"), "helm get values RELEASE -o yaml > values.yaml"},
          {Tr::tr("Nodes"), measuringCommand(Scheduler::Kubernetes)}},
         PageId::Choices},
        {Tr::tr("A Kubernetes cluster"),
         Tr::tr("Find what a cluster should cost"),
         Tr::tr("One dump gives today's bill, and the node pools that would hold the same work. Only sizes, names and "
                "placement are read from it."),
         {{Tr::tr("Dump"), measuringCommand(Scheduler::Kubernetes)}},
         PageId::Pods},
        {Tr::tr("Nomad jobs"),
         Tr::tr("Size jobs and their clients"),
         Tr::tr("Open your job file and the list of your clients together. Then see how many tasks fit a client, and "
                "how many clients a "
                "deadline takes."),
         {{Tr::tr("Clients"), measuringCommand(Scheduler::Nomad)}},
         PageId::Flavours},
        {Tr::tr("Spark"),
         Tr::tr("See the pods that Spark really builds"),
         Tr::tr("Open a SparkApplication or a spark-defaults.conf, and with it a dump of the nodes if you have one."),
         {{Tr::tr("Applications"), "kubectl get sparkapplications -A -o yaml > spark.yaml"},
          {Tr::tr("Nodes"), measuringCommand(Scheduler::Kubernetes)}},
         PageId::Spark},
        {Tr::tr("A YARN cluster"),
         Tr::tr("Count the workers for a backlog"),
         Tr::tr("Open the resource manager's metrics, or Dataproc's description of the cluster."),
         {{Tr::tr("YARN"), "curl http://MANAGER:8088/ws/v1/cluster/metrics > metrics.json"},
          {Tr::tr("Dataproc"), "gcloud dataproc clusters describe CLUSTER > cluster.yaml"}},
         PageId::Backlog}};
}

} // namespace

std::optional<Start> askWhatIsPlanned(QWidget* parent)
{
    QDialog dialog(parent);
    std::optional<Start> start;
    auto* subjects = new PickList(Tr::tr("What is being planned"));
    auto* question = new Card(Tr::tr("I am planning"));
    auto* cards = new QStackedWidget;
    for (const Introduction& each : introductions()) {
        const auto subject = Subject(subjects->count());
        const auto choose = [&, page = each.page, subject](const PlanFile& plan, const QStringList& files,
                                                           bool isExample) {
            start = {plan, files, isExample && subject == Subject::Cluster ? PageId::Buy : page};
            dialog.accept();
        };
        auto* card = new EmptyState(each.title, each.text);
        card->addCommands(each.commands);
        card->addChoice(Tr::tr("&Open my files…"), [&, choose] {
            if (const QStringList files = askOpenPaths(
                    &dialog, Tr::tr("Open your files"),
                    Tr::tr("Values, dumps and metrics (*.yaml *.yml *.json *.hcl *.nomad *.conf *.csv *.txt *.gz)"));
                !files.isEmpty())
                choose(starterPlan(Subject::Cluster), files, false);
        });
        card->addChoice(Tr::tr("See an &example"), [=] { choose(exampleFor(subject), {}, true); });
        subjects->addItem(each.name);
        cards->addWidget(card);
    }
    question->setBody(subjects);
    question->setFixedWidth(subjects->sizeHintForColumn(0) + 50);
    QObject::connect(subjects, &QListWidget::currentRowChanged, cards, &QStackedWidget::setCurrentIndex);
    subjects->setCurrentRow(0);
    auto* body = new QWidget;
    auto* row = new QHBoxLayout(body);
    row->setContentsMargins({});
    row->addWidget(question);
    row->addWidget(cards, 1);
    frameDialog(dialog, Tr::tr("What are you planning?"), body, Tr::tr("Start from &scratch"));
    dialog.resize(dialog.size().boundedTo({1040, 400}));
    subjects->setFocus();
    if (dialog.exec() == QDialog::Accepted && !start)
        start = {starterPlan(Subject(subjects->currentRow())), {}, introductions()[subjects->currentRow()].page};
    return start;
}

} // namespace nodefit
