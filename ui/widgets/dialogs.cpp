#include "ui/widgets/dialogs.h"

#include "core/io/inputerror.h"
#include "core/io/wording.h"

#include <QDialog>
#include <QFileDialog>
#include <QFileInfo>
#include <QMainWindow>
#include <QMessageBox>
#include <QObject>
#include <QSettings>
#include <QStatusBar>
#include <QUrl>
#include <QWidget>

namespace nodefit {
namespace {

QString run(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().value(0);
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

QString lastFolder()
{
    return QSettings().value("folder").toString();
}

QString endingOf(const QString& filter)
{
    return filter.section("*.", 1, 1).section(u' ', 0, 0).remove(u')');
}

} // namespace

bool attempt(QWidget* parent, const QString& failure, const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const InputError& error) {
        QMessageBox box(QMessageBox::Warning, "nodefit", failure + "\n\n" + error.message(), QMessageBox::Ok, parent);
        box.setTextFormat(Qt::PlainText);
        box.setTextInteractionFlags(Qt::TextSelectableByMouse);
        box.exec();
        return false;
    }
}

QString askOpenPath(QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, lastFolder(), filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return run(dialog);
}

QStringList askOpenPaths(QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, lastFolder(), filter + ";;" + Tr::tr("All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return run(dialog).isEmpty() ? QStringList() : dialog.selectedFiles();
}

QString askSavePath(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters)
{
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(endingOf(filters.first()));
    QObject::connect(&dialog, &QFileDialog::filterSelected,
                     [&](const QString& filter) { dialog.setDefaultSuffix(endingOf(filter)); });
    dialog.selectFile(suggestion);
    return run(dialog);
}

QString askFolder(QWidget* parent, const QString& title)
{
    QFileDialog dialog(parent, title, lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
    dialog.setOption(QFileDialog::ShowDirsOnly);
    return run(dialog);
}

void announce(QWidget* source, const QString& message)
{
    while (source->parentWidget())
        source = source->parentWidget();
    if (auto* window = qobject_cast<QMainWindow*>(source))
        window->statusBar()->showMessage(message, 8000);
}

QStringList localFiles(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths.append(url.toLocalFile());
    }
    return paths;
}

} // namespace nodefit
