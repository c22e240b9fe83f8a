#include "core/export/exportfile.h"

#include "core/base/wording.h"
#include "core/formats/saving.h"

#include <QDir>
#include <filesystem>

namespace nodefit {

ExportFile joined(const ExportFiles& files)
{
    if (files.size() == 1)
        return files.first();
    ExportFile whole;
    for (const ExportFile& file : files)
        whole.text +=
            (whole.text.isEmpty() ? QString() : QString("\n")) + "# ----- file: " + file.name + " -----\n" + file.text;
    return whole;
}

void saveExport(const ExportFiles& files, const QString& path, const QStringList& inputs)
{
    const QDir folder(path);
    if (!needFolder(files) && !folder.exists()) {
        refuseToReplace(inputs, path);
        saveFile(path, files.first().text.toUtf8());
        return;
    }
    for (const ExportFile& file : files)
        refuseToReplace(inputs, folder.filePath(file.name));
    std::error_code failure;
    std::filesystem::create_directories(QFile::encodeName(path).toStdString(), failure);
    if (failure)
        throw InputError(Tr::tr("this export is %1 files and needs a folder, which cannot be made here: %2")
                             .arg(files.size())
                             .arg(qt_error_string(failure.value())),
                         0, path);
    for (const ExportFile& file : files)
        saveFile(folder.filePath(file.name), file.text.toUtf8());
}

} // namespace nodefit
