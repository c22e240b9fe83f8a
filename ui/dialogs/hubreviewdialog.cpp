#include "ui/dialogs/hubreviewdialog.h"

#include "core/present/comparisonoutput.h"
#include "core/present/hubreview.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/document/backgroundjob.h"
#include "ui/tables/findingsview.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/diffview.h"
#include "ui/widgets/layouts.h"

#include <QClipboard>
#include <QDialog>
#include <QDir>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QSplitter>

namespace nodefit {
namespace {

bool saveHubs(QWidget* parent, HubDocument& hubs)
{
    QStringList names;
    for (const TextFile& file : hubs.repository()->editedFiles())
        names.append(QFileInfo(file.name).fileName());
    const bool isSaved =
        attempt(parent, Tr::tr("No file was changed. Your edits are still here."), [&] { hubs.save(); });
    if (isSaved)
        announce(parent, Tr::tr("Saved %1.").arg(someOf(names)));
    return isSaved;
}

QList<DiffLine> changesIn(const QList<TextFile>& files)
{
    QList<DiffLine> changes;
    for (const TextFile& file : files) {
        const QFileInfo path(file.name);
        for (DiffLine line : diffLines(splitLines(file.original()), splitLines(file.text))) {
            if (line.mark == '@')
                line.text.prepend(path.dir().dirName() + u'/' + path.fileName() + ", ");
            changes.append(line);
        }
    }
    return changes;
}

} // namespace

void reviewAndSaveHubs(QWidget* parent, HubDocument& hubs, const Plan& plan)
{
    const Repository edited = *hubs.repository();
    Comparison comparison;
    const auto work = [&, plan](Progress& progress) { comparison = reviewOfEdits(edited, plan, progress); };
    if (!runWithProgress(parent, Tr::tr("Comparing…"), work))
        return;

    const QList<TextFile> files = edited.editedFiles();
    const QList<DiffLine> changes = changesIn(files);
    auto* diff = new Card(Tr::tr("%n file(s)", nullptr, int(files.size())) + ": " + describeDiff(changes));
    diff->setBody(diffView(changes));
    auto* impact = new Card(comparison.summary());
    impact->setBody(remarksView(comparison));
    QSplitter* rows = splitter(Qt::Vertical, {diff, impact});
    rows->setSizes({5600, 4400});

    QDialog dialog(parent);
    auto* copy = new QPushButton(Tr::tr("&Copy the summary for a pull request"));
    copy->setAutoDefault(false);
    QObject::connect(copy, &QPushButton::clicked,
                     [&] { QGuiApplication::clipboard()->setText(comparisonMarkdown(comparison)); });
    frameDialog(dialog, Tr::tr("Review the changes"), rows, Tr::tr("Save"), {copy});
    if (dialog.exec() == QDialog::Accepted)
        saveHubs(parent, hubs);
}

bool mayLeaveHubs(QWidget* parent, HubDocument& hubs)
{
    if (!hubs.isModified())
        return true;
    QMessageBox box(QMessageBox::Warning, "nodefit", Tr::tr("The hubs' files have unsaved edits. Save them?"),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
    box.button(QMessageBox::Discard)->setText(Tr::tr("&Discard"));
    const int answer = box.exec();
    if (answer == QMessageBox::Discard)
        hubs.discardEdits();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveHubs(parent, hubs));
}

} // namespace nodefit
