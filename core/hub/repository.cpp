#include "core/hub/repository.h"

#include "core/formats/linediff.h"
#include "core/formats/yamlsplice.h"
#include <QDir>

namespace nodefit {

HubFiles Repository::filesOf(const RepositoryHub& hub) const
{
    if (hub.failure)
        throw *hub.failure;
    HubFiles stack{{}, hub.baseCount, hub.name};
    for (const QString& name : hub.files)
        stack.files.append(files[name]);
    return stack;
}

QList<TextFile> Repository::editedFiles() const
{
    QList<TextFile> edited;
    std::ranges::copy_if(files, std::back_inserter(edited), &TextFile::isEdited);
    return edited;
}

Repository Repository::unedited() const
{
    Repository original = *this;
    for (TextFile& file : original.files)
        file.text = file.original();
    return original;
}

void Repository::apply(const QList<FileEdit>& edits)
{
    QMap<QString, QList<YamlEdit>> byFile;
    for (const FileEdit& edit : edits)
        byFile[edit.file].append(edit);
    QMap<QString, TextFile> changed = files;
    for (const auto& [name, own] : byFile.asKeyValueRange()) {
        try {
            changed[name].text = spliceYaml(YamlLayout(changed[name].text), own);
        } catch (const InputError& error) {
            throw error.inFile(name);
        }
    }
    files = changed;
}

QString Repository::diff() const
{
    QString text;
    for (const TextFile& file : editedFiles())
        text += unifiedDiff(QDir::current().relativeFilePath(file.name), file.original(), file.text);
    return text;
}

} // namespace nodefit
