#include "ui/window/reportactions.h"

#include "core/export/slugs.h"
#include "core/io/files.h"
#include "core/io/wording.h"
#include "ui/report/reportprinting.h"
#include "ui/widgets/dialogs.h"

#include <QLocale>
#include <QPrintPreviewDialog>
#include <QPrinter>

namespace nodefit {
namespace {

QPageSize::PageSizeId localPaper()
{
    return QLocale().measurementSystem() == QLocale::ImperialUSSystem ? QPageSize::Letter : QPageSize::A4;
}

} // namespace

void saveReport(QWidget* parent, const Snapshot& snapshot)
{
    const QString path = askSavePath(parent, Tr::tr("Save the report"), slugOf(snapshot->plan.name, "report") + ".pdf",
                                     {Tr::tr("PDF document (*.pdf)")});
    if (!path.isEmpty() && attempt(parent, Tr::tr("The report was not saved."),
                                   [&] { saveFile(path, reportPdf(*snapshot, localPaper())); }))
        announce(parent, Tr::tr("Saved %1.").arg(path));
}

void previewAndPrintReport(QWidget* parent, const Snapshot& snapshot)
{
    QPrinter printer(QPrinter::HighResolution);
    printer.setDocName(snapshot->plan.name);
    setUpPage(printer, localPaper());
    QPrintPreviewDialog dialog(&printer, parent);
    dialog.resize(parent->size() * 0.9);
    QObject::connect(&dialog, &QPrintPreviewDialog::paintRequested,
                     [&](QPrinter* device) { printReport(*snapshot, *device, device->pageRanges()); });
    dialog.exec();
}

} // namespace nodefit
