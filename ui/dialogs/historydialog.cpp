#include "ui/dialogs/historydialog.h"

#include "core/base/wording.h"
#include "core/history/history.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/layouts.h"

#include <QDialog>
#include <QFontDatabase>
#include <QLabel>
#include <QLayout>
#include <QPlainTextEdit>

namespace nodefit {

QStringList askForHistory(QWidget* parent)
{
    auto* queries = new QPlainTextEdit(historyQueries());
    queries->setAccessibleName(Tr::tr("Queries to copy"));
    queries->setReadOnly(true);
    queries->setTabChangesFocus(true);
    queries->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* card = new Card(Tr::tr("Any one of these will do"));
    card->layout()->addWidget(noteLabel(Tr::tr(
        "So will the CSV of Grafana's panel Memory Requests or Running Servers, the hub's event log, or a CSV with "
        "the columns start and end. No user's name is kept.")));
    card->setBody(queries);
    QDialog dialog(parent);
    frameDialog(dialog, Tr::tr("Replay a history"), card, Tr::tr("Open files…"));
    dialog.resize(dialog.width(), 460);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return askOpenPaths(parent, Tr::tr("Open a history"),
                        Tr::tr("Histories (*.json *.jsonl *.csv *.tsv *.log *.txt *.gz)"));
}

} // namespace nodefit
