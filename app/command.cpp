#include "app/command.h"

#include "core/io/wording.h"

#include <QFileInfo>

namespace nodefit {

QCommandLineOption jsonOption()
{
    return {"json", Tr::tr("Print JSON.")};
}

QCommandLineOption outputOption()
{
    return {QStringList{"o", "output"}, Tr::tr("Write to this file, not to standard output."), "FILE"};
}

EvaluatedFile openPlan(const QString& path)
{
    const PlanFile file = loadPlan(path);
    return {file, evaluateFile(file)};
}

QString outputPath(const QCommandLineParser& parser)
{
    const QString path = parser.value(outputOption());
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(parser.positionalArguments().last()))
        throw InputError(Tr::tr("this is the plan itself; name another file after -o"), 0, path);
    return path == "-" ? QString() : path;
}

} // namespace nodefit
