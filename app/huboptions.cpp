#include "app/huboptions.h"

#include "app/command.h"
#include "app/output.h"
#include "core/base/wording.h"
#include "core/formats/savejournal.h"
#include "core/formats/saving.h"
#include "core/hub/repositoryreader.h"
#include "core/planfile/planreader.h"
#include "core/present/messages.h"

namespace nodefit {

QList<QCommandLineOption> hubOptions()
{
    return {{"node", Tr::tr("The pool or instance type of whatever names none."), "NAME"},
            {"each", Tr::tr("Take every file as a hub of its own.")},
            {"base", Tr::tr("A wrapper chart's defaults, beneath every hub. They are never changed. May be repeated."),
             "FILE"}};
}

Repository readHubs(const QCommandLineParser& parser, const QList<HubSource>& sources)
{
    protectHubs(parser, sources);
    return readRepository(sources);
}

Repository openRepository(const QCommandLineParser& parser, const Plan& plan, bool writes)
{
    const QStringList paths = parser.positionalArguments();
    QList<HubSource> sources = paths.isEmpty() ? withRelativePaths(plan, QDir::current()).hubs : QList<HubSource>();
    if (parser.isSet("each")) {
        for (const QString& path : paths)
            sources.append({.values = {path}});
    } else if (!paths.isEmpty()) {
        sources.append({.values = paths});
    }
    if (sources.isEmpty())
        throw InputError(
            Tr::tr("usage: name values files, a cluster.yaml or a folder; or with --plan a plan that lists hubs"));
    for (HubSource& source : sources)
        source.base = parser.values("base") + source.base;
    if (writes) {
        protectHubs(parser, sources); // A refused command writes nothing.
        std::ranges::for_each(finishKilledSaves(filesListedBy(sources)), printError);
    }
    Repository repository = readHubs(parser, sources);
    repository.isListed |= parser.isSet("each");

    return repository;
}

void withMoveConsent(const QCommandLineParser& parser, const std::function<void(const MoveConsent&)>& move)
{
    try {
        move({parser.value("pools"), parser.isSet("force")});
    } catch (const MoveRefusal& refusal) {
        throw InputError(
            (refusal.lacksPool
                 ? Tr::tr("%1. --pools FILE adds one to your eksctl or Karpenter file, and --force goes on anyway")
                 : Tr::tr("%1. --force goes on anyway"))
                .arg(describe(refusal.reason)),
            refusal.line(), refusal.file());
    }
}

QStringList saveRepository(const Repository& repository)
{
    const QList<TextFile> files = repository.editedFiles();
    saveTogether(files);
    QStringList lines;
    for (const TextFile& file : files)
        lines.append(Tr::tr("%1 is updated").arg(file.name));
    return lines;
}

} // namespace nodefit
