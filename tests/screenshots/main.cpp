// Walks through the guides in the real window, and saves the manual's pictures.

#include "core/model/edits.h"
#include "tests/ui/user.h"
#include "ui/document/examples.h"
#include "ui/pages/nodetypebar.h"
#include "ui/widgets/guardedapplication.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QSpinBox>
#include <QStandardPaths>
#include <QStatusBar>
#include <QTest>

using namespace nodefit;

namespace {

class Guide : public User {
public:
    explicit Guide(const QDir& docs) : m_docs(docs) { window().resize(1280, 720); }

    /// File > New, with these files of the guides or else from scratch.
    void begin(Subject subject, const QStringList& names)
    {
        document().openUntitled(starterPlan(names.isEmpty() ? subject : Subject::Cluster));
        QStringList paths;
        for (const QString& name : names)
            QFile::copy(m_docs.filePath("guides/files/" + name), paths.emplace_back(pathOf(name)));
        if (paths.isEmpty())
            return;
        onDialog(&QDialog::accept);
        drop(paths);
    }

    void choosePreset(int count, const QString& workload, const QString& preset = {})
    {
        onDialog([=](QDialog& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentText(preset);
            dialog.findChild<QSpinBox*>()->setValue(count);
            dialog.findChildren<QComboBox*>().last()->setCurrentText(workload);
            emit dialog.findChild<QDialogButtonBox*>()->accepted();
        });
        clickButton(window().pages().show(PageId::Forecast), "Preset…");
    }

    static void wait() { QTest::qWait(2500); }

    void shoot(const QString& name)
    {
        wait();
        window().statusBar()->clearMessage();
        if (!window().grab().save(m_docs.filePath(name)))
            qFatal("a picture cannot be saved");
    }

private:
    QDir m_docs;
};

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QStandardPaths::setTestModeEnabled(true);
    QCoreApplication::setOrganizationName("nodefit-screenshots");
    const GuardedApplication application(argc, argv);
    const QDir docs(QCoreApplication::arguments().value(1, "docs"));
    {
        Guide guide(docs);
        guide.begin(Subject::Hub, {"hub-pools.yaml", "hub.values.yaml"});
        Guide::wait();
        guide.onMessage(QMessageBox::Open);
        guide.onFileDialog(guide.pathOf("hub-pools.yaml"));
        emit guide.window().findChild<NodeTypeBar*>()->moveRequested("r5.xlarge", "r7i.xlarge");
        guide.shoot("guides/move-a-hub.png");
    }
    {
        Guide guide(docs);
        guide.begin(Subject::Hub, {"hub-pools.yaml", "hub.values.yaml"});
        guide.choosePreset(80, {});
        guide.shoot("guides/cost-a-workshop.png");
    }
    {
        Guide guide(docs);
        guide.begin(Subject::Hub, {"hub-pools.yaml", "hub.values.yaml"});
        guide.choosePreset(300, {}, "A term with labs");
        guide.window().pages().show(PageId::Budget);
        guide.shoot("guides/cost-a-term.png");
    }
    {
        Guide guide(docs);
        guide.begin(Subject::Hub, {"hub-pools.yaml", "hub.values.yaml"});
        guide.drop({docs.filePath("guides/files/hub-usage.csv.gz")});
        guide.shoot("guides/oversubscribe-a-hub.png");
    }
    {
        Guide guide(docs);
        guide.begin(Subject::Cluster, {"cluster.json", "eksctl.yaml"});
        guide.shoot("guides/cut-a-bill.png");
    }
    {
        Guide guide(docs);
        guide.begin(Subject::NomadJobs, {"grader.nomad.hcl", "clients.json"});
        guide.enter(guide.page().shapes(), 0, "Runs for", "3m");
        guide.enter(guide.page().nodes(), 0, "Price/h", "0.17");
        guide.choosePreset(3000, "medium");
        guide.shoot("guides/size-an-autograder.png");
    }
    {
        Guide guide(docs);
        guide.begin(Subject::Spark, {"etl.yaml"});
        if (guide.document().edit("add", [](Plan& plan) {
                for (const QString& type : QStringList{"m5.4xlarge", "r5.2xlarge", "r5.4xlarge"})
                    addNode(plan, nodeOf(*findMachine(type)));
            }))
            return 1;
        guide.shoot("guides/size-a-spark-job.png");
    }
    Guide guide(docs);
    guide.trigger("Research hub on GKE");
    guide.shoot("workloads.png");
    return 0;
}
