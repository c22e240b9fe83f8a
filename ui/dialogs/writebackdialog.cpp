#include "ui/dialogs/writebackdialog.h"

#include "core/base/wording.h"
#include "core/export/writeback.h"
#include "core/present/writebackcheck.h"
#include "ui/dialogs/dialogframe.h"
#include "ui/widgets/card.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/diffview.h"
#include "ui/widgets/layouts.h"

#include <QDialog>
#include <QFileInfo>
#include <QLabel>
#include <QLayout>
#include <QPushButton>

namespace nodefit {

void writeIntoFile(QWidget* parent, const ExportFormat& format, const Evaluation& evaluation,
                   const ExportOptions& options)
{
    const QString path =
        askOpenPath(parent, Tr::tr("Write into a file of yours"),
                    format.isHcl() ? Tr::tr("Nomad jobs (*.hcl *.nomad)") : Tr::tr("YAML (*.yaml *.yml)"));
    if (path.isEmpty())
        return;
    attempt(parent, Tr::tr("The file was not changed."), [&] {
        const WriteBack writeBack(path, format, evaluation, options);
        if (writeBack.changes().isEmpty()) {
            announce(parent, Tr::tr("%1 is up to date.").arg(path));
            return;
        }
        auto* card = new Card(QFileInfo(path).fileName() + ": " + describeDiff(writeBack.changes()));
        card->setBody(diffView(writeBack.changes()));
        QStringList remarks =
            writeBack.notes() +
            (!format.isMenu() ? QStringList() : problemsAfterWriteBack(writeBack.result(), evaluation));
        if (writeBack.loss())
            remarks.prepend(asSentence(writeBack.loss()->cause()));
        QLabel* note = noteLabel(remarks.mid(0, 5).join(u'\n'));
        note->setForegroundRole(QPalette::WindowText);
        card->layout()->addWidget(note);

        QDialog dialog(parent);
        frameDialog(dialog, Tr::tr("Write into the file"), card,
                    writeBack.loss() ? Tr::tr("Write all the same") : Tr::tr("Write"))
            ->setDefault(!writeBack.loss());
        if (dialog.exec() != QDialog::Accepted)
            return;
        writeBack.save();
        announce(parent, Tr::tr("Updated %1.").arg(path));
    });
}

} // namespace nodefit
