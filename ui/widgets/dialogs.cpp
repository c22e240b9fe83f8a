#include "ui/widgets/dialogs.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/formats/saving.h"

#include <QDialog>
#include <QFileDialog>
#include <QFileInfo>
#include <QLineEdit>
#include <QMainWindow>
#include <QMessageBox>
#include <QObject>
#include <QPlainTextEdit>
#include <QPointer>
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

void showFailure(QWidget* parent, const QString& failure, const InputError& error)
{
    QMessageBox box(QMessageBox::Warning, "nodefit", failure + "\n\n" + error.message(), QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    box.exec();
}

bool attempt(QWidget* parent, const QString& failure, const std::function<void()>& action)
{
    const std::optional<InputError> error = failureOf(action);
    if (error)
        showFailure(parent, failure, *error);
    return !error;
}

QStringList inputFilesOf(const QWidget* widget)
{
    while (widget->parentWidget()) // A dialog is a window of its own.
        widget = widget->parentWidget();
    const auto* holder = dynamic_cast<const InputHolder*>(widget);
    return holder ? holder->inputFiles() : QStringList();
}

void saveOutput(const QWidget* source, const QString& path, const QByteArray& content)
{
    refuseToReplace(inputFilesOf(source), path);
    saveFile(path, content);
}

QString askOpenPath(QWidget* parent, const QString& title, const QString& filter)
{
    QFileDialog dialog(parent, title, lastFolder(), filter + ";;" + Tr::tr("All files (*)"));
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

void announce(QWidget* source, const QString& message, bool stays)
{
    while (source->parentWidget())
        source = source->parentWidget();
    if (auto* window = qobject_cast<QMainWindow*>(source))
        window->statusBar()->showMessage(message, stays ? 0 : 8000);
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

void finishTyping(QWidget* window)
{
    // Editors commit when they lose the focus. A cell's editor then closes, and its table takes the focus back.
    const QPointer editor = window->focusWidget();
    if (!qobject_cast<QLineEdit*>(editor) && !qobject_cast<QPlainTextEdit*>(editor))
        return;
    editor->clearFocus();
    if (editor)
        (editor->isVisible() ? editor.data() : editor->parentWidget())->setFocus();
}

} // namespace nodefit
