#include "ui/window/helpdialogs.h"

#include "core/base/wording.h"

#include <QMessageBox>
#include <QWidget>

namespace nodefit {

void showQuickGuide(QWidget* parent)
{
    const QString text = Tr::tr(
        "<p><b>File > New</b> starts from a file of your own. The side bar follows the work, from your files to what "
        "you hand over, and the line at the top always has the answer.</p>"
        "<p><b>Type a machine type</b> as a row's name, and it fills the row. Alt+Left and Alt+Right try the next "
        "smaller and larger one.</p>"
        "<p><b>Type in a dark cell</b>, and every grey one follows. Hover over a grey cell or a chart for the "
        "arithmetic. Sizes are binary: 8G, 8 GB and 8Gi are the same, and a bare 8 is GiB. CPU is 4, 0.5 or 500m.</p>"
        "<p><b>Allocatable</b> is what Kubernetes offers to pods. <b>Daemons</b> are the system pods on every node. "
        "<b>Headroom</b> is kept out of the shares, in case they grow.</p>"
        "<p><b>Per node</b> is what the real scheduler places on an empty node. <b>Findings</b> say where that is not "
        "what you meant: click one to go there, or its link to fix it.</p>"
        "<p><b>Tables</b> copy and paste with a spreadsheet, and the Edit menu lists their keys. <b>More columns</b> "
        "shows the instance type, GPUs, volumes and names.</p>");
    QMessageBox(QMessageBox::NoIcon, Tr::tr("Quick guide"), text, QMessageBox::Close, parent).exec();
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(
        parent, Tr::tr("About nodefit"),
        Tr::tr("<p><b>nodefit %1</b></p><p>A capacity planner for JupyterHub, Nomad and Spark clusters. It works "
               "offline, and never contacts a cluster.</p><p>Built with Qt %2, yaml-cpp, RapidJSON, libcsv, dtl and "
               "zlib.</p>")
            .arg(QString(NODEFIT_VERSION), QString::fromLatin1(qVersion())));
}

} // namespace nodefit
